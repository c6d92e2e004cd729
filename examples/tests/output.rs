//! Runs each example as its reader would, and checks what it prints.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

fn start(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

/// All that a program prints when `typed` is all its input.
fn output(command: &mut Command, typed: &str) -> String {
    let mut child = start(command);
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{command:?} ended with {}", output.status);
    String::from_utf8(output.stdout).unwrap()
}

macro_rules! example {
    ($name:literal) => {
        &mut Command::new(env!(concat!("CARGO_BIN_EXE_", $name)))
    };
}

#[test]
fn untimed_clears_a_line_holds_and_tops_out() {
    // The seed deals I, J and L first, which fill the lowest row.
    let said = output(example!("untimed"), "aaas\nds\ndddds\nc\nssssssssssssssssssssssss\n");
    assert!(said.contains("Cleared 1 for 100.\n") && said.contains("hold S,"), "{said}");
    assert_eq!(said.matches("Game over.").count(), 1, "{said}");
}

#[test]
fn untimed_lands_a_piece_before_it_locks() {
    let said = output(example!("untimed"), &"\n".repeat(21));
    let (_, after) = said.split_once("Landed").expect(&said);
    assert!(after.contains("\n...@@@@...\nnext") && after.contains("\n...####...\nnext"), "{said}");
}

#[test]
fn event_loop_takes_inputs_and_ends_with_the_game() {
    let said = output(example!("event_loop"), &format!("w\n{}", "s\n".repeat(40)));
    assert!(said.contains("turned Clockwise\n") && said.contains("locked in column 5\n"), "{said}");
    assert!(said.contains("game over\n") && said.ends_with(" points\n"), "{said}");
}

#[test]
fn event_loop_wakes_by_itself_for_gravity() {
    let mut child = start(example!("event_loop"));
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.nth(1).as_deref(), Some("fell"));
    drop(child.stdin.take());
    assert_eq!(lines.last().as_deref(), Some("0 points"));
    assert!(child.wait().unwrap().success());
}

#[test]
fn custom_rules_scores_its_own_way_and_refuses_a_piece_too_wide() {
    let said = output(example!("custom_rules"), "");
    let end = "..##..\n..#...\n1 line for 7 points\nrefused: piece A cannot start";
    assert!(said.contains(end), "{said}");
}

#[test]
fn draw_target_shows_the_score_and_the_stack_in_braille() {
    let said = output(example!("draw_target"), "");
    let lines: Vec<_> = said.lines().collect();
    assert!(lines[..16].iter().all(|line| line.chars().count() == 64), "{said}");
    assert!(lines[4].contains("⠠⣒⠂⡔⠒⢠⠒⡄⡖⢢⢰⣒⠂"), "the top half of SCORE:\n{said}");
    assert!(lines[15].contains("⢸⣀⣀⣀⣀⣀⣯⣿⣽⣀⣀⣀⣀⣀⣀⣀⣀⡇"), "the floor, with cells on it:\n{said}");
    assert_eq!(lines[16..], ["2 pieces"]);
}

#[test]
fn own_bot_survives_and_keeps_its_stack_low() {
    let said = output(example!("own_bot"), "");
    // 200 pieces have the cells for 80 lines.
    let lines = said.lines().last().and_then(|last| last.strip_prefix("200 pieces, "));
    let lines = lines.and_then(|lines| lines.strip_suffix(" lines")?.parse::<u32>().ok());
    assert!(lines >= Some(70), "{said}");
}

#[test]
fn own_pieces_prints_a_replay_that_finishes_its_sprint() {
    let said = output(example!("own_pieces"), "");
    assert!(said.contains("\n0 deal T\n0 deal I\n"), "{said}");
    let played = said.parse::<tetris_formats::replay::Replay>().unwrap().play().unwrap();
    assert_eq!(played.games()[0].ending(), Some(tetris_core::Ending::GoalReached));
}

#[test]
fn simulation_gives_the_same_answer_on_any_number_of_threads() {
    let on =
        |threads| output(example!("simulation").arg("200").env("RAYON_NUM_THREADS", threads), "");
    let said = on("1");
    assert!(said.starts_with("modern   28.25 pieces a game\n"), "{said}");
    assert_eq!(said.lines().count(), tetris_core::Preset::ALL.len());
    assert_eq!(on("3"), said);
}
