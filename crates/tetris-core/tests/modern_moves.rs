//! The modern rules for dealing, starting, holding and turning pieces, and for ending the game.

mod support;

use std::collections::HashMap;

use support::*;
use tetris_core::{DropOutcome, Ending, Game, Garbage, Mode, Preset, Rotation, Setup, Turn};

#[test]
fn the_field_is_10_by_20_with_40_rows_in_all_five_previews_and_a_ghost() {
    let game = game_with("IOTSZJ", "");
    assert_eq!(
        (game.board().width(), game.rules().spec().height, game.board().height()),
        (10, 20, 40)
    );
    assert_eq!(
        game.previews().map(|piece| letter(&game, Some(piece))).collect::<String>(),
        "OTSZJ"
    );
    assert!(game.rules().spec().ghost);
}

#[test]
fn every_order_of_a_bag_is_as_likely_as_any_other() {
    let mut orders = HashMap::new();
    for seed in 0..100_800 {
        let game = Game::new(Preset::Modern, seed);
        let six: Vec<_> =
            game.piece().into_iter().chain(game.previews()).map(|piece| piece.kind()).collect();
        *orders.entry(six).or_insert(0.0) += 1.0;
    }
    assert_eq!(orders.len(), 5040);
    // With 5039 degrees of freedom, chi-squared has a standard deviation of about 100.
    let chi_squared: f64 = orders.values().map(|count: &f64| (count - 20.0).powi(2) / 20.0).sum();
    assert!((4640.0..5440.0).contains(&chi_squared), "{chi_squared}");
}

/// The letters come from a separate program, written from the description in docs/rules.md.
#[test]
fn a_seed_deals_the_same_pieces_for_ever() {
    let rules = Preset::Modern.rules();
    let letters = |seed| -> String {
        dealt(rules, seed, 14).iter().map(|piece| rules.name_of(piece.kind()).unwrap()).collect()
    };
    assert_eq!(letters(0), "TSIOZLJTLOZSIJ");
    assert_eq!(letters(42), "IJLSOZTOJLITSZ");
    assert_eq!(letters(u64::MAX), "STJIZOLTOIZLJS");
}

#[test]
fn queued_pieces_come_before_the_randomizers_own() {
    let (plain, queued) = (game_with("", ""), game_with("OO", ""));
    assert!(queued.previews().skip(2).eq(plain.previews().take(3)));
}

#[test]
fn hold_works_once_a_piece_the_very_first_hold_included() {
    let mut game = game_with("TIO", "");
    assert!(game.hold());
    assert_eq!((letter(&game, game.held()), letter(&game, game.piece())), ('T', 'I'));
    assert!(!game.hold());
    play(&mut game, "! c");
    assert_eq!((letter(&game, game.held()), letter(&game, game.piece())), ('O', 'T'));
    assert!(!game.hold());
}

#[test]
fn a_held_piece_returns_in_its_spawn_state() {
    let mut game = game_with("TI", "");
    let spawned = game.piece();
    play(&mut game, "x<<v c ! c");
    assert_eq!(game.piece(), spawned);
}

#[test]
fn pieces_start_pointing_up_on_the_top_visible_row() {
    for (name, shape, x) in [
        ("I", "####", 3),
        ("O", "##/##", 4),
        ("T", ".#./###", 3),
        ("S", ".##/##.", 3),
        ("Z", "##./.##", 3),
        ("J", "#../###", 3),
        ("L", "..#/###", 3),
    ] {
        let game = game_with(name, "");
        assert_eq!((looks(&game).as_str(), place(&game)), (shape, (x, 19)));
    }
}

#[test]
fn on_other_field_sizes_the_start_keeps_to_the_middle_column_and_the_top_visible_row() {
    for (width, height, expected) in [(12, 24, (4, 23)), (11, 10, (4, 9)), (4, 6, (0, 5))] {
        let rules = changed(Preset::Modern, |spec| (spec.width, spec.height) = (width, height));
        assert_eq!(place(&start(&rules, Setup::new(Mode::Endless, 0), "T", "")), expected);
    }
}

#[test]
fn a_blocked_piece_starts_a_row_higher_and_the_game_ends_when_both_are_blocked() {
    assert_eq!(place(&game_with("T", &rows("....#.....", 20))), (3, 20));
    assert_eq!(game_with("T", &rows("....#.....", 21)).ending(), Some(Ending::ToppedOut));
}

#[test]
fn the_game_ends_when_a_piece_locks_wholly_above_the_visible_rows() {
    let mut partly = game_with("O", &rows("#.........", 19));
    play(&mut partly, "<<<<!");
    assert!(!partly.is_over());

    let mut wholly = game_with("O", &rows("#...#.....", 20));
    play(&mut wholly, "<<<<");
    assert!(matches!(wholly.hard_drop(), DropOutcome::GameOver(Some(_))));
    assert_eq!(wholly.step_down(), DropOutcome::GameOver(None));
}

#[test]
fn the_game_ends_when_garbage_pushes_a_cell_out_of_the_40_rows() {
    for (garbage, over) in [(5, false), (6, true)] {
        let mut game = game_with("O", &rows("#.........", 35));
        game.receive_garbage(Garbage::new(garbage, 3));
        play(&mut game, "!");
        assert_eq!(game.is_over(), over);
    }
}

#[test]
fn the_i_piece_has_its_own_kicks() {
    // Upright against the left wall, it needs two cells to turn back; other pieces kick by one.
    let mut game = game_with("I", "");
    play(&mut game, "x<<<<<z");
    assert_eq!((looks(&game).as_str(), place(&game)), ("####", (0, 19)));
}

#[test]
fn a_half_turn_stays_within_the_box() {
    for (name, expected) in [("T", (3, 18)), ("I", (3, 18))] {
        let mut game = game_with(name, "");
        play(&mut game, "a");
        assert_eq!((game.piece().unwrap().rotation(), place(&game)), (Rotation::Down, expected));
    }
}

#[test]
fn a_blocked_half_turn_tries_one_cell_the_way_the_piece_pointed() {
    let mut on_the_floor = game_with("T", "");
    play(&mut on_the_floor, "va");
    assert_eq!((looks(&on_the_floor).as_str(), place(&on_the_floor)), ("###/.#.", (3, 0)));

    let mut at_the_wall = game_with("T", "");
    play(&mut at_the_wall, "x<<<<a");
    assert_eq!((looks(&at_the_wall).as_str(), place(&at_the_wall)), (".#/##/.#", (0, 18)));
}

#[test]
fn o_never_moves_by_turning() {
    let mut game = game_with("O", "####..####");
    play(&mut game, "v");
    for turn in Turn::ALL {
        assert!(game.rotate(turn));
        assert_eq!(place(&game), (4, 0));
    }
}

#[test]
fn the_first_blocked_step_lands_and_the_next_locks() {
    let mut game = game_with("O", "");
    play(&mut game, "v");
    assert_eq!(game.step_down(), DropOutcome::Landed);
    play(&mut game, "<");
    assert!(matches!(game.step_down(), DropOutcome::Locked(_)));
    assert_eq!(game.board().to_string(), "...##.....\n...##.....");
}

#[test]
fn an_outcome_tells_fewer_than_four_lines_from_four() {
    for lines in 1..=4 {
        let mut game = game_with("I", &rows("#####.####", lines));
        play(&mut game, "x");
        match game.hard_drop() {
            DropOutcome::Cleared(lock) => assert!(lines < 4 && usize::from(lock.lines()) == lines),
            other => assert!(lines == 4 && matches!(other, DropOutcome::ClearedFour(_))),
        }
    }
}

/// The number comes from a separate program, written from the description in docs/formats.md.
#[test]
fn the_state_hash_is_the_documented_function() {
    let mut game = game_with("OTIJLSZO", "####..####");
    play(&mut game, "! c x");
    assert_eq!(game.state_hash(), 0xD4DE_B83F);
}
