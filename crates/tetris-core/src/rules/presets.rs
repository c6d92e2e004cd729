//! The rule sets that have names. Stored replays name them, so none may ever change.

use super::Orientations::{Four, One, Two, TwoClockwise};
use super::{
    Attack, ClearTable, Delays, Gravity, Handling, KickTable, Kicks, LevelUp, Levels, List,
    Locking, Multiplier, Orientations, PieceSet, PieceSpec, Randomizer, RuleSpec, Rules, Scoring,
    SoftDropSpeed, SoftDropStyle, Start, StartColumn, StartRow, Turning,
};
use crate::{Colour, Shape, Span, Turn};

/// A rule set with a name, in one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Preset {
    /// Today's game: kicks, a bag, hold, lock delay and T-spins.
    #[default]
    Modern,
    /// In the style of the 1989 console game.
    Classic,
    /// 16x20, with pieces that turn into the corner of their box.
    Corner,
    /// 16x15, with pieces that turn about the centre of a 5x5 box.
    Pivot,
    /// No kicks or hold, and `n` lines score `10 n²`.
    Squares,
    /// 10x14, with random columns and colours; made for your own pieces.
    Freeform,
    /// In the style of today's online battles: steady gravity, and attacks that grow in a chain.
    Versus,
    /// In the style of the 1998 arcade game, up to instant gravity.
    Arcade,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[
        Self::Modern,
        Self::Classic,
        Self::Corner,
        Self::Pivot,
        Self::Squares,
        Self::Freeform,
        Self::Versus,
        Self::Arcade,
    ];

    /// The preset's name in a replay and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Modern => "modern",
            Self::Classic => "classic",
            Self::Corner => "corner",
            Self::Pivot => "pivot",
            Self::Squares => "squares",
            Self::Freeform => "freeform",
            Self::Versus => "versus",
            Self::Arcade => "arcade",
        }
    }

    /// The preset's rules.
    #[inline]
    pub const fn rules(self) -> &'static Rules {
        static RULES: [Rules; 8] = [
            checked(MODERN),
            checked(CLASSIC),
            checked(CORNER),
            checked(PIVOT),
            checked(SQUARES),
            checked(FREEFORM),
            checked(VERSUS),
            checked(ARCADE),
        ];
        &RULES[self as usize]
    }
}

impl AsRef<Rules> for Preset {
    #[inline]
    fn as_ref(&self) -> &Rules {
        self.rules()
    }
}

const fn checked(spec: RuleSpec) -> Rules {
    match Rules::new(spec) {
        Ok(rules) => rules,
        Err(_) => panic!("a preset does not pass the checks"),
    }
}

/// I, O, T, S, Z, J and L, each as its bits, its box and its orientations.
const fn tetrominoes(boxes: [(u16, u8, Orientations); 7]) -> PieceSet {
    let mut pieces = [PieceSpec::new('I', Shape::EMPTY, Colour(1)); 7];
    let mut index = 0;
    while index < 7 {
        let (bits, box_size, orientations) = boxes[index];
        pieces[index] = PieceSpec {
            name: b"IOTSZJL"[index] as char,
            shape: Shape::from_bits(bits),
            box_size,
            orientations,
            kicks: if index == 0 { KickTable::Long } else { KickTable::Normal },
            colour: Colour(index as u8 + 1),
        };
        index += 1;
    }
    List::of(&pieces)
}

const fn table<const N: usize>(times: [u32; N], unit: Unit) -> Gravity {
    let mut spans = [Span::ZERO; N];
    let mut level = 0;
    while level < N {
        spans[level] = match unit {
            Unit::Micros => Span::from_micros(times[level]),
            Unit::Frames => Span::from_frames(times[level] as u16),
        };
        level += 1;
    }
    Gravity::Table(List::of(&spans))
}

enum Unit {
    Micros,
    Frames,
}

const fn plain_scoring(points: [u16; 6]) -> Scoring {
    Scoring {
        clears: ClearTable { plain: points, mini: [0; 4], spin: [0; 4] },
        t_spins: false,
        half_turn_upgrades: true,
        back_to_back: false,
        combo: 0,
        perfect_clear: [0; 6],
        perfect_clear_back_to_back: 0,
        multiplier: Multiplier::None,
        soft_drop: 0,
        hard_drop: 0,
    }
}

const MODERN: RuleSpec = RuleSpec {
    width: 10,
    height: 20,
    hidden_rows: 20,
    lock_out: true,
    pieces: tetrominoes([
        (0x0F00, 4, Four),
        (0xCC00, 2, Four),
        (0x4E00, 3, Four),
        (0x6C00, 3, Four),
        (0xC600, 3, Four),
        (0x8E00, 3, Four),
        (0x2E00, 3, Four),
    ]),
    randomizer: Randomizer::Bag,
    random_colours: 0,
    previews: 5,
    hold: true,
    ghost: true,
    ghost_below: None,
    hard_drop: true,
    start: Start {
        column: StartColumn::CentreLeft,
        row: StartRow::Above,
        lift: 1,
        lift_after_clear: false,
        random_rotation: false,
    },
    turning: Turning::Centre,
    half_turn: true,
    kicks: Kicks::SRS,
    long_kicks: Kicks::SRS_LONG,
    middle_stops_kicks: false,
    // (0.8 - 0.007 (L - 1)) ^ (L - 1) seconds at level L.
    gravity: table(
        [
            1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882,
            64_152, 42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457, 824, 0,
        ],
        Unit::Micros,
    ),
    locking: Locking::Delay { delay: Span::from_millis(500), resets: 15 },
    soft_drop_locks: false,
    handling: Handling {
        repeat_delay: Span::from_millis(167),
        repeat_rate: Span::from_millis(33),
        soft_drop_speed: SoftDropSpeed::Factor(20),
        soft_drop_style: SoftDropStyle::Held,
        repeat_cut: Span::ZERO,
        initial_turn: false,
        initial_hold: false,
    },
    delays: Delays { entry: Span::ZERO, entry_step: Span::ZERO, clear: Span::ZERO },
    levels: Levels { first: 1, up: LevelUp::Lines(10), late_first_rise: false },
    scoring: Scoring {
        clears: ClearTable {
            plain: [0, 100, 300, 500, 800, 1200],
            mini: [100, 200, 400, 600],
            spin: [400, 800, 1200, 1600],
        },
        t_spins: true,
        half_turn_upgrades: true,
        back_to_back: true,
        combo: 50,
        perfect_clear: [0, 800, 1200, 1800, 2000, 2400],
        perfect_clear_back_to_back: 3200,
        multiplier: Multiplier::Level,
        soft_drop: 1,
        hard_drop: 2,
    },
    garbage: Some(MODERN_ATTACK),
};

const MODERN_ATTACK: Attack = Attack {
    clears: ClearTable { plain: [0, 0, 1, 2, 4, 6], mini: [0, 0, 1, 2], spin: [0, 2, 4, 6] },
    back_to_back: 1,
    back_to_back_steps: None,
    combo_quarters: 0,
    combo: List::of(&[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]),
    combo_floor_steps: None,
    perfect_clear: 10,
    perfect_clear_adds: false,
    delay: Span::ZERO,
    most_at_once: None,
};

/// What the five older styles have in common.
const SIMPLE: RuleSpec = RuleSpec {
    hidden_rows: 4,
    randomizer: Randomizer::Uniform,
    previews: 1,
    hold: false,
    start: Start { row: StartRow::Inside, lift: 0, ..MODERN.start },
    half_turn: false,
    kicks: Kicks::NONE,
    long_kicks: Kicks::NONE,
    locking: Locking::Immediate,
    // Soft drop locks under these rules, so it must not run on into the next piece.
    handling: Handling {
        soft_drop_speed: SoftDropSpeed::Every(Span::from_millis(40)),
        soft_drop_style: SoftDropStyle::PerPiece,
        ..MODERN.handling
    },
    levels: Levels { up: LevelUp::Never, ..MODERN.levels },
    scoring: plain_scoring([0, 1, 2, 3, 4, 5]),
    ..MODERN
};

const CLASSIC: RuleSpec = RuleSpec {
    pieces: tetrominoes([
        (0x00F0, 4, Two),
        (0xCC00, 2, One),
        (0x0E40, 3, Four),
        (0x06C0, 3, Two),
        (0x0C60, 3, Two),
        (0x0E20, 3, Four),
        (0x0E80, 3, Four),
    ]),
    randomizer: Randomizer::Reroll,
    ghost: false,
    hard_drop: false,
    start: Start { column: StartColumn::CentreRight, ..SIMPLE.start },
    gravity: table(
        [
            48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2,
            2, 2, 2, 1,
        ],
        Unit::Frames,
    ),
    handling: Handling {
        repeat_delay: Span::from_frames(16),
        repeat_rate: Span::from_frames(6),
        soft_drop_speed: SoftDropSpeed::Every(Span::from_frames(2)),
        ..SIMPLE.handling
    },
    delays: Delays {
        entry: Span::from_frames(10),
        entry_step: Span::from_frames(2),
        clear: Span::from_frames(18),
    },
    levels: Levels { first: 0, up: LevelUp::Lines(10), late_first_rise: true },
    scoring: Scoring {
        multiplier: Multiplier::NewLevelPlusOne,
        soft_drop: 1,
        ..plain_scoring([0, 40, 100, 300, 1200, 2000])
    },
    ..SIMPLE
};

const CORNER: RuleSpec = RuleSpec {
    width: 16,
    hidden_rows: 0,
    pieces: tetrominoes([
        (0xF000, 4, Four),
        (0xCC00, 4, Four),
        (0xE400, 4, Four),
        (0x6C00, 4, Four),
        (0xC600, 4, Four),
        (0xE200, 4, Four),
        (0x88C0, 4, Four),
    ]),
    randomizer: Randomizer::Bag,
    hold: true,
    start: Start { column: StartColumn::Middle, ..SIMPLE.start },
    turning: Turning::Corner,
    gravity: Gravity::Decay {
        start: Span::from_millis(800),
        floor: Span::from_millis(100),
        points: 100,
    },
    locking: Locking::SecondStep,
    ..SIMPLE
};

const PIVOT: RuleSpec = RuleSpec {
    width: 16,
    height: 15,
    // No cell is in the last row or column of the 5x5 box, so a `u16` holds each.
    pieces: tetrominoes([
        (0x2222, 5, Four),
        (0x0660, 5, One),
        (0x0270, 5, Four),
        (0x0360, 5, Four),
        (0x0630, 5, Four),
        (0x0470, 5, Four),
        (0x0074, 5, Four),
    ]),
    ghost: false,
    start: Start { random_rotation: true, ..SIMPLE.start },
    gravity: Gravity::Linear {
        start: Span::from_millis(1000),
        step: Span::from_millis(10),
        floor: Span::from_millis(10),
    },
    handling: Handling {
        repeat_delay: Span::from_millis(400),
        repeat_rate: Span::from_millis(50),
        soft_drop_style: SoftDropStyle::Latched,
        ..SIMPLE.handling
    },
    delays: Delays { clear: Span::from_millis(500), ..SIMPLE.delays },
    levels: Levels { up: LevelUp::Pieces(20), ..SIMPLE.levels },
    ..SIMPLE
};

const SQUARES: RuleSpec =
    RuleSpec { levels: MODERN.levels, scoring: plain_scoring([0, 10, 40, 90, 160, 250]), ..SIMPLE };

const FREEFORM: RuleSpec = RuleSpec {
    height: 14,
    hidden_rows: 0,
    random_colours: 5,
    start: Start { column: StartColumn::Random, ..SIMPLE.start },
    turning: Turning::Corner,
    gravity: Gravity::Table(List::of(&[Span::from_millis(700)])),
    ..SIMPLE
};

#[rustfmt::skip]
const VERSUS_KICKS: Kicks = Kicks::SRS.with(Turn::Half, [
    &[(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    &[(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    &[(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    &[(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
]);

#[rustfmt::skip]
const VERSUS_LONG_KICKS: Kicks = Kicks::SRS_LONG
    .with(Turn::Clockwise, [
        &[(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)],
        &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
        &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
        &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
    ])
    .with(Turn::CounterClockwise, [
        &[(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)],
        &[(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
        &[(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
        &[(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
    ]);

const VERSUS: RuleSpec = RuleSpec {
    lock_out: false,
    start: Start { lift_after_clear: true, ..MODERN.start },
    kicks: VERSUS_KICKS,
    long_kicks: VERSUS_LONG_KICKS,
    gravity: Gravity::Rising { start: Span::from_millis(1000), after: 120, growth: 200 },
    scoring: Scoring { half_turn_upgrades: false, ..MODERN.scoring },
    garbage: Some(Attack {
        back_to_back_steps: Some(List::of(&[3, 8, 24])),
        combo_quarters: 1,
        combo: List::of(&[0]),
        combo_floor_steps: Some(List::of(&[2, 6, 16])),
        perfect_clear_adds: true,
        delay: Span::from_millis(333),
        most_at_once: Some(8),
        ..MODERN_ATTACK
    }),
    ..MODERN
};

/// `frames / per` frames at 60 Hz, to the microsecond below. Rounded up, a sum of them that is a
/// whole millisecond would end in the next.
const fn arcade_frames(frames: u32, per: u32) -> Span {
    Span::from_micros(1_000_000 * frames / (60 * per))
}

/// From each level on, a speed in 256ths of a row a frame. Twenty rows a frame is instant.
const fn arcade_gravity<const N: usize>(speeds: [(u16, u32); N]) -> Gravity {
    let mut steps = [(0, Span::ZERO); N];
    let mut step = 0;
    while step < N {
        let (level, speed) = speeds[step];
        steps[step] =
            (level, if speed < 20 * 256 { arcade_frames(256, speed) } else { Span::ZERO });
        step += 1;
    }
    Gravity::Steps(List::of(&steps))
}

#[rustfmt::skip]
const ARCADE_GRAVITY: Gravity = arcade_gravity([
    (0, 4), (30, 6), (35, 8), (40, 10), (50, 12), (60, 16), (70, 32), (80, 48), (90, 64),
    (100, 80), (120, 96), (140, 112), (160, 128), (170, 144),
    (200, 4), (220, 32), (230, 64), (233, 96), (236, 128), (239, 160), (243, 192), (247, 224),
    (251, 256), (300, 512), (330, 768), (360, 1024), (400, 1280), (420, 1024), (450, 768),
    (500, 5120),
]);

const ARCADE: RuleSpec = RuleSpec {
    hidden_rows: 1,
    pieces: tetrominoes([
        (0x0F00, 4, TwoClockwise),
        (0xCC00, 2, One),
        (0x0E40, 3, Four),
        (0x06C0, 3, TwoClockwise),
        (0x0C60, 3, Two),
        (0x0E20, 3, Four),
        (0x0E80, 3, Four),
    ]),
    randomizer: Randomizer::History,
    ghost_below: Some(100),
    hard_drop: false,
    turning: Turning::Floor,
    kicks: Kicks::all(&[(0, 0), (1, 0), (-1, 0)]),
    middle_stops_kicks: true,
    gravity: ARCADE_GRAVITY,
    locking: Locking::Delay { delay: arcade_frames(30, 1), resets: 0 },
    soft_drop_locks: true,
    handling: Handling {
        repeat_delay: arcade_frames(16, 1),
        repeat_rate: arcade_frames(1, 1),
        soft_drop_speed: SoftDropSpeed::Every(arcade_frames(1, 1)),
        initial_turn: true,
        ..MODERN.handling
    },
    delays: Delays { entry: arcade_frames(30, 1), clear: arcade_frames(41, 1), ..SIMPLE.delays },
    levels: Levels { first: 0, up: LevelUp::Sections { last: 999 }, late_first_rise: false },
    // A line is worth 1 before the multiplier, and four times that if it empties the field.
    scoring: Scoring {
        perfect_clear: [0, 3, 6, 9, 12, 15],
        multiplier: Multiplier::Arcade,
        ..SIMPLE.scoring
    },
    ..SIMPLE
};
