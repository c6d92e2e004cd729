//! How fast pieces fall.

use super::List;
use crate::extended::EXTENDED;
use crate::{Millis, Span};

/// How long a piece takes to fall one row. Zero is instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gravity {
    /// A time for each level from the first; the last entry holds from there on.
    Table(List<Span, 32>),
    /// `start`, less `step` for each level above the first, but never under `floor`.
    Linear {
        /// The time at the first level.
        start: Span,
        /// What each level takes off.
        step: Span,
        /// The shortest time.
        floor: Span,
    },
    /// `floor + (start - floor) * exp(-score / points)`.
    Decay {
        /// The time at no points.
        start: Span,
        /// The time that it tends to.
        floor: Span,
        /// The score at which 63% of the speed-up has happened, 1 to 1000.
        points: u16,
    },
    /// A time from each of these levels on. They must rise, from no higher than the first level.
    Steps(List<(u16, Span), 32>),
    /// `start`, until the clock speeds it up.
    Rising {
        /// The time at first.
        start: Span,
        /// For how many seconds that holds.
        after: u16,
        /// What each second after those adds, in thousandths of a row a second.
        growth: u16,
    },
}

/// All that gravity can depend on.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    /// Those above the first.
    pub(crate) levels: u16,
    pub(crate) score: u32,
    pub(crate) time: Millis,
}

/// [`Gravity`] made ready to evaluate: no list to copy, and no division left to do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Curve {
    Table {
        last: u8,
    },
    Linear {
        start: Span,
        step: Span,
        floor: Span,
        /// The most levels that can be gained without going under the floor.
        steps: u16,
    },
    Decay {
        floor: Span,
        range_ms: u16,
        /// What one point multiplies the range by, in 1/65536.
        ratio: u16,
    },
    Steps {
        last: u8,
    },
    Rising {
        start: Span,
        after: u16,
        growth: u16,
    },
}

impl Curve {
    pub(super) const fn new(gravity: &Gravity) -> Self {
        match *gravity {
            Gravity::Table(ref table) => Self::Table { last: table.as_slice().len() as u8 - 1 },
            Gravity::Linear { start, step, floor } => {
                let steps = match (start.0 - floor.0).checked_div(step.0) {
                    Some(steps) if steps < u16::MAX as u32 => steps as u16,
                    _ => u16::MAX,
                };
                Self::Linear { start, step, floor, steps }
            }
            Gravity::Decay { start, floor, points } => {
                // exp(-1/p) is very nearly 1 - 2/(2p + 1).
                let divisor = 2 * points as u32 + 1;
                let ratio = 0x1_0000 - (0x2_0000 + divisor / 2) / divisor;
                Self::Decay {
                    floor,
                    range_ms: ((start.0 - floor.0) >> 16) as u16,
                    ratio: ratio as u16,
                }
            }
            Gravity::Steps(ref steps) => Self::Steps { last: steps.as_slice().len() as u8 - 1 },
            Gravity::Rising { start, after, growth } => Self::Rising { start, after, growth },
        }
    }

    /// The time a row takes. `table` gives four bytes of the gravity section.
    #[inline(always)]
    pub(super) fn row_time(self, progress: Progress, table: impl Fn(u8) -> u32) -> Span {
        let Progress { levels, score, time } = progress;
        match self {
            Self::Table { last } => Span(table(levels.min(u16::from(last)) as u8)),
            Self::Linear { floor, steps, .. } if levels > steps => floor,
            Self::Linear { start, step, .. } => Span(start.0 - step.0 * u32::from(levels)),
            Self::Decay { floor, range_ms, ratio } => {
                let exponent = u16::try_from(score).unwrap_or(u16::MAX);
                Span(floor.0 + u32::from(range_ms) * u32::from(power(ratio, exponent)))
            }
            _ if !EXTENDED => Span::ZERO,
            Self::Steps { last } => {
                let step = (0..=last).rfind(|step| table(2 * step) <= levels.into());
                Span(table(2 * step.unwrap_or(0) + 1))
            }
            Self::Rising { start, after, growth } => sped_up(
                start,
                u64::from((time.0 / 1000).saturating_sub(after.into())) * u64::from(growth),
            ),
        }
    }
}

/// The time a row takes at so many thousandths of a row a second more than with `start`.
fn sped_up(start: Span, gain: u64) -> Span {
    /// The time of a row in 1/65536 ms, times the speed in millionths of a row a second.
    const PRODUCT: u64 = 65_536_000_000_000;
    match PRODUCT.checked_div(start.0.into()) {
        Some(speed) if gain > 0 => Span((PRODUCT / (speed + 1000 * gain)) as u32),
        _ => start,
    }
}

/// `base` to the power of `exponent`, by squaring, where 65536 stands for one.
fn power(mut base: u16, mut exponent: u16) -> u16 {
    let times = |a: u16, b: u16| ((u32::from(a) * u32::from(b) + 0x8000) >> 16) as u16;
    let mut result = u16::MAX;
    while exponent > 0 {
        if exponent & 1 != 0 {
            result = times(result, base);
        }
        base = times(base, base);
        exponent >>= 1;
    }
    result
}
