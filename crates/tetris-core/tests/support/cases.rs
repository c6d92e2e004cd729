//! Random games for property tests: any rules, any set-up, and any stream of input.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use tetris_core::rules::{
    Gravity, KickList, LevelUp, List, Locking, Multiplier, PieceSet, Randomizer, RuleSpec,
    SoftDropSpeed, SoftDropStyle, StartColumn, StartRow, Turning,
};
use tetris_core::{
    Button, Choice, ColourLayer, Event, Game, Garbage, Input, Millis, Mode, Piece, Preset,
    Rotation, RuleSource, Rules, Setup, Span, Spin, Supply, TimedGame, Turn,
};

use super::any_shape;

#[derive(Clone, Debug)]
pub struct Case {
    pub rules: Rules,
    pub setup: Setup,
    pub actions: Vec<Action>,
}

impl Case {
    pub fn game(&self) -> Game<&Rules> {
        // A field may be too low for dig, and sections may end below the start level.
        let rules = &self.rules;
        Game::with_setup(rules, &self.setup).unwrap_or_else(|_| Game::new(rules, self.setup.seed))
    }

    pub fn start(&self) -> TimedGame<&Rules> {
        TimedGame::new(self.game())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Wait(u32),
    Do(Input),
    /// Places the piece as low as it goes, which clears many lines.
    PlaceLow {
        rotation: Rotation,
        hold: bool,
    },
    Deal(Index),
}

impl Action {
    /// What it comes to in `game`, unless it is a wait or there is no such input.
    pub fn input(self, game: &Game<impl RuleSource, impl ColourLayer>) -> Option<Input> {
        match self {
            Self::Wait(_) => None,
            Self::Do(input) => Some(input),
            Self::Deal(index) => {
                Some(Input::Deal(*index.get(&Vec::from_iter(game.rules().kinds()))))
            }
            Self::PlaceLow { rotation, hold } => {
                let dealt = if hold { game.piece_after_hold() } else { game.piece() }?;
                let piece = Piece::new(game.rules(), dealt.kind(), rotation)?;
                let mut places = (0..40).flat_map(|y| (0..16).map(move |x| piece.at(x, y)));
                let lowest = places.find(|piece| game.board().fits(piece))?;
                Some(Input::Place(Choice::new(lowest, Spin::None, hold)))
            }
        }
    }

    pub fn apply(self, game: &mut TimedGame<impl RuleSource, impl ColourLayer>) -> Vec<Event> {
        let mut events = Vec::new();
        if let Self::Wait(millis) = self {
            game.advance(Millis(millis), |event| events.push(event));
        } else if let Some(input) = self.input(game) {
            game.apply(input, |event| events.push(event));
        }
        events
    }
}

pub fn any_case() -> BoxedStrategy<Case> {
    let rules = prop_oneof![
        select(Preset::ALL).prop_map(|preset| preset.rules().clone()),
        any_spec().prop_filter_map("refused rules", |spec| Rules::new(spec).ok()),
    ];
    (rules, any_setup(), prop::collection::vec(any_action(), 0..200))
        .prop_map(|(rules, setup, actions)| Case { rules, setup, actions })
        .boxed()
}

fn any_setup() -> impl Strategy<Value = Setup> {
    let supply = prop_oneof![4 => Just(Supply::Randomizer), 1 => Just(Supply::Caller)];
    (select(Mode::ALL), any::<u64>(), 1..24u16, 1..30u16, supply).prop_map(
        |(mode, seed, level, goal, supply)| {
            let mut setup = Setup::new(mode, seed).with_level(level).with_supply(supply);
            setup.goal = mode.usual_goal().map(|_| goal);
            setup
        },
    )
}

fn any_action() -> impl Strategy<Value = Action> {
    let button = |input: fn(Button) -> Input| {
        select(Button::ALL).prop_map(move |button| Action::Do(input(button)))
    };
    let garbage = |(rows, hole)| Action::Do(Input::Garbage(Garbage::new(rows, hole)));
    let place = |(rotation, hold)| Action::PlaceLow { rotation, hold };
    prop_oneof![
        20 => (0..200u32).prop_map(Action::Wait),
        4 => (0..3000u32).prop_map(Action::Wait),
        20 => button(Input::Tap),
        8 => button(Input::Press),
        12 => button(Input::Release),
        1 => button(Input::Charge),
        1 => Just(Action::Do(Input::Step)),
        2 => (0..5u8, 0..20u8).prop_map(garbage),
        6 => (select(&Rotation::ALL), prop::bool::weighted(0.2)).prop_map(place),
        8 => any::<Index>().prop_map(Action::Deal),
    ]
}

/// A preset with most of its settings changed, often to an extreme. Narrow fields clear many lines.
fn any_spec() -> BoxedStrategy<RuleSpec> {
    let span = || {
        prop_oneof![Just(Span::ZERO), Just(Span::MAX), (0..600_000u32).prop_map(Span::from_micros)]
    };
    let field = (
        prop_oneof![4..6u8, 4..=16u8],
        4..=40u8,
        0..8u8,
        prop::option::of(prop::collection::vec(any_shape(), 1..=32)),
    );
    let dealing = (
        select(&[Randomizer::Bag, Randomizer::Uniform, Randomizer::Reroll, Randomizer::History]),
        0..=6u8,
        0..=7u8,
        any::<bool>(),
    );
    let start = (
        select(&[
            StartColumn::CentreLeft,
            StartColumn::CentreRight,
            StartColumn::Middle,
            StartColumn::At(3),
            StartColumn::Random,
        ]),
        select(&[StartRow::Above, StartRow::Inside]),
        any::<u8>(),
        any::<bool>(),
    );
    let turning = (
        select(&[Turning::Centre, Turning::Corner, Turning::Floor]),
        prop::collection::vec((-7..=7i8, -7..=7i8), 1..=8),
    );
    let gravity = prop_oneof![
        span().prop_map(|span| Gravity::Table(List::new(&[span]).unwrap())),
        (span(), span(), span()).prop_map(|(a, step, b)| Gravity::Linear {
            start: a.max(b),
            step,
            floor: a.min(b)
        }),
        (span(), span(), 1..=1000u16).prop_map(|(a, b, points)| Gravity::Decay {
            start: a.max(b),
            floor: a.min(b),
            points
        }),
        (span(), 2..40u16, span())
            .prop_map(|(a, level, b)| Gravity::Steps(List::new(&[(0, a), (level, b)]).unwrap())),
        (span(), 0..3u16, any::<u16>()).prop_map(|(start, after, growth)| Gravity::Rising {
            start,
            after,
            growth
        }),
    ];
    let locking = prop_oneof![
        Just(Locking::Immediate),
        Just(Locking::SecondStep),
        (span(), 0..3u8).prop_map(|(delay, resets)| Locking::Delay { delay, resets }),
    ];
    let handling = (
        span(),
        span(),
        prop_oneof![
            span().prop_map(SoftDropSpeed::Every),
            any::<u8>().prop_map(SoftDropSpeed::Factor)
        ],
        select(&[SoftDropStyle::Held, SoftDropStyle::PerPiece, SoftDropStyle::Latched]),
    );
    let pace = (
        span(),
        span(),
        select(&[
            LevelUp::Never,
            LevelUp::Lines(1),
            LevelUp::Pieces(1),
            LevelUp::Sections { last: 30 },
        ]),
        any::<u16>(),
    );
    let rest = (any::<[bool; 7]>(), span(), span());
    (select(Preset::ALL), field, dealing, start, turning, gravity, locking, handling, pace, rest)
        .prop_map(
            |(preset, field, dealing, start, turning, gravity, locking, handling, pace, rest)| {
                let mut spec = *preset.rules().spec();
                (spec.width, spec.height, spec.hidden_rows) = (field.0, field.1, field.2);
                spec.pieces =
                    field.3.map_or(spec.pieces, |shapes| PieceSet::from_shapes(&shapes).unwrap());
                (spec.randomizer, spec.previews, spec.random_colours, spec.hold) = dealing;
                (spec.start.column, spec.start.row, spec.start.lift, spec.start.random_rotation) =
                    start;
                spec.turning = turning.0;
                spec.kicks.set(Rotation::Up, Turn::Clockwise, KickList::new(&turning.1).unwrap());
                (spec.gravity, spec.locking) = (gravity, locking);
                let keys = &mut spec.handling;
                (keys.repeat_delay, keys.repeat_rate, keys.soft_drop_speed, keys.soft_drop_style) =
                    handling;
                (
                    spec.delays.entry,
                    spec.delays.clear,
                    spec.levels.up,
                    spec.scoring.clears.plain[1],
                ) = pace;
                let ([turn, hold, lock_out, locks, middle, lift, arcade], cut, delay) = rest;
                let keys = &mut spec.handling;
                (keys.initial_turn, keys.initial_hold, keys.repeat_cut) = (turn, hold, cut);
                (spec.lock_out, spec.soft_drop_locks, spec.middle_stops_kicks) =
                    (lock_out, locks, middle);
                spec.start.lift_after_clear = lift;
                spec.garbage.iter_mut().for_each(|attack| attack.delay = delay);
                if arcade {
                    spec.scoring.multiplier = Multiplier::Arcade;
                }
                spec
            },
        )
        .boxed()
}
