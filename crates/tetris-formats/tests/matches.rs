//! Replays with seats: a whole match as one text.

mod support;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use support::{assert_refused, json, played, seeded, typed};
use tetris_core::battle::{Decision, Handicap};
use tetris_core::{Button, Contest, Input, Millis, Mode, Player, Preset, Seat, Setup, Span};
use tetris_formats::replay::{Entrant, Entry, Header, Match, Replay};

const SEATS: [Seat; 8] = Seat::ALL;

/// The lines with which a seat stacks itself out.
fn tops_out(time: u32, seat: u8) -> String {
    format!("{time} {seat} hard-drop\n").repeat(20)
}

#[test]
fn a_match_runs_on_one_clock_and_keeps_its_tally() {
    let rounds = [tops_out(10, 1), tops_out(3000, 2), tops_out(6000, 1)].concat();
    let ending = json(&played(&format!("seats 2\nfirst-to 2\nseat 2 name Ada L.\n{rounds}")));
    assert_eq!(
        ["winner", "over", "time_ms", "first_to", "wins"].map(|key| ending[key].clone()),
        [json!(2), json!(true), json!(6001), json!(2), json!([1, 2])]
    );
    let rounds = ending["rounds"].as_array().unwrap();
    assert_eq!(Vec::from_iter(rounds.iter().map(|round| &round["winner"])), [2, 1, 2]);
    assert_eq!(rounds[2]["hashes"][1], ending["players"][1]["hash"]);
    assert_eq!(ending["players"][1]["name"], "Ada L.");
}

#[test]
fn the_next_round_begins_after_a_break_in_which_inputs_do_nothing() {
    let first = format!("seats 2\nfirst-to 2\n{}", tops_out(10, 1));
    let resting = played(&format!("{first}2010 2 hard-drop"));
    assert_eq!((resting.round(), resting.decision()), (1, Some(Decision::Won(SEATS[1]))));
    assert_eq!((resting.next_round_at(), resting.is_over()), (Some(Millis(2011)), false));
    assert_eq!(resting.games()[1].pieces(), 0);

    let next = played(&format!("{first}2011 2 hard-drop"));
    assert_eq!((next.round(), next.decision(), next.next_round_at()), (2, None, None));
    assert_eq!(Vec::from_iter(next.games().iter().map(|game| game.pieces())), [0, 1]);
    assert_eq!((next.time(), next.games()[1].time()), (Millis(2011), Millis(0)));
}

#[test]
fn each_round_deals_everyone_the_same_pieces_but_not_those_of_the_round_before() {
    let hashes = |lines: &str| {
        let played = played(&format!("seats 2\nfirst-to 2\n{lines}"));
        [0, 1].map(|seat| played.games()[seat].state_hash())
    };
    let ([a, b], [c, d]) = (hashes(""), hashes("0 1 resign\nend 2001"));
    assert!(a == b && c == d && a != c);
}

#[test]
fn inputs_of_one_millisecond_draw_with_seats_but_not_in_a_duel() {
    let both = tops_out(5, 1) + &tops_out(5, 2);
    assert_eq!(played(&format!("seats 2\n{both}")).tally().decision(), Some(Decision::Draw));
    let duel = played(&format!("duel battle\n{both}"));
    assert_eq!((duel.tally().decision(), duel.round()), (Some(Decision::Won(SEATS[1])), 1));
}

#[test]
fn a_match_that_nobody_plays_ends_in_a_draw() {
    let idle = played("seats 8\nfirst-to 255\nlevel 20\nend 4294967295");
    assert_eq!((idle.tally().decision(), idle.round()), (Some(Decision::Draw), 3));
}

#[test]
fn a_seat_has_its_own_rules_name_and_handicap() {
    let text = "tetris-replay 2\nrules versus\nset width = 12\nmode endless\nseed 7\nduel race\n\
        seats 3\nfirst-to 2\nseat 1 name Zoë # 1\nseat 1 set repeat_delay = 90\nseat 2 handicap 50\n\
        seat 3 rules classic\n5 3 +left\n";
    let replay: Replay = text.parse().unwrap();
    assert_eq!(replay.to_string(), text);
    let header = replay.header();
    let first = header.rules_of(SEATS[0]).spec();
    assert_eq!((first.width, first.handling.repeat_delay), (12, Span::from_millis(90)));
    assert_eq!(header.seats[1].handicap, Handicap::sending(50));
    assert_eq!(replay.play().unwrap().games()[2].rules(), Preset::Classic.rules());
    assert_eq!(replay.entries()[0].seat(), SEATS[2]);
}

#[test]
fn a_name_stays_text_on_its_own_line() {
    let mut header = typed(2, "seats 2").unwrap().header().clone();
    header.seats[0].name = "a\nseed 9\u{1b}".into();
    let read: Replay = header.to_string().parse().unwrap();
    assert_eq!((&*read.header().seats[0].name, read.header().setup.seed), (r"a\nseed 9\u{1b}", 0));
}

#[test]
fn the_methods_for_two_players_tell_of_the_first_two_seats() {
    let replay = typed(2, "seats 3\n0 3 hard-drop\n0 2 hard-drop").unwrap();
    let (mut seats, mut players) = (Vec::new(), Vec::new());
    let mut played = replay
        .play_with(|step| {
            seats.extend(step.seat_events.iter().map(|(seat, _)| seat.index()));
            players.extend(step.events.iter().map(|&(player, _)| player));
        })
        .unwrap();
    played.advance_to(Millis(1000), |player, _| players.push(player));
    assert_eq!((seats, players), (vec![2, 1], vec![Player::Two, Player::One, Player::Two]));
}

#[test]
fn a_mistake_about_seats_gets_its_line_and_the_cause() {
    for (lines, line, cause) in [
        ("seats 1", 2, "from 2 to 8"),
        ("seats 9", 2, "from 2 to 8"),
        ("seats 2\nfirst-to 0", 3, "from 1 to 255"),
        ("duel battle\nfirst-to 2", 3, "needs seats"),
        ("untimed\nduel race", 2, "needs seats"),
        ("seat 3 name Ada\nseats 2", 2, "no seat 3"),
        ("seats 2\nseat 0 name Ada", 3, "unknown player `0`"),
        ("seats 2\nseat 1 handycap 50", 3, "did you mean `handicap`?"),
        ("seats 2\nseat 1 handicap 50%", 3, "whole number from 0 to 255"),
        ("seats 2\nseat 1 name A\nseat 1 name B", 4, "already given on line 3"),
        ("seats 2\nseat 2 set hold = false\nseat 2 set width = 99", 4, "from 4 to 16"),
        ("seats 2\nboard #.........\nseat 2 set width = 12", 3, "seat 2: the board is 10"),
        ("seats 3\n0 4 left", 3, "unknown player `4`"),
        ("seats 3\nend 0 1 2", 3, "each player"),
    ] {
        assert_refused(2, lines, line, cause);
    }
}

#[test]
fn a_header_or_an_entry_that_no_text_could_give_is_refused() {
    let mut header = typed(2, "duel battle").unwrap().header().clone();
    let mut replay = Replay::new(header.clone());
    replay.push(Entry::seated(Millis(0), SEATS[2], Input::Step));
    assert_eq!(replay.play().unwrap_err().cause(), "input 1: there is no seat 3");
    for seats in [1, 9] {
        header.seats = vec![Entrant::default(); seats];
        assert!(Match::new(&header).unwrap_err().cause().contains("2 to 8 seats"));
    }
}

fn header() -> impl Strategy<Value = Header> {
    let entrant = ("[a-z#é ]{0,6}", prop::option::of(select(Preset::ALL)), any::<u8>());
    let entrant = entrant.prop_map(|(name, preset, percent)| {
        let mut entrant = Entrant::default();
        (entrant.name, entrant.handicap) = (name, Handicap::sending(percent));
        entrant.rules = preset.map(|preset| preset.rules().clone().into());
        entrant
    });
    (vec(entrant, 2..=8), 1..4u8, select(Contest::ALL), any::<u64>(), any::<bool>()).prop_map(
        |(seats, first_to, contest, seed, timed)| {
            let setup = Setup::new(Mode::Endless, seed);
            let mut header = Header::new(Preset::Versus.rules().clone(), setup);
            (header.seats, header.first_to) = (seats, first_to);
            (header.contest, header.timed) = (Some(contest), timed);
            header
        },
    )
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_match_that_is_saved_continues_and_replays_as_it_was_played(
        header in header(),
        inputs in vec((
            prop_oneof![Just(0), 0..900u32],
            0..8usize,
            prop_oneof![Just(Input::Resign), select(Button::ALL).prop_map(Input::Tap)],
        ), 2..120),
    ) {
        let (mut live, mut replay) = (Match::new(&header)?, Replay::new(header));
        let (mut continued, halfway) = (live.clone(), inputs.len() / 2);
        for (count, (wait, seat, input)) in inputs.into_iter().enumerate() {
            if count == halfway {
                continued = replay.to_string().parse::<Replay>()?.play()?;
            }
            // A save whose last millisecond ends a round continues from the next.
            let time = Millis(live.time().0 + wait).max(continued.time());
            let seat = SEATS[seat % live.games().len()];
            for played in [&mut live, &mut continued] {
                played.run_to(time, |_, _| {});
                played.input(seat, input, |_, _| {});
            }
            replay.push(Entry::seated(time, seat, input));
        }
        let end = Millis(live.time().0 + 1);
        [&mut live, &mut continued].into_iter().for_each(|played| played.run_to(end, |_, _| {}));
        prop_assert!(continued == live);
        replay.close(&live);
        prop_assert_eq!(replay.to_string().parse::<Replay>()?.play()?.tally(), live.tally());
    }
}
