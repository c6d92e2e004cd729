//! Rounds for two to eight, and the tally of a match.

mod support;

use proptest::prelude::*;
use proptest::sample::select;
use support::{Timed, changed, rows, seeded, start};
use tetris_core::battle::Decision::{self, Draw, Won};
use tetris_core::battle::{Battle, Handicap, Seat, Tally};
use tetris_core::{
    Button, Contest, Game, Input, Millis, Mode, Preset, Queued, Rules, Setup, Span, TimedGame,
};

type Round = Battle<Queued<Rules, String>>;

const A: Seat = Seat::ALL[0];
const B: Seat = Seat::ALL[1];
const C: Seat = Seat::ALL[2];
const D: Seat = Seat::ALL[3];

/// A game in which each O that is dropped clears two lines, and sends one row.
fn attacker(mode: Mode) -> Timed {
    let rules = changed(Preset::Modern, |spec| {
        let attack = spec.garbage.as_mut().unwrap();
        attack.combo = tetris_core::rules::List::new(&[0]).unwrap();
    });
    TimedGame::new(start(&rules, Setup::new(mode, 0), &"O".repeat(30), &rows("####..####", 16)))
}

fn round_of(contest: Contest, games: impl IntoIterator<Item = Timed>) -> Round {
    Battle::new(contest, games.into_iter().map(|game| (game, Handicap::NONE)), 1).unwrap()
}

fn battle_of(seats: usize) -> Round {
    round_of(Contest::Battle, vec![attacker(Mode::Endless); seats])
}

fn wait(round: &mut Round, millis: u32) {
    round.advance_to(Millis(round.time().0 + millis), |_, _| {});
}

fn drop_piece(round: &mut Round, seat: Seat) {
    round.apply(seat, Input::Tap(Button::HardDrop), |_, _| {});
}

fn attack(round: &mut Round, seat: Seat) {
    drop_piece(round, seat);
    wait(round, 1);
}

/// Puts a seat out by its own inputs, in no time.
fn top_out(round: &mut Round, seat: Seat) {
    while !round.games()[seat.index()].is_over() {
        round.apply(seat, Input::Tap(Button::Left), |_, _| {});
        drop_piece(round, seat);
    }
}

fn waiting(round: &Round) -> Vec<u16> {
    round.games().iter().map(|game| game.garbage_waiting()).collect()
}

#[test]
fn a_battle_seats_two_to_eight() {
    let seat = (TimedGame::new(Game::new(Preset::Modern, 0)), Handicap::NONE);
    for count in 0..=9 {
        let battle = Battle::new(Contest::Battle, vec![seat.clone(); count], 0);
        let seated = battle.ok().map(|battle| battle.games().len());
        assert_eq!(seated, Some(count).filter(|count| (2..=8).contains(count)));
    }
    assert_eq!((Seat::new(7).unwrap().to_string(), Seat::new(8)), ("8".into(), None));
}

#[test]
fn attacks_go_to_each_opponent_in_turn_from_the_next_seat_on() {
    let mut round = battle_of(4);
    for (target, rows) in
        [(C, [0, 0, 1, 0]), (D, [0, 0, 1, 1]), (A, [1, 0, 1, 1]), (C, [1, 0, 2, 1])]
    {
        assert_eq!(round.target(B), Some(target));
        attack(&mut round, B);
        assert_eq!(waiting(&round), rows);
    }
}

#[test]
fn attacks_skip_those_who_are_out() {
    let mut round = battle_of(4);
    top_out(&mut round, B);
    (0..3).for_each(|_| attack(&mut round, A));
    assert_eq!((waiting(&round), round.decision()), (vec![0, 0, 2, 1], None));
}

#[test]
fn attacks_of_the_same_millisecond_cross_without_cancelling() {
    let mut round = battle_of(2);
    drop_piece(&mut round, A);
    drop_piece(&mut round, B);
    assert_eq!((waiting(&round), round.next_deadline()), (vec![0, 0], Some(Millis(1))));
    wait(&mut round, 1);
    assert_eq!(waiting(&round), [1, 1]);
}

#[test]
fn a_handicap_scales_what_arrives_and_loses_no_fraction() {
    for (percent, arrived) in [(50, [0, 1, 1, 2]), (150, [1, 3, 4, 6]), (0, [0; 4])] {
        let seats = [Handicap::sending(percent), Handicap::NONE];
        let seats = seats.map(|handicap| (attacker(Mode::Endless), handicap));
        let mut round = Battle::new(Contest::Battle, seats, 1).unwrap();
        for rows in arrived {
            attack(&mut round, A);
            assert_eq!(waiting(&round), [0, rows], "{percent}%");
        }
    }
}

#[test]
fn a_handicap_does_not_weaken_cancelling() {
    let seats = [0, 100].map(|percent| (attacker(Mode::Endless), Handicap::sending(percent)));
    let mut round = Battle::new(Contest::Battle, seats, 1).unwrap();
    attack(&mut round, B);
    assert_eq!(waiting(&round), [1, 0]);
    attack(&mut round, A);
    assert_eq!(waiting(&round), [0, 0]);
}

#[test]
fn the_last_one_standing_wins_and_then_nothing_more_happens() {
    let mut round = battle_of(3);
    top_out(&mut round, A);
    wait(&mut round, 10);
    top_out(&mut round, C);
    assert_eq!(round.decision(), None, "B could still go out in this millisecond");
    wait(&mut round, 5000);
    assert_eq!((round.decision(), round.time()), (Some(Won(B)), Millis(11)));

    let decided = round.clone();
    attack(&mut round, B);
    assert_eq!((round.next_deadline(), round), (None, decided));
}

#[test]
fn those_whose_inputs_put_them_out_in_the_same_millisecond_draw() {
    let mut round = battle_of(2);
    top_out(&mut round, A);
    top_out(&mut round, B);
    wait(&mut round, 1);
    assert_eq!(round.decision(), Some(Draw));
}

#[test]
fn one_put_out_by_a_timer_draws_with_one_put_out_by_an_input_in_that_millisecond() {
    let [fast, slow] = [10, 1].map(|level| support::timed_at_level(Preset::Modern, level, "", ""));
    let mut alone = fast.clone();
    alone.advance(Millis(u32::MAX), |_| {});

    let mut round = round_of(Contest::Battle, [fast, slow]);
    round.advance_to(alone.time(), |_, _| {});
    assert_eq!(Vec::from_iter(round.games().iter().map(|game| game.is_over())), [true, false]);
    top_out(&mut round, B);
    wait(&mut round, 1);
    assert_eq!(round.decision(), Some(Draw));
}

/// A sprint that `drops` more pieces finish.
fn nearly_done(drops: usize) -> Timed {
    let setup = Setup::new(Mode::Sprint, 0);
    let rules = changed(Preset::Modern, |spec| spec.height = 40);
    let mut game = TimedGame::new(start(&rules, setup, &"O".repeat(40), &rows("####..####", 36)));
    let mut tap = |button, times| (0..times).for_each(|_| game.apply(Input::Tap(button), |_| {}));
    tap(Button::HardDrop, 18);
    for (button, times) in
        [(Button::Left, 4), (Button::Left, 2), (Button::Right, 2), (Button::Right, 4)]
    {
        for _ in 0..2 {
            tap(button, times);
            tap(Button::HardDrop, 1);
        }
    }
    tap(Button::HardDrop, 2 - drops);
    game
}

#[test]
fn the_first_to_reach_the_goal_wins_and_two_at_once_draw() {
    for (drops, decision) in [([2, 1, 2], Won(B)), ([1, 1, 2], Draw)] {
        let mut round = round_of(Contest::Battle, drops.map(nearly_done));
        [A, B, C].into_iter().for_each(|seat| drop_piece(&mut round, seat));
        wait(&mut round, 1);
        assert_eq!(round.decision(), Some(decision));
    }
}

#[test]
fn when_time_is_up_the_highest_score_of_those_standing_wins() {
    let mut round = round_of(Contest::Battle, vec![attacker(Mode::Ultra); 3]);
    (0..8).for_each(|_| drop_piece(&mut round, A));
    top_out(&mut round, A);
    drop_piece(&mut round, C);
    wait(&mut round, 200_000);
    assert!(round.games()[0].score() > round.games()[2].score());
    assert_eq!((round.decision(), round.time()), (Some(Won(C)), Millis(120_001)));
}

#[test]
fn a_race_sends_nothing_and_goes_to_the_highest_score_once_all_have_ended() {
    let mut round = round_of(Contest::Race, vec![attacker(Mode::Endless); 3]);
    attack(&mut round, A);
    assert_eq!((waiting(&round), round.target(A)), (vec![0; 3], None));
    top_out(&mut round, A);
    top_out(&mut round, B);
    wait(&mut round, 1);
    assert_eq!(round.decision(), None);
    top_out(&mut round, C);
    wait(&mut round, 1);
    assert_eq!(round.decision(), Some(Won(A)));
}

#[test]
fn each_seat_has_its_own_handling() {
    let games = [50, 500].map(|delay| {
        let rules =
            changed(Preset::Modern, |spec| spec.handling.repeat_delay = Span::from_millis(delay));
        TimedGame::new(start(&rules, Setup::new(Mode::Endless, 0), "O", ""))
    });
    let mut round = round_of(Contest::Battle, games);
    [A, B, C].into_iter().for_each(|seat| round.apply(seat, Input::Press(Button::Left), |_, _| {}));
    wait(&mut round, 400);
    assert_eq!(Vec::from_iter(round.games().iter().map(|game| support::place(game).0)), [0, 3]);
}

fn tally_of(first_to: u8, rounds: &[Decision]) -> Tally {
    let mut tally = Tally::new(first_to);
    rounds.iter().for_each(|&round| tally.record(round));
    tally
}

#[test]
fn the_first_to_win_so_many_rounds_wins_the_match() {
    let rounds = [Won(A), Draw, Won(C), Draw, Draw, Won(C), Won(A)];
    assert_eq!(tally_of(2, &rounds[..5]).decision(), None);
    let tally = tally_of(2, &rounds);
    assert_eq!((tally.decision(), tally.rounds()), (Some(Won(C)), 6));
    assert_eq!([A, B, C].map(|seat| tally.wins(seat)), [1, 0, 2]);
}

#[test]
fn a_draw_ends_a_single_round_and_three_in_a_row_a_longer_match() {
    assert_eq!([0, 1].map(|first_to| tally_of(first_to, &[Draw]).decision()), [Some(Draw); 2]);
    assert_eq!(tally_of(5, &[Won(A), Draw, Draw, Draw]).decision(), Some(Draw));
}

#[test]
fn each_round_has_a_seed_of_its_own() {
    let seeds = [0, 1, 2].map(|rounds| tally_of(9, &vec![Won(A); rounds]).seed(7));
    assert_eq!(seeds, [7, 0x9E37_79B9_7F4A_7C1C, 0x3C6E_F372_FE94_F831]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn neither_the_order_of_seats_in_a_millisecond_nor_the_frame_rate_changes_a_round(
        seats in 2..=8usize,
        moments in prop::collection::vec(
            (0..400u32, prop::collection::vec(select(&[Button::HardDrop, Button::HardDrop, Button::Left]), 8)),
            0..30,
        ),
    ) {
        let (mut forwards, mut backwards) = (battle_of(seats), battle_of(seats));
        for (pause, buttons) in moments {
            wait(&mut forwards, pause);
            [pause / 3, pause - pause / 3].into_iter().for_each(|part| wait(&mut backwards, part));
            let inputs = Seat::ALL.into_iter().zip(buttons.into_iter().map(Input::Tap));
            inputs.clone().for_each(|(seat, input)| forwards.apply(seat, input, |_, _| {}));
            inputs.rev().for_each(|(seat, input)| backwards.apply(seat, input, |_, _| {}));
        }
        prop_assert!(forwards == backwards);
    }
}
