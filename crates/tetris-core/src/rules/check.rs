//! Decides whether a description makes playable rules.

use super::{
    Attack, Gravity, Kicks, LevelUp, List, Locking, MAX_PREVIEWS, PieceSpec, RuleSpec, Scoring,
    SoftDropSpeed, StartColumn, StartRow,
};
use crate::{Board, Rotation, Shape, Span};

/// Why a [`RuleSpec`] cannot be played by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The field is too narrow or too wide.
    #[error("the width must be 4 to 16")]
    Width,
    /// The field is too low or too high.
    #[error("the height must be 4 to 40")]
    Height,
    /// There are too many previews.
    #[error("there can be 0 to 6 previews")]
    Previews,
    /// There are too many random colours.
    #[error("there can be 0 to 7 random colours")]
    RandomColours,
    /// The start column is outside the field.
    #[error("the start column must be less than the width")]
    StartColumn,
    /// A kick goes too far.
    #[error("a kick can move -7 to 7 cells each way")]
    Kick,
    /// Gravity would slow down instead of speeding up.
    #[error("gravity's floor must not be longer than its start")]
    GravityFloor,
    /// Gravity's decay is out of range.
    #[error("gravity must decay over 1 to 1000 points")]
    GravityPoints,
    /// The lock delay is too short.
    #[error("the lock delay must be at least 1 ms")]
    LockDelay,
    /// The soft-drop factor is zero.
    #[error("soft drop must be at least 1 times gravity")]
    SoftDrop,
    /// The first level is out of range.
    #[error("the first level must be 0 or 1")]
    FirstLevel,
    /// The level would rise after nothing.
    #[error("a level must take at least 1 line or piece")]
    LevelUp,
    /// One lock could earn too many points: see [`Scoring`].
    #[error(
        "one lock can earn at most 65535 points before the multiplier, counting its bonuses and a \
         combo of 255"
    )]
    Points,
    /// The piece with this name has no cells, or some outside its box.
    #[error("piece {0} needs at least one cell, all within a box of 1 to 5")]
    PieceBox(char),
    /// A piece's name is not a capital or a digit, or is taken.
    #[error("the piece name {0:?} must be one of A-Z or 0-9, and used only once")]
    PieceName(char),
    /// The piece with this name is larger than the field.
    #[error("piece {0} cannot start: it is wider or higher than the field")]
    CannotStart(char),
    /// The levels of [`Gravity::Steps`] are out of order, or leave the first level without a time.
    #[error("gravity's steps must start at the first level, and their levels must rise")]
    GravitySteps,
    /// There are too few levels for [`LevelUp::Sections`].
    #[error("the last level must be at least 2")]
    LastLevel,
    /// A step of the attack is 0.
    #[error("each step of back-to-back, or of the combo's floor, must be at least 1")]
    AttackSteps,
    /// No garbage could ever rise.
    #[error("at least 1 row of garbage must be able to rise at once")]
    GarbageAtOnce,
}

pub(super) const fn check(spec: &RuleSpec) -> Result<(), RulesError> {
    let error = if spec.width < Board::MIN_WIDTH || spec.width > Board::MAX_WIDTH {
        RulesError::Width
    } else if spec.height < 4 || spec.height > Board::MAX_HEIGHT {
        RulesError::Height
    } else if spec.previews as usize > MAX_PREVIEWS {
        RulesError::Previews
    } else if spec.random_colours > 7 {
        RulesError::RandomColours
    } else if matches!(spec.start.column, StartColumn::At(x) if x >= spec.width) {
        RulesError::StartColumn
    } else if !within_reach(&spec.kicks) || !within_reach(&spec.long_kicks) {
        RulesError::Kick
    } else if matches!(
        spec.gravity,
        Gravity::Linear { start, floor, .. } | Gravity::Decay { start, floor, .. } if floor.0 > start.0
    ) {
        RulesError::GravityFloor
    } else if matches!(spec.gravity, Gravity::Decay { points: 0 | 1001.., .. }) {
        RulesError::GravityPoints
    } else if matches!(spec.locking, Locking::Delay { delay, .. } if delay.0 < Span::from_millis(1).0)
    {
        RulesError::LockDelay
    } else if matches!(spec.handling.soft_drop_speed, SoftDropSpeed::Factor(0)) {
        RulesError::SoftDrop
    } else if spec.levels.first > 1 {
        RulesError::FirstLevel
    } else if matches!(spec.levels.up, LevelUp::Lines(0) | LevelUp::Pieces(0)) {
        RulesError::LevelUp
    } else if matches!(spec.levels.up, LevelUp::Sections { last: 0 | 1 }) {
        RulesError::LastLevel
    } else if matches!(&spec.gravity, Gravity::Steps(steps) if !steps_rise(steps.as_slice(), spec.levels.first))
    {
        RulesError::GravitySteps
    } else if matches!(&spec.garbage, Some(attack) if has_zero(&attack.back_to_back_steps) || has_zero(&attack.combo_floor_steps))
    {
        RulesError::AttackSteps
    } else if matches!(spec.garbage, Some(Attack { most_at_once: Some(0), .. })) {
        RulesError::GarbageAtOnce
    } else if !points_fit(&spec.scoring) {
        RulesError::Points
    } else {
        return check_pieces(spec);
    };
    Err(error)
}

const fn steps_rise(mut steps: &[(u16, Span)], first_level: u8) -> bool {
    let starts_in_time = steps[0].0 <= first_level as u16;
    while let [(level, _), later @ ..] = steps
        && let [(next, _), ..] = later
        && *level < *next
    {
        steps = later;
    }
    starts_in_time && steps.len() == 1
}

const fn has_zero(steps: &Option<List<u8, 8>>) -> bool {
    let Some(steps) = steps else { return false };
    let mut steps = steps.as_slice();
    while let [1..=u8::MAX, later @ ..] = steps {
        steps = later;
    }
    !steps.is_empty()
}

const fn within_reach(kicks: &Kicks) -> bool {
    let mut lists = kicks.lists();
    while let [list, later_lists @ ..] = lists {
        let mut offsets = list.as_slice();
        while let [offset, later @ ..] = offsets {
            if !matches!(offset, (-7..=7, -7..=7)) {
                return false;
            }
            offsets = later;
        }
        lists = later_lists;
    }
    true
}

/// Whether a lock can add up its points in 16 bits, which spares an AVR a 64-bit multiplication.
const fn points_fit(scoring: &Scoring) -> bool {
    let table = &scoring.clears;
    clears_fit(scoring, &table.plain, 4)
        && (!scoring.t_spins
            || clears_fit(scoring, &table.mini, 1) && clears_fit(scoring, &table.spin, 1))
}

/// The same for one row of the table, in which a clear can be back-to-back from `difficult` lines.
const fn clears_fit(scoring: &Scoring, by_lines: &[u16], difficult: usize) -> bool {
    let mut lines = 1;
    while lines < by_lines.len() {
        let points = by_lines[lines] as u32 + u8::MAX as u32 * scoring.combo as u32;
        let alone = scoring.perfect_clear[lines] as u32;
        let chained = by_lines[lines] as u32 / 2
            + if lines >= 4 { scoring.perfect_clear_back_to_back as u32 } else { alone };
        let can_chain = scoring.back_to_back && lines >= difficult;
        if points + alone > u16::MAX as u32 || can_chain && points + chained > u16::MAX as u32 {
            return false;
        }
        lines += 1;
    }
    true
}

const fn check_pieces(spec: &RuleSpec) -> Result<(), RulesError> {
    let mut names = 0u128;
    let mut pieces = spec.pieces.as_slice();
    while let [piece, later @ ..] = pieces {
        if !matches!(piece.name, 'A'..='Z' | '0'..='9') || names >> piece.name as u8 & 1 != 0 {
            return Err(RulesError::PieceName(piece.name));
        }
        names |= 1 << piece.name as u8;
        let extent = piece.shape.extent();
        if extent == 0 || extent > piece.box_size || piece.box_size > Shape::SIZE {
            return Err(RulesError::PieceBox(piece.name));
        }
        let starts_turned = spec.start.random_rotation;
        if !can_start(spec, piece, Rotation::Up)
            || starts_turned && !can_start(spec, piece, Rotation::Right)
        {
            return Err(RulesError::CannotStart(piece.name));
        }
        pieces = later;
    }
    Ok(())
}

const fn can_start(spec: &RuleSpec, piece: &PieceSpec, rotation: Rotation) -> bool {
    let shape = piece.oriented(spec.turning, rotation).cropped();
    let rows = match spec.start.row {
        StartRow::Above => spec.total_height(),
        StartRow::Inside => spec.height,
    };
    shape.width() <= spec.width && shape.height() <= rows
}
