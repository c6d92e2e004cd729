//! The pictures are in `snapshots/`. `INSTA_UPDATE=always` rewrites them.

use insta::assert_snapshot;
use tetris_core::Preset;
use tetris_oled::{Keys, PRESETS, Picture};

use crate::bench::{BLANK, Bench};

fn title(rules: Preset) -> String {
    Bench::at_title(rules, BLANK).screen()
}

/// The rows of `modern`'s field, from the floor, that are lit from wall to wall.
fn solid_rows(bench: &Bench) -> Vec<usize> {
    let screen = bench.screen();
    let middles = screen.lines().rev().skip(2).step_by(3).enumerate();
    middles.filter(|(_, line)| line[59..89] == "#".repeat(30)).map(|(row, _)| row).collect()
}

#[test]
fn the_welcome_moves_and_leads_to_the_title_within_two_seconds() {
    let mut bench = Bench::new(BLANK);
    let mut frames: Vec<String> = (0..40).map(|_| (bench.wait(50), bench.screen()).1).collect();
    frames.dedup();
    assert!(frames.len() > 20);
    assert_eq!(bench.screen(), title(Preset::Modern));
    assert_snapshot!("title", bench.screen());
}

#[test]
fn any_key_skips_the_welcome_and_does_nothing_else() {
    for key in [Keys::LEFT, Keys::RIGHT, Keys::TURN, Keys::DOWN, Keys::DROP, Keys::PAUSE] {
        let mut bench = Bench::new(BLANK);
        bench.tap(key);
        assert_eq!(bench.screen(), title(Preset::Modern));
    }
}

#[test]
fn left_and_right_go_round_the_rules_and_turn_starts_them() {
    let mut bench = Bench::at_title(Preset::Modern, BLANK);
    assert!(!bench.0.choose(Preset::Classic));
    for (key, rules) in [
        (Keys::RIGHT, Preset::Pivot),
        (Keys::RIGHT, Preset::Corner),
        (Keys::RIGHT, Preset::Modern),
        (Keys::LEFT, Preset::Corner),
    ] {
        assert_ne!(bench.screen(), title(rules));
        bench.tap(key);
        assert_eq!(bench.screen(), title(rules));
    }
    bench.tap(Keys::TURN);
    assert_eq!(bench.board().printed, "tetris-replay 1\nrules corner\nmode endless\nseed 7\n");
}

#[test]
fn each_of_the_rules_has_its_field() {
    for &rules in PRESETS {
        let mut bench = Bench::playing(rules);
        for key in [Keys::HOLD, Keys::DROP, Keys::TURN, Keys::LEFT, Keys::DROP, Keys::RIGHT] {
            bench.tap(key);
        }
        assert_eq!(Ok(bench.0.picture()), Picture::of_game(bench.game()));
        assert_snapshot!(rules.name(), bench.screen());
    }
}

#[test]
fn cleared_rows_flash_twice_while_the_game_goes_on() {
    let mut bench = Bench::playing(Preset::Modern);
    bench.clear(4);
    let mut seen: Vec<_> = (0..30).map(|_| (bench.wait(10), solid_rows(&bench)).1).collect();
    seen.dedup();
    assert_eq!(seen, [vec![0, 1, 2, 3], vec![], vec![0, 1, 2, 3], vec![]]);
}

#[test]
fn a_pause_hides_the_field_and_left_and_right_quit_from_it() {
    let mut bench = Bench::playing(Preset::Modern);
    bench.tap(Keys::DROP);
    bench.tap(Keys::PAUSE);
    assert_snapshot!("paused", bench.screen());
    bench.tap(Keys::LEFT | Keys::RIGHT);
    assert!(bench.board().printed.contains("\nend "));
    bench.wait(2000);
    assert_snapshot!("game_over", bench.screen());
}

#[test]
fn at_the_end_the_field_fills_and_empties_and_the_title_returns() {
    let mut bench = Bench::playing(Preset::Modern);
    bench.top_out();
    // Frantic presses do not cut it short.
    let mut heights: Vec<_> =
        (0..90).map(|_| (bench.tap(Keys::TURN), solid_rows(&bench).len()).1).collect();
    bench.wait(100);
    heights.push(solid_rows(&bench).len());
    heights.dedup();
    heights.truncate(30);
    assert_eq!(heights, (0..=21).chain((13..21).rev()).collect::<Vec<_>>());
    assert!(solid_rows(&bench).is_empty());
    bench.wait(2600);
    let stored = bench.board().stored;
    assert_eq!(bench.screen(), Bench::at_title(Preset::Modern, stored).screen());
    assert_ne!(bench.screen(), title(Preset::Modern), "the best score is new");
}

#[test]
fn a_screen_that_waits_goes_dark_and_the_next_key_only_wakes_it() {
    let mut paused = Bench::playing(Preset::Modern);
    paused.tap(Keys::PAUSE);
    for mut bench in [Bench::at_title(Preset::Pivot, BLANK), paused] {
        let before = bench.screen();
        bench.wait(59_000);
        assert_eq!(bench.screen(), before);
        for _ in 0..10 {
            bench.wait(10_000);
            assert!(!bench.screen().contains('#'));
        }
        bench.tap(Keys::TURN);
        assert_eq!(bench.screen(), before);
    }
}
