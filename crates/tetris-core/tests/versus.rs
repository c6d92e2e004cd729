//! Where `versus` differs from `modern`. Its kicks are in `rotation_properties.rs`.

mod support;

use support::{Drive, Timed, game_under, place, play, rows};
use tetris_core::{
    Button, Chain, Choice, Ending, Game, Garbage, Input, Millis, Mode, Piece, PlaceError, Preset,
    Rotation, Setup, Span, Spin, TimedGame,
};

const VERSUS: Preset = Preset::Versus;

/// For a clear that follows so many others, and makes so many back-to-back bonuses in a row.
fn attack(lines: u8, spin: Spin, combo: u8, bonuses: u8) -> u8 {
    let mut chain = Chain::new(combo, bonuses > 0).with_bonuses(bonuses.saturating_sub(1));
    chain.lock(&VERSUS, lines, spin, false).attack(&VERSUS)
}

fn attacked(rows: u8) -> Timed {
    let mut game = TimedGame::new(game_under(VERSUS, "OOOO", ""));
    game.input(Input::Garbage(Garbage::new(rows, 0)));
    game
}

fn risen_by_a_drop(game: &mut Timed) -> u8 {
    game.tap(Button::HardDrop).iter().find_map(|event| event.lock()).unwrap().risen()
}

#[test]
fn a_lone_clear_sends_what_it_does_under_modern() {
    assert_eq!([1, 2, 3, 4].map(|lines| attack(lines, Spin::None, 0, 0)), [0, 1, 2, 4]);
    assert_eq!([1, 2, 3].map(|lines| attack(lines, Spin::Full, 0, 0)), [2, 4, 6]);
}

#[test]
fn back_to_back_adds_a_row_more_from_3_8_and_24() {
    let added = [1, 2, 3, 7, 8, 23, 24, 255].map(|bonuses| attack(4, Spin::None, 0, bonuses) - 4);
    assert_eq!(added, [1, 1, 2, 2, 3, 3, 4, 4]);
}

#[test]
fn a_combo_adds_a_quarter_for_each_clear_before_rounded_down() {
    assert_eq!([0, 1, 2, 3, 4].map(|combo| attack(2, Spin::Full, combo, 1)), [5, 6, 7, 8, 10]);
    assert_eq!(attack(3, Spin::Full, 255, 30), 255);
}

#[test]
fn a_combo_of_singles_sends_one_from_2_two_from_6_and_three_from_16() {
    let sent = [1, 2, 5, 6, 15, 16, 99].map(|combo| attack(1, Spin::None, combo, 0));
    assert_eq!(sent, [0, 1, 1, 2, 2, 3, 3]);
}

#[test]
fn a_perfect_clear_adds_ten_after_the_combo() {
    assert_eq!(Chain::new(1, false).lock(&VERSUS, 4, Spin::None, true).attack(&VERSUS), 5 + 10);
}

#[test]
fn bonuses_are_counted_until_a_plain_clear() {
    let mut game = game_under(VERSUS, "IIII", &rows(".#########", 13));
    let bonuses = [(); 4].map(|()| play(&mut game, "z<<<<!").unwrap().bonuses());
    assert_eq!((bonuses, game.chain().bonuses()), ([0, 1, 2, 0], 0));
}

#[test]
fn garbage_cannot_rise_for_333_ms() {
    for (wait, rows) in [(332, 0), (333, 3)] {
        let mut game = attacked(3);
        assert_eq!(game.next_deadline(), Some(Millis(333)));
        game.wait(wait);
        assert_eq!((game.garbage_waiting(), game.garbage_ready()), (3, rows.into()));
        assert_eq!(risen_by_a_drop(&mut game), rows);
    }
}

#[test]
fn each_attack_waits_for_itself() {
    let mut game = attacked(3);
    game.wait(200);
    game.input(Input::Garbage(Garbage::new(2, 5)));
    game.wait(200);
    assert_eq!(risen_by_a_drop(&mut game), 3);
    assert_eq!(Vec::from_iter(game.garbage()), [Garbage::new(2, 5)]);
}

#[test]
fn a_ninth_attack_within_the_delay_makes_the_eighth_wait_with_it() {
    let mut game = attacked(1);
    for _ in 0..8 {
        game.wait(10);
        game.input(Input::Garbage(Garbage::new(1, 0)));
    }
    game.wait(332);
    assert_eq!(game.garbage_ready(), 7);
    game.wait(1);
    assert_eq!(game.garbage_ready(), 9);
}

#[test]
fn garbage_can_be_cancelled_as_soon_as_it_arrives() {
    let mut game = TimedGame::new(game_under(VERSUS, "O", &rows("####..####", 3)));
    game.input(Input::Garbage(Garbage::new(3, 0)));
    game.tap(Button::HardDrop);
    assert_eq!((game.garbage_waiting(), game.garbage_ready()), (2, 0));
}

#[test]
fn at_most_eight_rows_rise_on_one_lock() {
    let mut game = attacked(11);
    game.wait(333);
    assert_eq!([(); 3].map(|()| risen_by_a_drop(&mut game)), [8, 3, 0]);
}

#[test]
fn gravity_is_a_row_a_second_for_two_minutes_and_then_grows_by_a_fifth_each_second() {
    let tall = support::changed(VERSUS, |spec| spec.height = 36);
    let setup = Setup::new(Mode::Endless, 0).with_level(15);
    let mut game = TimedGame::new(Game::with_setup(tall, &setup).unwrap());
    for (time, micros) in
        [(0, 1_000_000), (120_999, 1_000_000), (121_000, 833_333), (125_000, 500_000)]
    {
        game.advance_to(Millis(time), |_| {});
        let error = game.gravity().to_bits().abs_diff(Span::from_micros(micros).to_bits());
        assert!(!game.is_over() && error < 66, "{time}: {:?}", game.gravity());
    }
}

#[test]
fn locking_above_the_visible_rows_does_not_end_the_game() {
    for (preset, ending) in [(Preset::Modern, Some(Ending::ToppedOut)), (VERSUS, None)] {
        let mut game = game_under(preset, "OO", &rows("##........", 20));
        let above = Choice::new(game.piece().unwrap().at(0, 20), Spin::None, false);
        game.place(above).unwrap();
        assert_eq!(game.ending(), ending);
    }
}

#[test]
fn after_a_clear_a_piece_is_raised_until_it_fits() {
    let board = rows("....#.....", 24) + "..########";
    let setup = Setup::new(Mode::Endless, 0).with_chain(Chain::new(1, false));
    assert_eq!(place(&support::start(VERSUS.rules(), setup, "O", &board)), (4, 25));
    assert!(support::start(Preset::Modern.rules(), setup, "O", &board).is_over());
    assert!(game_under(VERSUS, "O", &board).is_over());
}

#[test]
fn the_fifth_try_of_a_half_turn_leaves_a_mini_a_mini() {
    let t = Piece::new(&VERSUS, VERSUS.rules().kind_named('T').unwrap(), Rotation::Left).unwrap();
    // Only that try, two rows up, brings a T here from pointing right. One corner ahead is free.
    let board = "
        #..#......
        #..#......
        ##.#......
        ##..#.....
        ##.##.....";
    let spin = |upgrades: bool, spin| {
        let rules = support::changed(VERSUS, |spec| spec.scoring.half_turn_upgrades = upgrades);
        let mut game = support::start(&rules, Setup::new(Mode::Endless, 0), "T", board);
        game.place(Choice::new(t.at(1, 2), spin, false)).map(drop)
    };
    assert_eq!(
        [Spin::Mini, Spin::Full].map(|kind| spin(false, kind)),
        [Ok(()), Err(PlaceError::NoSuchSpin)]
    );
    assert_eq!(spin(true, Spin::Full), Ok(()));
}
