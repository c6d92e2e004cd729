//! Pieces that do not come from the randomizer, and a future that is drawn again.

mod support;

use std::collections::BTreeSet;

use support::{Drive, Position, changed, letter, play, start};
use tetris_core::{
    Button, DealError, DropOutcome, Ending, Game, Input, Kind, Millis, Mode, Preset, Rules, Setup,
    Supply, TimedGame,
};

fn supplied(rules: &Rules, supply: Supply, queue: &str) -> Position {
    start(rules, Setup::new(Mode::Zen, 0).with_supply(supply), queue, "")
}

fn modern(supply: Supply, queue: &str) -> Position {
    supplied(Preset::Modern.rules(), supply, queue)
}

fn kind(name: char) -> Kind {
    Preset::Modern.rules().kind_named(name).unwrap()
}

/// The letters of the pieces that lock in so many drops.
fn dropped(game: &mut Position, count: usize) -> String {
    let locks = Vec::from_iter((0..count).filter_map(|_| game.hard_drop().lock().copied()));
    locks.iter().map(|lock| letter(game, Some(lock.piece()))).collect()
}

#[test]
fn a_queue_that_ends_is_played_out_with_the_held_piece_last() {
    let mut game = modern(Supply::Nothing, "TIOSZJLT");
    play(&mut game, "c");
    assert_eq!(dropped(&mut game, 7), "IOSZJLT");
    assert_eq!((game.previews().len(), game.held(), game.can_hold()), (0, None, false));
    assert!(
        matches!(game.hard_drop(), DropOutcome::GameOver(Some(lock)) if lock.piece().kind() == kind('T'))
    );
    assert_eq!(game.ending(), Some(Ending::OutOfPieces));
}

#[test]
fn a_queue_that_ends_at_once_is_a_game_that_is_over() {
    assert_eq!(modern(Supply::Nothing, "").ending(), Some(Ending::OutOfPieces));
}

#[test]
fn the_caller_deals_after_the_queue_for_as_long_as_the_previews_have_room() {
    let mut game = modern(Supply::Caller, "TIOSZJL");
    assert_eq!(game.deal(kind('O')), Err(DealError::NotWanted));
    assert_eq!(dropped(&mut game, 1), "T");
    assert!(!game.wants_piece());
    assert_eq!(dropped(&mut game, 2), "IO");
    assert_eq!(
        ['Z', 'I', 'O'].map(|name| game.deal(kind(name))),
        [Ok(()), Ok(()), Err(DealError::NotWanted)]
    );
    assert_eq!(dropped(&mut game, 9), "SZJLZI");
}

#[test]
fn a_game_that_has_run_out_waits_for_its_piece() {
    let mut game = supplied(&changed(Preset::Modern, |spec| spec.previews = 0), Supply::Caller, "");
    let before = game.clone();
    assert_eq!([game.hard_drop(), game.step_down(), game.soft_drop()], [DropOutcome::Landed; 3]);
    assert_eq!((&game, game.piece(), game.is_over()), (&before, None, false));
    game.deal(kind('S')).unwrap();
    assert_eq!(
        (letter(&game, game.piece()), game.wants_piece(), game.can_hold()),
        ('S', false, false)
    );
}

#[test]
fn a_timed_game_waits_for_as_long_as_it_takes_and_counts_the_level_once() {
    let setup = Setup::new(Mode::Endless, 0).with_level(500).with_supply(Supply::Caller);
    let mut game = TimedGame::new(start(Preset::Arcade.rules(), setup, "O", ""));
    game.tap(Button::SoftDrop);
    assert_eq!(game.wait(3_600_000), []);
    game.input(Input::Deal(kind('I')));
    assert_eq!(
        (game.level(), game.is_grounded(), game.next_deadline()),
        (501, true, Some(Millis(500)))
    );
}

#[test]
fn a_deal_is_refused_from_other_rules_or_to_a_game_that_deals_its_own() {
    assert_eq!(modern(Supply::Randomizer, "").deal(kind('I')), Err(DealError::NotTheCallers));
    let rules = changed(Preset::Modern, |spec| {
        spec.pieces = tetris_core::rules::List::new(&spec.pieces[..1]).unwrap()
    });
    assert_eq!(supplied(&rules, Supply::Caller, "").deal(kind('O')), Err(DealError::UnknownPiece));
}

#[test]
fn reseeding_keeps_what_was_seen_and_the_bag_and_changes_the_rest() {
    let futures = BTreeSet::from_iter((0..20).map(|seed| {
        let mut game = modern(Supply::Randomizer, "");
        game.reseed(seed);
        dropped(&mut game, 14)
    }));
    let seen = dropped(&mut modern(Supply::Randomizer, ""), 7);
    assert!(
        futures.len() > 15 && futures.iter().all(|future| future.starts_with(&seen)),
        "{futures:?}"
    );
}

#[test]
fn reseeding_changes_the_holes_that_are_still_to_rise() {
    let boards = BTreeSet::from_iter((0..9).map(|seed| {
        let game = Game::with_setup(Preset::Modern, &Setup::new(Mode::Survival, 0)).unwrap();
        let mut game = TimedGame::new(game);
        game.reseed(seed);
        game.wait(15_000);
        game.board().to_string()
    }));
    assert!(boards.len() > 6);
}
