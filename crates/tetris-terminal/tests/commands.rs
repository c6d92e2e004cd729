//! The commands that need no terminal, and every kind of refusal.

mod support;

use support::{Home, asset};

fn fields(output: &str) -> Vec<Vec<&str>> {
    let is_row = |line: &&str| !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_digit());
    output.split("> ").map(|turn| turn.lines().filter(is_row).collect()).collect()
}

#[test]
fn help_and_version_need_no_terminal() {
    for flag in ["--help", "--version"] {
        let ran = Home::new().run(&[flag], "");
        assert!(ran.status == Some(0) && ran.out.contains("tetris"), "{ran:?}");
    }
}

#[test]
fn printed_rules_can_be_edited_and_read_back() {
    let home = Home::new();
    assert_eq!(home.run(&["rules"], "").out.lines().count(), 8);
    let edited = home.run(&["rules", "Classic"], "").out.replace("width = 10", "width = 7");
    home.write("narrow.toml", &edited);
    assert_eq!(home.run(&["rules", "narrow.toml"], "").out, edited);
    assert_eq!(
        fields(&home.run(&["play", "--plain", "--rules", "narrow.toml"], "").out)[0][0].len(),
        7
    );
}

#[test]
fn the_shipped_pentominoes_are_the_eighteen_that_differ_by_more_than_a_turn() {
    let printed = Home::new().run(&["pieces", &asset("pieces/pentominoes.txt")], "").out;
    let shapes: Vec<tetris_core::Shape> =
        printed.split("\n\n").map(|shape| shape.parse().unwrap()).collect();
    let turns = |shape| {
        std::iter::successors(Some(shape), |shape: &tetris_core::Shape| {
            Some(shape.turned_clockwise(5))
        })
        .take(4)
    };
    let distinct: std::collections::BTreeSet<_> = shapes
        .iter()
        .map(|&shape| turns(shape).map(|shape| shape.cropped().to_string()).min())
        .collect();
    assert!(distinct.len() == 18 && shapes.iter().all(|shape| shape.cells().count() == 5));
}

#[test]
fn plain_mode_prints_digits_and_steps_down_once_a_line() {
    let ran = Home::new().run(&["play", "--plain", "--seed", "0"], "\nA\r\nwhat\nd\nq\nd\n");
    let fields = fields(&ran.out);
    let row_of = |turn: usize, row: &str| fields[turn].iter().position(|shown| *shown == row);
    assert_eq!((fields[0].len(), row_of(0, "0003330000")), (22, Some(2)));
    assert_eq!(
        (row_of(1, "0003330000"), row_of(2, "0033300000"), row_of(4, "0003330000")),
        (Some(3), Some(4), Some(5))
    );
    assert!(
        ran.out.contains("`what` is not a move")
            && ran.out.ends_with("Stopped. Score 0, lines 0, pieces 0.\n")
    );
    assert!(ran.status == Some(0) && !ran.out.contains('\x1b'));
}

#[test]
fn plain_mode_announces_clears_and_the_end_and_its_recording_agrees_under_any_rules() {
    let home = Home::new();
    home.write("bar.txt", "####");
    for rules in ["modern", "versus", "classic", "arcade", "corner", "pivot", "squares", "freeform"]
    {
        let ran = home.run(
            &["play", "--plain", "--rules", rules, "--record", "game.replay"],
            &"s\n".repeat(200),
        );
        let ending = home.replay("game.replay");
        let last = format!(
            "Game over. Score {}, lines {}, pieces {}.\n",
            ending["score"], ending["lines"], ending["pieces"]
        );
        assert!(ran.out.ends_with(&last) && ending["over"] == true, "{rules}: {ran:?}");
    }
    let ran = home.run(&["play", "--plain", "--pieces", "bar.txt", "--board", "###....###"], "s\n");
    assert!(ran.out.contains("Cleared 1 line: Single, Perfect clear."));
    assert!(home.scores().is_empty(), "games without a clock do not rank");
}

#[test]
fn plain_mode_tells_the_goal_the_grade_and_the_end_of_a_queue() {
    let run = |args: &str| Home::new().run(&Vec::from_iter(args.split(' ')), "s\ns\n").out;
    let dig = run("play --plain --mode dig --goal 18 --queue T --queue-ends --hold O");
    assert!(dig.contains(", 18 to go.\nGame over: no pieces are left."), "{dig}");
    assert!(run("play --plain --mode master").contains(", grade 9.\n"));
}

#[test]
fn plain_mode_can_undo_across_a_wait_for_the_next_piece_and_never_slides() {
    let home = Home::new();
    home.write("rules.toml", "entry_delay = 100\nrepeat_delay = 0\nrepeat_rate = 0");
    let args = ["play", "--plain", "--mode", "zen", "--rules", "rules.toml", "--seed", "0"];
    let ran = home.run(&args, "a\ns\ns\nu\ns\n");
    assert!(fields(&ran.out)[1].contains(&"0033300000") && ran.out.ends_with("pieces 2.\n"));
}

#[test]
fn plain_mode_resumes_its_last_game_if_that_is_unfinished() {
    let home = Home::new();
    let play = |seed, input: &str| {
        home.run(&["play", "--plain", "--seed", seed, "--record", "a.replay"], input).out
    };
    assert!(play("1", "r\n").contains("Only an unfinished game"));
    let whole = play("1", "s\na\nw\ns\n");
    play("1", "s\na\n");
    let resumed = play("2", "r\nw\ns\nr\n");
    assert_eq!(
        (fields(&resumed)[3].clone(), &home.replay("a.replay")["pieces"]),
        (fields(&whole)[4].clone(), &2.into())
    );
    assert!(resumed.contains("only before a move"));
    assert_eq!(home.list("home/replays").len(), 2, "resuming makes no copy");
    home.write(
        "home/saves/killed.replay",
        "tetris-replay 1\n# plain\n0 hard-drop\n0 hard-drop\n0 hard-drop\n",
    );
    assert!(play("1", "r\n").contains("pieces 3."));
    std::fs::remove_file(home.path("home/replays/killed.replay")).unwrap();
    play("1", &"s\n".repeat(30));
    assert!(play("1", "r\n").contains("Only an unfinished game"));
}

#[test]
fn a_game_goes_out_as_a_fumen_and_a_board_comes_in_from_one() {
    let home = Home::new();
    home.write("game.replay", "tetris-replay 1\nboard ###...####\n0 hard-drop");
    let fumen = home.run(&["replay", "game.replay", "--fumen"], "").out;
    let ran = home.run(
        &["play", "--plain", "--board", &format!("https://fumen.zui.jp/?{}", fumen.trim())],
        "",
    );
    assert_eq!(fields(&ran.out)[0].last(), Some(&"8880008888"));
}

#[test]
fn plain_mode_stops_cleanly_at_a_closed_pipe() {
    use std::process::{Command, Stdio};
    let home = Home::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(support::TETRIS);
    command
        .args(["play", "--plain"])
        .env("TETRIS_HOME", home.path("home"))
        .stdin(Stdio::null())
        .stdout(writer);
    let output = command.output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_refusal_names_the_file_the_line_and_the_cause_with_the_right_status() {
    let home = Home::new();
    home.write("bad.replay", "tetris-replay 1\n5 lfet");
    home.write("forged.replay", "tetris-replay 1\nend 0 1");
    home.write("bad.toml", "\nwidht = 3");
    home.write("narrow.toml", "width = 4");
    home.write("bar.txt", "#####");
    home.write("huge.txt", "#\n".repeat(40_000));
    home.write("no-field.txt", "{score}\n{queue}");
    home.write("cramped.txt", "{score}\n{hold}    {queue}\n\n\n  {field}\n\n   x");
    home.write("escape.txt", "ab\x1b[2J");
    home.write("typo.txt", "\n {feild}");
    for (args, status, message) in [
        ("", 1, "needs a terminal"),
        ("play", 1, "--plain"),
        ("replay missing.replay --json", 1, "missing.replay: "),
        (
            "replay bad.replay --json",
            1,
            "bad.replay: line 2: unknown button `lfet`; did you mean `left`?",
        ),
        ("replay forged.replay --json", 1, "forged.replay: line 2: the hash is 00000001"),
        (
            "play --rules bad.toml",
            1,
            "bad.toml: line 2: unknown key `widht`; did you mean `width`?",
        ),
        ("play --rules narrow.toml --pieces bar.txt", 1, "bar.txt: piece A cannot start"),
        ("pieces huge.txt", 1, "huge.txt: the file is larger than the limit of 64 KiB"),
        (
            "play --layout no-field.txt",
            1,
            "no-field.txt: line 2, column 1: the layout ends without a `{field}`",
        ),
        (
            "play --layout cramped.txt",
            1,
            "line 5, column 3: `{field}` needs 20 columns by 20 lines",
        ),
        (
            "play --layout escape.txt",
            1,
            "line 1, column 3: a layout cannot hold the control character \\u{1b}",
        ),
        (
            "play --layout typo.txt",
            1,
            "line 2, column 2: unknown marker `feild`; did you mean `field`?",
        ),
        ("play --plain --record nowhere/game.replay", 1, "nowhere/game.replay: "),
        ("play --plain --board nofile.txt", 1, "nofile.txt: "),
        ("rules clasic", 2, "did you mean `classic`?"),
        ("play --mode nope", 2, "marathon"),
        ("play --level 0", 2, "1 to 99"),
        ("play --board ###.", 2, "4 cells wide, but the field is 10"),
        ("duel --bot 11", 2, "the bot's levels are 1 to 10"),
        ("duel --bot 3 --opponent other", 2, "cannot be used with"),
        ("duel --opponent other --rules classic", 2, "--opponent needs the modern"),
        ("duel --first-to 0", 2, "0 is not in 1..=255"),
        ("play --plain --mode ultra", 2, "clock"),
        ("play --plain --mode survival", 2, "clock"),
    ] {
        let ran = home.run(&args.split_whitespace().collect::<Vec<_>>(), "");
        assert!(
            ran.status == Some(status) && ran.err.contains(message) && !ran.err.contains('\x1b'),
            "{args}: {ran:?}"
        );
    }
}

#[test]
fn plain_mode_tells_once_what_the_board_and_the_settings_had_that_is_not_used() {
    let home = Home::new();
    home.write("home/settings.toml", "gohst = false");
    let ran = home.run(&["play", "--plain", "--board", "v115@vhBVQJAAA"], "s\n");
    let told: Vec<_> = ran.err.lines().collect();
    assert!(ran.status == Some(0) && told.len() == 2, "{ran:?}");
    assert!(told[0].ends_with("Left out of the board: all but the first field of its 2 pages"));
    assert!(told[1].contains("line 1: unknown setting `gohst`; did you mean `ghost`?"));
}

#[test]
fn a_replay_opens_from_a_serial_monitors_log() {
    let home = Home::new();
    home.write(
        "log.txt",
        b"\xF0\0\r\n09:15:00.120 -> tetris-replay 1\r\n09:15:01.000 -> 880 hard-drop\r\n",
    );
    assert_eq!(home.replay("log.txt")["pieces"], 1);
}

#[test]
fn control_characters_reach_neither_an_argument_error_nor_the_scores_json() {
    const NAME: &str = "a\u{7f}\u{9b}2J\u{202e}\u{200f}";
    let home = Home::new();
    let stored = include_str!("../../tetris-app/tests/stored/v1/score.json");
    home.write("home/scores/game.json", stored.replace("Ada", NAME));
    assert_eq!(home.scores()[0]["name"], NAME);
    let refused = home.run(&["play", "--mode", NAME], "");
    assert!(refused.status == Some(2) && refused.err.contains(r"a\u{7f}\u{9b}2J"), "{refused:?}");
    for said in [refused.err, home.run(&["scores", "--json"], "").out] {
        assert!(said.chars().all(|symbol| matches!(symbol, ' '..='~' | '\n')), "{said:?}");
    }
}
