//! The handling that players choose beyond the key repeat: DAS cut, turning and holding as a piece
//! starts, and a direction that starts charged.

mod support;

use support::{Drive, Timed, changed, letter, looks, place, start};
use tetris_core::rules::Handling;
use tetris_core::{Button, Event, Input, Mode, Preset, Setup, Span, TimedGame};

fn handled(queue: &str, change: impl FnOnce(&mut Handling)) -> Timed {
    let rules = changed(Preset::Modern, |spec| change(&mut spec.handling));
    TimedGame::new(start(&rules, Setup::new(Mode::Endless, 0), queue, ""))
}

fn with_cut(handling: &mut Handling) {
    (handling.repeat_rate, handling.repeat_cut) = (Span::ZERO, Span::from_millis(50));
}

#[test]
fn a_cut_holds_back_a_charged_repeat_from_the_next_piece() {
    for button in [Button::HardDrop, Button::Hold] {
        let mut game = handled("OO", with_cut);
        game.down(Button::Left);
        game.wait(200);
        game.tap(button);
        game.wait(49);
        assert_eq!(place(&game).0, 4);
        game.wait(1);
        assert_eq!(place(&game).0, 0);
    }
}

#[test]
fn a_cut_holds_it_back_after_a_turn() {
    let mut game = handled("T", with_cut);
    game.down(Button::Left);
    game.wait(200);
    game.tap(Button::RotateCw);
    assert_eq!(place(&game).0, 1);
    game.wait(50);
    assert_eq!(place(&game).0, 0);
}

#[test]
fn a_cut_never_shortens_the_repeat_delay() {
    let mut game = handled("T", with_cut);
    game.down(Button::Right);
    game.tap(Button::RotateCcw);
    game.wait(166);
    assert_eq!(place(&game).0, 4);
}

#[test]
fn a_turn_button_that_is_down_turns_the_next_piece_only_if_asked() {
    for (is_on, expected) in [(false, ".#./###"), (true, "###/.#.")] {
        let mut game = handled("OTT", |handling| handling.initial_turn = is_on);
        game.down(Button::Rotate180);
        for button in [Button::HardDrop, Button::Hold] {
            game.tap(button);
            assert_eq!(looks(&game), expected);
        }
    }
}

#[test]
fn a_hold_button_that_is_down_holds_the_next_piece_only_if_asked() {
    for (is_on, expected) in [(false, 'S'), (true, 'O')] {
        let mut game = handled("OTS", |handling| handling.initial_hold = is_on);
        game.down(Button::Hold);
        assert_eq!(game.tap(Button::HardDrop).contains(&Event::Held), is_on);
        assert_eq!((letter(&game, game.piece()), game.can_hold()), (expected, !is_on));
    }
}

#[test]
fn a_charged_press_moves_at_once_and_repeats_without_the_delay() {
    let mut game = handled("O", |_| {});
    game.input(Input::Charge(Button::Left));
    assert_eq!(place(&game).0, 3);
    game.wait(33);
    assert_eq!(place(&game).0, 2);

    let mut game = handled("O", |handling| handling.repeat_rate = Span::ZERO);
    game.input(Input::Charge(Button::Right));
    assert_eq!((place(&game).0, game.is_pressed(Button::Right)), (8, true));
}

#[test]
fn a_button_that_is_already_down_cannot_be_charged() {
    let mut game = handled("O", |_| {});
    game.down(Button::Left);
    let before = game.clone();
    game.input(Input::Charge(Button::Left));
    assert_eq!(game, before);
}
