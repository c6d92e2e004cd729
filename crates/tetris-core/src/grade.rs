//! The grades of [`Mode::Master`](crate::Mode::Master).

use core::fmt;

use crate::Millis;

/// The points that earn each grade from 9 to S9.
const POINTS: [u32; 18] = [
    0, 400, 800, 1_400, 2_000, 3_500, 5_500, 8_000, 12_000, 16_000, 22_000, 30_000, 40_000, 52_000,
    66_000, 82_000, 100_000, 120_000,
];

/// A rank in [`Mode::Master`](crate::Mode::Master). From the lowest, they print as 9 to 1, S1 to
/// S9, and GM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grade(u8);

impl Grade {
    const GM: Self = Self(POINTS.len() as u8);

    /// Every grade, the lowest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..=Self::GM.0).map(Self)
    }

    /// The score that earns the next grade. S9 has none, since points alone do not earn GM.
    pub fn next_points(self) -> Option<u32> {
        POINTS.get(usize::from(self.0) + 1).copied()
    }

    pub(crate) fn earned(score: u32, course: Course) -> Self {
        match course {
            Course::Passed(Course::CHECKPOINTS) => Self::GM,
            _ => Self(POINTS.partition_point(|&points| points <= score) as u8 - 1),
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: &str = "9 8 7 6 5 4 3 2 1 S1 S2 S3 S4 S5 S6 S7 S8 S9 GM";
        f.pad(NAMES.split(' ').nth(self.0.into()).unwrap_or_default())
    }
}

/// How far a game is on its way to GM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Course {
    /// So many checkpoints were reached with enough points, in time.
    Passed(u8),
    Missed,
}

impl Default for Course {
    fn default() -> Self {
        Self::Passed(0)
    }
}

impl Course {
    pub(crate) const CHECKPOINTS: u8 = 3;

    /// Judges each checkpoint that `level` has newly reached.
    pub(crate) fn follow(&mut self, level: u16, score: u32, time: Millis) {
        while let Self::Passed(passed) = *self {
            let (at_level, points, seconds) = match passed {
                0 => (300, 12_000, 4 * 60 + 15),
                1 => (500, 40_000, 7 * 60 + 30),
                2 => (999, 126_000, 13 * 60 + 30),
                _ => return,
            };
            if level < at_level {
                return;
            }
            let is_met = score >= points && time <= Millis(1000 * seconds);
            *self = if is_met { Self::Passed(passed + 1) } else { Self::Missed };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_gm(checkpoints: [(u16, u32, u32); 3]) -> bool {
        let mut course = Course::default();
        for (level, score, millis) in checkpoints {
            course.follow(level - 1, 0, Millis(u32::MAX));
            course.follow(level, score, Millis(millis));
        }
        Grade::earned(checkpoints[2].1, course) == Grade::GM
    }

    #[test]
    fn gm_needs_the_points_and_the_time_at_each_checkpoint() {
        let just = [(300, 12_000, 255_000), (500, 40_000, 450_000), (999, 126_000, 810_000)];
        assert!(is_gm(just));
        for at in 0..3 {
            let (mut poor, mut late) = (just, just);
            poor[at].1 -= 1;
            late[at].2 += 1;
            assert!(!is_gm(poor) && !is_gm(late));
        }
    }

    #[test]
    fn each_grade_starts_at_the_points_that_the_one_before_names() {
        for (grade, next) in Grade::all().zip(Grade::all().skip(1)).take(17) {
            let points = grade.next_points().unwrap();
            assert_eq!(Grade::earned(points - 1, Course::Missed), grade);
            assert_eq!(Grade::earned(points, Course::Missed), next);
        }
    }
}
