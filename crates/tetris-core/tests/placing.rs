//! Placing a piece directly, and stating the position that it is placed in. That a placement equals
//! its route is a property in `tetris-bot`, which knows the routes.

mod support;

use support::{Drive, Position, game_under, game_with, letter, play, rows, start};
use tetris_core::record::Recorder;
use tetris_core::rules::List;
use tetris_core::{
    Chain, Choice, Colour, DropOutcome, Ending, Event, Game, Garbage, Input, InputError, Kind,
    Millis, Mode, Piece, PlaceError, Preset, Rotation, Setup, SetupError, Spin, TimedGame,
};

const SLOT: &str = "
    ####......
    ###...####
    ####.#####";

fn kind(name: char) -> Kind {
    Preset::Modern.rules().kind_named(name).unwrap()
}

fn choice(name: char, rotation: Rotation, (x, y): (u8, u8), spin: Spin) -> Choice {
    Choice::new(Piece::new(&Preset::Modern, kind(name), rotation).unwrap().at(x, y), spin, false)
}

fn after_hold(choice: Choice) -> Choice {
    Choice::new(choice.piece, choice.spin, true)
}

#[track_caller]
fn assert_refused(game: &Position, choice: Choice, error: PlaceError) {
    let mut tried = game.clone();
    assert_eq!(game.check(Input::Place(choice)), Err(InputError::Place(error)));
    assert_eq!((tried.place(choice), &tried), (Err(error), game));
}

#[test]
fn a_placed_spin_earns_its_points_and_none_for_dropping() {
    let mut game = game_with("T", SLOT);
    let outcome = game.place(choice('T', Rotation::Down, (3, 0), Spin::Full)).unwrap();
    assert!(
        matches!(outcome, DropOutcome::Cleared(lock) if lock.attack() == 4 && lock.hard_drop().is_none())
    );
    assert_eq!(game.score(), 1200);
}

#[test]
fn what_cannot_rest_there_is_an_error_that_changes_nothing() {
    let game = game_with("TO", SLOT);
    let t = |place, spin| choice('T', Rotation::Down, place, spin);
    assert_refused(&game, t((2, 0), Spin::None), PlaceError::Blocked);
    assert_refused(&game, t((8, 5), Spin::None), PlaceError::Blocked);
    assert_refused(&game, t((255, 255), Spin::None), PlaceError::Blocked);
    assert_refused(&game, t((6, 3), Spin::None), PlaceError::InTheAir);
    assert_refused(&game, t((6, 2), Spin::Mini), PlaceError::NoSuchSpin);
    assert_refused(&game, t((3, 0), Spin::Mini), PlaceError::NoSuchSpin);
    assert_refused(&game, after_hold(t((3, 0), Spin::Full)), PlaceError::WrongPiece('O'));
    assert_refused(
        &game,
        choice('O', Rotation::Up, (8, 2), Spin::None),
        PlaceError::WrongPiece('T'),
    );
}

#[test]
fn a_piece_hold_or_spin_from_other_rules_is_refused() {
    let (game, t) =
        (game_under(Preset::Classic, "TT", SLOT), choice('T', Rotation::Up, (6, 2), Spin::None));
    assert_refused(&game, t, PlaceError::WrongPiece('T'));
    assert_refused(&game, after_hold(t), PlaceError::CannotHold);
    let own = game.piece().unwrap().at(3, 0);
    assert_refused(&game, Choice::new(own, Spin::Full, false), PlaceError::NoSuchSpin);
}

#[test]
fn hold_is_refused_once_used_or_if_its_piece_could_not_start() {
    let i = after_hold(choice('I', Rotation::Up, (6, 0), Spin::None));
    let mut game = game_with("IO", "");
    game.hold();
    assert_refused(&game, i, PlaceError::CannotHold);
    let game = game_with("OI", &rows("...#......", 21));
    assert_eq!(game.piece_after_hold(), None);
    assert_refused(&game, i, PlaceError::CannotHold);
}

#[test]
fn nothing_can_be_placed_in_a_game_that_is_over() {
    let game = game_with("O", &rows("....#.....", 22));
    assert_refused(&game, choice('O', Rotation::Up, (0, 0), Spin::None), PlaceError::NoPiece);
}

#[test]
fn a_piece_that_is_not_shown_stays_unknown_but_can_be_placed() {
    let rules = support::changed(Preset::Modern, |spec| spec.previews = 0);
    let mut game = start(&rules, Setup::new(Mode::Endless, 0), "OI", "");
    assert_eq!(game.piece_after_hold(), None);
    game.place(after_hold(choice('I', Rotation::Up, (0, 0), Spin::None))).unwrap();
    assert_eq!(letter(&game, game.piece_after_hold()), 'O');
}

#[test]
fn a_placed_piece_has_the_colour_that_it_was_dealt() {
    let mut game = Game::new(Preset::Freeform, 4).with_colours();
    let dealt = game.piece().unwrap();
    let plain = Piece::new(&Preset::Freeform, dealt.kind(), dealt.rotation()).unwrap().at(0, 0);
    assert_ne!(plain.colour(), dealt.colour());
    game.place(Choice::new(plain, Spin::None, false)).unwrap();
    assert!(plain.cells().all(|(x, y)| game.colour_at(x, y) == Some(dealt.colour())));
}

#[test]
fn a_timed_game_places_too_and_ignores_what_is_wrong() {
    let mut game = TimedGame::new(game_with("OT", SLOT));
    let spin = choice('T', Rotation::Down, (3, 0), Spin::Full);
    assert_eq!(game.input(Input::Place(spin)), []);
    let events = game.input(Input::Place(after_hold(spin)));
    assert!(matches!(events[..], [Event::Held, Event::Dropped(DropOutcome::Cleared(_))]));
    assert_eq!(game.next_deadline(), Some(Millis(1000)));
}

#[test]
fn a_position_reads_back_as_it_was_stated_and_plays_on_from_there() {
    let attacks = [Garbage::new(2, 0), Garbage::new(7, 9)];
    let setup = Setup::new(Mode::Endless, 0)
        .with_hold(kind('T'))
        .with_chain(Chain::new(2, true).with_bonuses(3))
        .with_garbage(List::new(&attacks).unwrap());
    let mut game = start(Preset::Versus.rules(), setup, "OIJLSZOO", SLOT).with_colours();
    game.paint(0, 2, Colour::new(3).unwrap());
    game.paint(9, 2, Colour::new(3).unwrap());

    assert_eq!(game.held().map(|piece| piece.kind()), Some(kind('T')));
    assert_eq!(Vec::from_iter(game.coming()), "IJLSZOO".chars().map(kind).collect::<Vec<_>>());
    assert_eq!((game.streak(), game.is_back_to_back(), game.chain().bonuses()), (2, true, 3));
    assert_eq!(Vec::from_iter(game.garbage()), attacks);
    assert_eq!(
        [0, 1, 9].map(|x| game.colour_at(x, 2)),
        [Colour::new(3), Some(Colour::GARBAGE), None]
    );
    assert_eq!(TimedGame::new(game.clone()).garbage_ready(), 9);

    let outcome = game.place(after_hold(choice('T', Rotation::Down, (3, 0), Spin::Full))).unwrap();
    assert_eq!(outcome.lock().map(|lock| (lock.attack(), lock.sent())), Some(((4 + 2) * 6 / 4, 0)));
    assert_eq!(game.colour_at(0, 0), Colour::new(3));
}

#[test]
fn a_position_that_the_rules_lack_is_refused() {
    let setup = Setup::new(Mode::Endless, 0);
    let rules = support::changed(Preset::Classic, |spec| spec.garbage = None);
    let error = |setup: Setup| Game::with_setup(&rules, &setup).err();
    assert_eq!(error(setup.with_hold(kind('T'))), Some(SetupError::Hold));
    assert_eq!(error(setup.with_chain(Chain::new(0, true))), Some(SetupError::BackToBack));
    let garbage = List::new(&[Garbage::new(1, 0)]).unwrap();
    assert_eq!(error(setup.with_garbage(garbage)), Some(SetupError::Garbage));
    let one_piece = support::changed(Preset::Modern, |spec| {
        spec.pieces = List::new(&spec.pieces[..1]).unwrap()
    });
    assert_eq!(
        Game::with_setup(one_piece, &setup.with_hold(kind('O'))).err(),
        Some(SetupError::Hold)
    );
}

#[test]
fn resigning_ends_a_game_once() {
    let mut game = TimedGame::new(game_with("", ""));
    assert_eq!(game.input(Input::Resign), [Event::Dropped(DropOutcome::GameOver(None))]);
    assert_eq!((game.input(Input::Resign), game.ending()), (vec![], Some(Ending::Resigned)));
}

#[test]
fn an_untimed_input_acts_as_its_method_does() {
    let (mut applied, mut called) =
        (game_under(Preset::Corner, "TL", ""), game_under(Preset::Corner, "TL", ""));
    let buttons = [7, 0, 0, 1, 4, 4, 5, 3].map(|index| tetris_core::Button::ALL[index]);
    let mut events = 0;
    for button in buttons {
        applied.apply(Input::Press(button), |_| events += 1);
        applied.apply(Input::Release(button), |_| events += 1);
    }
    play(&mut called, "c<<>xxz!");
    assert_eq!((applied, events), (called, buttons.len()));
}

#[test]
fn a_recorder_writes_version_2_where_it_must() {
    struct Text(String);
    impl Recorder for Text {
        fn write_byte(&mut self, byte: u8) {
            self.0.push(byte.into());
        }
    }
    let mut text = Text(String::new());
    text.record_header(Preset::Versus, Mode::Zen, 7);
    text.record_header(Preset::Modern, Mode::Master, 7);
    let inputs = [
        Input::Charge(tetris_core::Button::Left),
        Input::Deal(kind('L')),
        Input::Place(choice('O', Rotation::Up, (0, 12), Spin::None)),
        Input::Place(after_hold(choice('T', Rotation::Left, (3, 0), Spin::Mini))),
        Input::Resign,
    ];
    inputs.into_iter().for_each(|input| text.record_input(Millis(5), input));
    assert_eq!(
        text.0,
        "tetris-replay 2\nrules versus\nmode zen\nseed 7\ntetris-replay 2\nrules modern\nmode master\nseed 7\n\
         5 charge left\n5 deal #6\n5 place #1 up 0 12\n5 place #2 left 3 0 mini hold\n5 resign\n"
    );
}
