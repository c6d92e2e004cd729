//! A replay is written as version 1 whenever version 1 can say it, and only then.

mod support;

use support::{assert_refused, typed};
use tetris_core::{Button, Input, Millis, Player};
use tetris_formats::replay::Entry;

/// Names and keys that version 1 lacks, on lines that it has.
const NAMES_OF_VERSION_2: &[&str] = &[
    "rules versus",
    "rules arcade",
    "mode master",
    "mode survival",
    "set base = 'versus'",
    "set width = 12\nset initial_turn = true",
    "set garbage_delay = 100",
    "set randomizer = 'history'",
    "set gravity = [[0, 500], [9, 100]]",
    "set gravity = { start = 900, after_seconds = 5, growth = 1 }",
    "set level_up = { sections_to = 999 }",
    "set pieces = [{ shape = '##', orientations = '2-clockwise' }]",
];

/// Lines that version 1 lacks: the last of each.
const OF_VERSION_2: &[&str] = &[
    "mode sprint\ngoal 20",
    "hold T",
    "combo 1",
    "back-to-back",
    "garbage 1 1",
    "supply caller",
    "untimed",
    "seats 2",
    "0 left\n0 charge left",
    "0 resign",
    "0 deal T",
    "queue O\n0 place O up 0 0",
];

#[test]
fn a_name_of_version_2_is_read_under_either_number_and_written_as_version_2() {
    for lines in NAMES_OF_VERSION_2 {
        let text = typed(1, lines).unwrap().to_string();
        assert!(text.starts_with("tetris-replay 2\n"), "{text}");
        assert_eq!(text.parse(), typed(2, lines));
    }
}

#[test]
fn what_needs_version_2_is_written_so_and_refused_in_version_1_with_its_line() {
    for lines in OF_VERSION_2 {
        let text = typed(2, lines).unwrap().to_string();
        assert!(text.starts_with("tetris-replay 2\n"), "{text}");
        assert_eq!(text.parse(), typed(2, lines));
        assert_refused(
            1,
            lines,
            1 + lines.lines().count(),
            "start the replay with `tetris-replay 2`",
        );
    }
    assert!(typed(2, "board T.........").unwrap().to_string().starts_with("tetris-replay 2\n"));
}

#[test]
fn what_version_1_can_say_is_written_in_it_however_it_was_typed() {
    let typed = typed(
        2,
        "rules classic\nset lock_out = true\nset width = 4\nmode sprint\ngoal 40\ncombo 0\n\
         supply randomizer\nfirst-to 1\nboard GX#.\n3 left",
    );
    assert_eq!(
        typed.unwrap().to_string(),
        "tetris-replay 1\nrules classic\nset width = 4\nmode sprint\nseed 0\nboard ###.\n3 left\n"
    );
}

#[test]
fn rules_near_a_later_preset_are_written_from_it() {
    let text = typed(2, "rules arcade\nset hold = true").unwrap().to_string();
    assert!(text.starts_with("tetris-replay 2\nrules arcade\nset hold = true\nmode"), "{text}");
}

#[test]
fn a_file_that_grows_is_written_afresh_only_when_an_input_outgrows_its_version() {
    let (tap, charge) = (Input::Tap(Button::Left), Input::Charge(Button::Left));
    for (header, rewrites) in [("rules modern", 1), ("rules versus", 0)] {
        let mut replay = typed(2, header).unwrap();
        let (mut file, mut rewritten) = (replay.opening(), 0);
        for (written, input) in [tap, charge, tap, charge].into_iter().enumerate() {
            let entry = Entry::new(Millis(9), Player::One, input);
            replay.push(entry);
            if replay.can_append(written) {
                file += &replay.header().line_for(&entry);
            } else {
                (file, rewritten) = (replay.to_string(), rewritten + 1);
            }
            assert_eq!(file, replay.to_string());
        }
        assert_eq!(rewritten, rewrites);
    }
}
