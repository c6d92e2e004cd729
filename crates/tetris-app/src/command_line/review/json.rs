//! A review as JSON.

use serde::Serialize;
use tetris_bot::review::{self, Remark};
use tetris_core::{Choice, Rotation, Rules, Spin};

#[derive(Serialize)]
pub(crate) struct Review {
    accuracy: f32,
    review: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    round: u16,
    piece: u32,
    time_ms: u32,
    played: Move,
    better: Option<Move>,
    loss: f32,
    severity: &'static str,
    missed_spin: Option<Move>,
    missed_perfect_clear: Option<Vec<Move>>,
    presses: u32,
    fewest_presses: Option<Vec<String>>,
    finesse_fault: bool,
}

/// In the words of a replay's `place`.
#[derive(Serialize)]
pub(super) struct Move {
    pub(super) piece: char,
    pub(super) way: &'static str,
    pub(super) x: u8,
    pub(super) y: u8,
    pub(super) spin: Option<&'static str>,
    pub(super) hold: bool,
}

impl Review {
    pub(super) fn new<R, C>(review: &review::Review<R, C>, rules: &Rules) -> Self {
        let entries = review.remarks().iter().map(|remark| Entry::new(remark, rules));
        Self { accuracy: to_hundredths(review.accuracy()), review: entries.collect() }
    }
}

impl Entry {
    fn new(remark: &Remark, rules: &Rules) -> Self {
        let as_move = |&choice: &Choice| Move::new(choice, rules);
        let (clear, fewest) =
            (remark.missed_perfect_clear.as_ref(), remark.finesse.fewest.as_ref());
        Self {
            round: remark.round,
            piece: remark.piece,
            time_ms: remark.time.0,
            played: as_move(&remark.played),
            better: remark.better.as_ref().map(as_move),
            loss: to_hundredths(remark.loss),
            severity: remark.severity().name(),
            missed_spin: remark.missed_spin.as_ref().map(as_move),
            missed_perfect_clear: clear.map(|choices| choices.iter().map(as_move).collect()),
            presses: remark.finesse.presses,
            fewest_presses: fewest.map(|presses| presses.iter().map(ToString::to_string).collect()),
            finesse_fault: remark.finesse.is_fault(),
        }
    }
}

impl Move {
    pub(super) fn new(Choice { piece, spin, hold, .. }: Choice, rules: &Rules) -> Self {
        let way = match piece.rotation() {
            Rotation::Up => "up",
            Rotation::Right => "right",
            Rotation::Down => "down",
            Rotation::Left => "left",
        };
        let spin = match spin {
            Spin::None => None,
            Spin::Mini => Some("mini"),
            Spin::Full => Some("spin"),
        };
        let letter = rules.name_of(piece.kind()).unwrap_or('?');
        Self { piece: letter, way, x: piece.x(), y: piece.y(), spin, hold }
    }
}

fn to_hundredths(number: f32) -> f32 {
    (100.0 * number).round() / 100.0
}
