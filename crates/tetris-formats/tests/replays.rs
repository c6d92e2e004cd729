//! The replay format, line by line.

mod support;

use serde_json::{Value, json};
use support::{assert_refused, typed};
use tetris_core::rules::PieceSet;
use tetris_core::{Button, Contest, Input, Millis, Mode, Player, Preset, Rules, Setup, Span};
use tetris_formats::Error;
use tetris_formats::replay::{Entry, Header, Replay};

fn played(lines: &str) -> Result<Value, Error> {
    Ok(support::json(&typed(1, lines)?.play()?))
}

#[test]
fn only_the_first_line_is_required() {
    let replay: Replay = "tetris-replay 1".parse().unwrap();
    assert_eq!(
        replay.header(),
        &Header::new(Preset::Modern.rules().clone(), Setup::new(Mode::Marathon, 0))
    );
}

#[test]
fn a_typed_replay_ends_as_it_should() {
    let mut ending = played(
        "board ##...#####/###.######\nqueue ITO\n\n# Hold the I, then drop the T in.\n0 hold\n\
         0 +left\n60 -left\n200 rotate-180\n250 hard-drop\nend 1000",
    )
    .unwrap();
    let hash = ending.as_object_mut().unwrap().remove("hash").unwrap();
    assert_eq!(hash.as_str().unwrap().len(), 8);
    let expected = json!({
        "score": 36 + 300 + 1200, "lines": 2, "level": 1, "pieces": 1, "time_ms": 1000,
        "over": false, "hold": "I", "board": [],
    });
    assert_eq!(ending, expected);
}

#[test]
fn the_replays_in_the_manual_play() {
    let blocks = include_str!("../../../docs/formats.md").split("```");
    let replays = blocks.filter_map(|block| block.strip_prefix("text\ntetris-replay"));
    let pieces = replays.map(|replay| {
        let replay: Replay = format!("tetris-replay{replay}").parse().unwrap();
        replay.play().unwrap().games()[0].pieces()
    });
    assert_eq!(Vec::from_iter(pieces), [1, 2, 1]);
}

#[test]
fn timers_due_at_an_inputs_time_fire_first() {
    assert_eq!(played("999 hard-drop").unwrap()["score"], 38);
    assert_eq!(played("1000 hard-drop").unwrap()["score"], 36);
}

#[test]
fn without_an_end_it_stops_at_its_last_input() {
    assert_eq!(played("70 left").unwrap()["time_ms"], 70);
}

#[test]
fn inputs_after_game_over_are_ignored() {
    let topped_out = "5 hard-drop\n".repeat(30);
    assert_eq!(played(&format!("{topped_out}90 hold\nend 4294967295")), played(&topped_out));
}

#[test]
fn the_hash_is_checked_when_present() {
    let hash = played("0 hard-drop").unwrap()["hash"].as_str().unwrap().to_uppercase();
    assert!(played(&format!("0 hard-drop\nend 0 {hash}")).is_ok());
    assert_refused(1, &format!("0 left\n0 hard-drop\nend 0 {hash}"), 4, "the game ends with");
}

#[test]
fn garbage_and_steps_are_inputs_too() {
    let ending = played("queue I\n0 garbage 2 7\n0 step\n0 hard-drop").unwrap();
    assert_eq!(
        (&ending["board"], &ending["score"]),
        (&json!(["...####...", "#######.##", "#######.##"]), &json!(36))
    );
}

#[test]
fn a_duel_has_both_players_inputs_and_a_list_of_players() {
    let ending =
        played(&format!("duel battle\n0 1 hold\n{}", "9 2 hard-drop\n".repeat(30))).unwrap();
    assert_eq!((&ending["winner"], &ending["over"]), (&json!(1), &json!(true)));
    assert_eq!(
        (&ending["players"][0]["pieces"], &ending["players"][1]["over"]),
        (&json!(0), &json!(true))
    );
}

#[test]
fn a_malformed_line_gets_its_number_and_the_cause() {
    for (lines, line, cause) in [
        ("rules modren", 2, "did you mean `modern`?"),
        ("\n# note\nmoed zen", 4, "did you mean `mode`?"),
        ("seed 1\nseed 2", 3, "already given on line 2"),
        ("seed -1", 2, "whole number from 0 to 18446744073709551615"),
        ("seed", 2, "missing"),
        ("level 0", 2, "1 to 99"),
        ("queue TQ\nseed 1", 2, "no piece 'Q'"),
        ("board ###.\nseed 1", 2, "4 cells wide, but the field is 10"),
        ("seed 1\nset hold = false\nmode zen\nset width = 99", 5, "from 4 to 16"),
        ("left", 2, "starts with its time"),
        ("5 lfet", 2, "did you mean `left`?"),
        ("5", 2, "the button is missing"),
        ("5 left right", 2, "one word too many"),
        ("-5 left", 2, "whole number"),
        ("4294967296 left", 2, "4294967295"),
        ("5 left\n4 left", 3, "backwards"),
        ("5 left\nend 4", 3, "backwards"),
        ("5 left\nseed 4", 3, "before the first input"),
        ("0 garbage 1 256", 2, "0 to 255"),
        ("end 4 xyz", 2, "hex"),
        ("end 4\n5 left", 3, "follow `end`"),
        ("duel race\n0 left", 3, "unknown player"),
        ("duel race\nend 0 1", 3, "each player"),
        ("0 \u{1b}[2J", 2, "\\u{1b}[2J"),
    ] {
        assert_refused(1, lines, line, cause);
    }
    for (text, cause) in
        [("", "not a replay"), ("hello", "not a replay"), ("tetris-replay 3", "newer")]
    {
        assert!(text.parse::<Replay>().unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_game_that_plays_on_by_itself_for_weeks_is_refused() {
    let error =
        played("mode zen\nset height = 4\nset gravity = 0\nset lock_delay = 1\nend 4294967295")
            .unwrap_err();
    assert!(error.cause().contains("1000000 pieces"));
}

#[test]
fn custom_rules_and_pieces_travel_inside_the_replay() {
    let mut spec = *Preset::Classic.rules().spec();
    (spec.width, spec.handling.repeat_rate) = (12, Span::from_micros(1234));
    spec.pieces =
        PieceSet::from_shapes(&["###/#.#".parse().unwrap(), "#".parse().unwrap()]).unwrap();
    let setup =
        Setup::new(Mode::Ultra, u64::MAX).with_level(3).with_board("#..........#".parse().unwrap());
    let mut header = Header::new(Rules::new(spec).unwrap(), setup);
    (header.queue, header.contest) = ("BA".into(), Some(Contest::Race));

    let mut replay = Replay::new(header);
    replay.push(Entry::new(Millis(3), Player::Two, Input::Press(Button::Left)));
    replay.close(&replay.play().unwrap());
    let text = replay.to_string();
    assert!(text.contains("rules classic\nset width = 12\nset repeat_rate = 1.234\n"), "{text}");
    assert!(text.contains("\n3 2 +left\nend 3 "), "{text}");
    assert_eq!(text.parse(), Ok(replay));
}
