//! Every format, as people save it and as nobody should.

use std::fmt::Debug;
use std::io;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use tetris_core::{Button, Game, Input, Millis, Preset, TimedGame};
use tetris_formats::replay::Replay;
use tetris_formats::text::{self, Limit};
use tetris_formats::{Error, board, pieces, rules};

const REPLAY: &str = "tetris-replay 1\nrules classic\nset hold = true\nmode sprint\nseed 42\nlevel 3\n\
    board ##...#####/###.######\nqueue tio\n0 +left\n60 -left\n99 garbage 1 2\n200 rotate-cw\nend 1000\n";
const MATCH: &str = "tetris-replay 2\nrules versus\nmode sprint\ngoal 20\nboard ll...#####/###.######\n\
    queue tio\nhold s\ncombo 2\nback-to-back 1\ngarbage 1 2\nsupply caller\nuntimed\nseats 3\nfirst-to 2\n\
    seat 2 handicap 50\nseat 3 set previews = 1\n0 1 deal z\n5 2 place t down 2 0\n9 3 charge left\nend 99\n";
const RULES: &str = "base = \"pivot\"\nwidth = 12\nstart_column = \"random\"\n\
    pieces = [{ shape = \".#./###\", name = \"t\" }]\nkicks.up_to_left = [[0, 0], [1, 0]]\n";
const PIECES: &str = " #\n###\n\n#\n#\n##\n";
const BOARD: &str = "##...#####\n###.######\n";

fn as_people_save(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    vec![
        ("CRLF", crlf.into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("byte-order mark", marked.into()),
        ("trailing spaces", text.replace('\n', " \t \n").into()),
        ("blank lines", format!("\n\n{}\n \n", text.replace("\n\n", "\n\n\n")).into()),
        ("no last newline", text.trim_end().into()),
        // TOML's own two words are not names.
        ("capitals", text.to_uppercase().replace("TRUE", "true").into()),
        ("blocks", text.replace('#', "█").into()),
        ("emoji", text.replace('#', "⬛\u{fe0f}").into()),
    ]
}

fn reads_the_same<T: PartialEq + Debug>(text: &str, parse: impl Fn(&str) -> Result<T, Error>) {
    let clean = parse(text).unwrap();
    for (how, bytes) in as_people_save(text) {
        let read = text::read(&bytes[..], Limit::SMALL).and_then(|text| parse(&text));
        assert_eq!(read.as_ref(), Ok(&clean), "{how}");
    }
}

#[test]
fn files_as_people_save_them_read_as_the_clean_ones_do() {
    reads_the_same(REPLAY, str::parse::<Replay>);
    reads_the_same(MATCH, str::parse::<Replay>);
    reads_the_same(RULES, rules::parse);
    reads_the_same(PIECES, pieces::parse);
    reads_the_same(BOARD, board::parse);
}

#[test]
fn an_endless_file_is_refused_with_the_limit() {
    assert!(text::read(io::repeat(0), Limit::SMALL).unwrap_err().cause().contains("64 KiB"));
    assert!(text::read(io::repeat(0), Limit::REPLAY).unwrap_err().cause().contains("64 MiB"));
    assert!(text::read(&[b' '; 64 << 10][..], Limit::SMALL).is_ok());
}

#[test]
fn bytes_that_are_not_text_are_refused_with_the_line() {
    assert_eq!(text::read(&b"ok\ncaf\xE9"[..], Limit::SMALL).unwrap_err().line(), Some(2));
    for cut_short in [&b"\xFF\xFEo\0\n\0k"[..], b"\xFE\xFF\0o\0\n\xD8\x3D\0k"] {
        assert_eq!(text::read(cut_short, Limit::SMALL).unwrap_err().line(), Some(2));
    }
    assert_eq!(text::read(&b"o\0k\0"[..], Limit::SMALL).unwrap_err().line(), Some(1));
}

/// A good file with a few words or symbols replaced, which gets further into a parser than noise.
fn damaged(text: String) -> impl Strategy<Value = String> {
    let word = prop_oneof![
        select(&[
            "",
            "0",
            "1",
            "-1",
            "4",
            "16",
            "255",
            "256",
            "60000",
            "4294967295",
            "1e99",
            "\n",
            "\t",
            "[]",
            "'x'"
        ])
        .prop_map(String::from),
        any::<char>().prop_map(String::from),
    ];
    prop::collection::vec((any::<Index>(), word), 1..4).prop_map(move |edits| {
        let ends_word = |symbol: char| !symbol.is_alphanumeric();
        let mut words: Vec<_> = text.split_inclusive(ends_word).map(String::from).collect();
        for (index, word) in edits {
            let old = index.get_mut(&mut words);
            *old = word + old.trim_start_matches(char::is_alphanumeric);
        }
        words.concat()
    })
}

fn printed_presets() -> impl Strategy<Value = String> {
    select(Preset::ALL).prop_map(|preset| {
        let printed = rules::print(preset.rules());
        printed
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(|line| [line, "\n"])
            .collect()
    })
}

fn is_clear(error: &Error) -> bool {
    !error.cause().is_empty() && !error.to_string().contains(char::is_control)
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_replay_is_refused_or_prints_back_equal(text in prop_oneof![damaged(REPLAY.into()), damaged(MATCH.into())]) {
        match text.parse::<Replay>() {
            Ok(replay) => {
                prop_assert!(replay.play().map_or_else(|error| is_clear(&error), |played| played.time().0 <= replay.duration().0.saturating_add(played.battle().is_some().into())));
                prop_assert_eq!(replay.to_string().parse(), Ok(replay));
            }
            Err(error) => prop_assert!(is_clear(&error) && error.line().is_some()),
        }
    }

    #[test]
    fn damaged_rules_are_refused_or_print_back_equal_and_play(text in printed_presets().prop_flat_map(damaged)) {
        match rules::parse(&text) {
            Ok(rules) => {
                prop_assert_eq!(&rules::parse(&rules::print(&rules))?, &rules);
                let mut game = TimedGame::new(Game::new(&rules, 1));
                for &button in Button::ALL.iter().cycle().take(100) {
                    game.apply(Input::Tap(button), |_| {});
                    game.advance(Millis(60_000), |_| {});
                }
                prop_assert!(game.pieces() > 0);
            }
            Err(error) => prop_assert!(is_clear(&error) && error.line().is_some()),
        }
    }

    #[test]
    fn any_piece_file_is_refused_or_prints_back_equal(text in "[#x█ .\t\u{fe0f}\u{3000}\u{1b}\n\n]{0,60}") {
        match pieces::parse(&text) {
            Ok(set) => prop_assert_eq!(pieces::parse(&pieces::print(&set)), Ok(set)),
            Err(error) => prop_assert!(is_clear(&error) && error.line().is_some()),
        }
    }

    #[test]
    fn a_damaged_board_is_refused_or_prints_back_equal(text in damaged(BOARD.into())) {
        match board::parse(&text) {
            Ok(parsed) => prop_assert_eq!(board::parse(&board::print(&parsed)), Ok(parsed)),
            Err(error) => prop_assert!(is_clear(&error)),
        }
    }

    #[test]
    fn any_bytes_are_text_or_a_clear_error(mark in select(vec![&b""[..], b"\xFF\xFE", b"\xEF\xBB\xBF"]), bytes: Vec<u8>) {
        match text::read(&[mark, &bytes].concat()[..], Limit::SMALL) {
            Ok(text) => prop_assert!(!text.contains(['\r', '\0'])),
            Err(error) => prop_assert!(is_clear(&error)),
        }
    }
}
