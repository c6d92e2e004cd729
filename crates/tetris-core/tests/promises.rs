//! What embedders rely on beyond the rules of the game.

mod support;

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;
use std::thread;

use support::changed;
use tetris_core::record::Recorder;
use tetris_core::rules::{Multiplier, PieceSet, RulesError, Scoring};
use tetris_core::{
    Button, Contest, Direction, Duel, Event, Game, Millis, Mode, Preset, RuleSource, Rules, Shape,
    TimedGame,
};

#[test]
fn a_game_is_the_same_however_it_holds_its_rules() {
    fn ending(rules: impl RuleSource) -> u32 {
        let mut game = TimedGame::new(Game::new(rules, 5));
        game.advance(Millis(u32::MAX), |_| {});
        game.state_hash()
    }
    let rules = Preset::Pivot.rules();
    let shared = Arc::new(rules.clone());
    let others = [
        ending(rules),
        ending(rules.clone()),
        ending(Box::new(rules.clone())),
        ending(Rc::new(rules.clone())),
        ending(&shared),
        ending(shared),
    ];
    assert_eq!(others, [ending(Preset::Pivot); 6]);
}

#[test]
fn a_duel_can_be_sent_to_another_thread_and_advanced_to_a_moment() {
    let game = Game::new(Arc::new(Preset::Modern.rules().clone()), 1).with_colours();
    let mut here = Duel::new(Contest::Battle, [game.clone(), game], 1);
    let mut there = here.clone();
    let there = thread::spawn(move || {
        for now in [9_000, 60_000, 30_000] {
            there.advance_to(Millis(now), |_, _| {});
        }
        there
    });
    here.advance(Millis(60_000), |_, _| {});
    assert_eq!(there.join().unwrap(), here);
}

#[test]
fn a_repeat_says_which_way_it_went() {
    let mut game = TimedGame::new(Game::new(Preset::Modern, 1));
    game.press(Button::Right, |_| {});
    let mut events = Vec::new();
    game.advance(Millis(167), |event| events.push(event));
    assert_eq!(events, [Event::Shifted(Direction::Right)]);
}

#[test]
fn a_search_can_keep_games_in_a_set() {
    let mut game = Game::new(Preset::Modern, 1);
    let mut seen = HashSet::from([game.clone()]);
    game.shift(Direction::Left);
    assert!(seen.insert(game.clone()));
    game.shift(Direction::Right);
    assert!(!seen.insert(game));
}

#[test]
fn a_recorder_writes_any_seed() {
    struct Text(String);

    impl Recorder for Text {
        fn write_byte(&mut self, byte: u8) {
            self.0.push(byte.into());
        }
    }

    for seed in [0, u32::MAX.into(), 1 << 32, 10_000_000_000, u64::MAX] {
        let mut text = Text(String::new());
        text.record_header(Preset::Freeform, Mode::Zen, seed);
        assert_eq!(text.0, format!("tetris-replay 1\nrules freeform\nmode zen\nseed {seed}\n"));
    }
}

#[test]
fn the_most_points_that_rules_may_give_are_given_in_full() {
    // Every piece clears a line, and leaves the board empty.
    let rules = changed(Preset::Modern, |spec| {
        spec.width = 4;
        spec.pieces = PieceSet::from_shapes(&[Shape::from(0xF000)]).unwrap();
        spec.scoring.clears.plain[1] = u16::MAX - 800 - 255 * 50;
        spec.scoring.multiplier = Multiplier::None;
    });
    let mut game = Game::new(&rules, 0);
    let points = (0..300).filter_map(|_| Some(game.hard_drop().lock()?.points()));
    assert_eq!(points.max(), Some(u16::MAX.into()));
}

#[test]
fn rules_that_could_give_one_point_more_are_refused() {
    type Setter = fn(&mut Scoring, u16);
    let refusal = |change: &dyn Fn(&mut Scoring)| {
        let mut spec = *Preset::Modern.rules().spec();
        change(&mut spec.scoring);
        Rules::new(spec).err()
    };
    // The most that each may be beside modern's other points, and a combo of 255 at 50 each.
    let limits: [(Setter, u16); 5] = [
        (|scoring, points| scoring.clears.plain[1] = points, 52_785 - 800),
        (|scoring, points| scoring.clears.plain[4] = points, (52_785 - 3200) / 3 * 2 + 1),
        (|scoring, points| scoring.clears.mini[1] = points, (52_785 - 800) / 3 * 2 + 1),
        (|scoring, points| scoring.perfect_clear[3] = points, 52_785 - 1600 * 3 / 2),
        (|scoring, points| scoring.perfect_clear_back_to_back = points, 52_785 - 1200 * 3 / 2),
    ];
    for (set, most) in limits {
        assert_eq!(refusal(&|scoring| set(scoring, most)), None);
        assert_eq!(refusal(&|scoring| set(scoring, most + 1)), Some(RulesError::Points));
    }
    assert_eq!(refusal(&|scoring| scoring.combo = 255), Some(RulesError::Points));
    assert_eq!(refusal(&|s| (s.t_spins, s.clears.spin) = (false, [u16::MAX; 4])), None);
}
