//! The number by which a saved game knows its rules.
//!
//! Stored games depend on every bit of it. A setting that is added later goes at the end, and is
//! left out while it has the value that the rules before it behaved as. Handling is left out too,
//! since it is the player's.

use super::{
    Attack, Gravity, Kicks, LevelUp, List, Locking, PieceSpec, RuleSpec, Scoring, StartColumn,
};
use crate::fnv::Fnv;

/// Hashes each number as four bytes.
macro_rules! numbers {
    ($hash:expr; $($number:expr),+) => {{ $($hash.word(($number as u32).to_le_bytes());)+ }};
}

/// Hashes the length of a slice, and then runs `$body` for each `$item`.
macro_rules! each {
    ($hash:expr; $item:pat in $slice:expr => $body:expr) => {{
        let mut items: &[_] = $slice;
        numbers!($hash; items.len());
        while let [$item, rest @ ..] = items {
            $body;
            items = rest;
        }
    }};
}

pub(super) const fn fingerprint(spec: &RuleSpec) -> u32 {
    let mut hash = Fnv::START;
    numbers!(hash; spec.width, spec.height, spec.total_height(), spec.lock_out);
    each!(hash; piece in spec.pieces.as_slice() => hash.piece(piece));
    numbers!(hash; spec.randomizer, spec.random_colours, spec.previews, spec.hold, spec.hard_drop);
    match spec.start.column {
        StartColumn::CentreLeft => numbers!(hash; 0),
        StartColumn::CentreRight => numbers!(hash; 1),
        StartColumn::Middle => numbers!(hash; 2),
        StartColumn::At(x) => numbers!(hash; 3, x),
        StartColumn::Random => numbers!(hash; 4),
    }
    let start = spec.start;
    numbers!(hash; start.row, start.lift, start.lift_after_clear, start.random_rotation);
    numbers!(hash; spec.turning, spec.half_turn, spec.middle_stops_kicks);
    hash.kicks(&spec.kicks);
    hash.kicks(&spec.long_kicks);
    hash.gravity(&spec.gravity);
    match spec.locking {
        Locking::Immediate => numbers!(hash; 0),
        Locking::SecondStep => numbers!(hash; 1),
        Locking::Delay { delay, resets } => numbers!(hash; 2, delay.0, resets),
    }
    let (delays, levels) = (spec.delays, spec.levels);
    numbers!(hash; spec.soft_drop_locks, delays.entry.0, delays.entry_step.0, delays.clear.0);
    numbers!(hash; levels.first, levels.late_first_rise);
    match levels.up {
        LevelUp::Never => numbers!(hash; 0),
        LevelUp::Lines(lines) => numbers!(hash; 1, lines),
        LevelUp::Pieces(pieces) => numbers!(hash; 2, pieces),
        LevelUp::Sections { last } => numbers!(hash; 3, last),
    }
    hash.scoring(&spec.scoring);
    numbers!(hash; spec.garbage.is_some());
    if let Some(attack) = &spec.garbage {
        hash.attack(attack);
    }
    hash.0
}

impl Fnv {
    const fn piece(&mut self, piece: &PieceSpec) {
        self.bytes(&piece.shape.rows);
        numbers!(self; piece.name, piece.box_size, piece.orientations, piece.kicks);
    }

    const fn kicks(&mut self, kicks: &Kicks) {
        each!(self; list in kicks.lists() => {
            each!(self; (right, up) in list.as_slice() => self.bytes(&[*right as u8, *up as u8]));
        });
    }

    const fn gravity(&mut self, gravity: &Gravity) {
        match *gravity {
            Gravity::Table(ref table) => {
                numbers!(self; 0);
                each!(self; span in table.as_slice() => numbers!(self; span.0));
            }
            Gravity::Linear { start, step, floor } => numbers!(self; 1, start.0, step.0, floor.0),
            Gravity::Decay { start, floor, points } => numbers!(self; 2, start.0, floor.0, points),
            Gravity::Steps(ref steps) => {
                numbers!(self; 3);
                each!(self; (level, span) in steps.as_slice() => numbers!(self; *level, span.0));
            }
            Gravity::Rising { start, after, growth } => numbers!(self; 4, start.0, after, growth),
        }
    }

    const fn scoring(&mut self, scoring: &Scoring) {
        let table = &scoring.clears;
        let lists: [&[u16]; 4] = [&table.plain, &table.mini, &table.spin, &scoring.perfect_clear];
        each!(self; list in &lists => each!(self; points in list => numbers!(self; *points)));
        numbers!(self; scoring.t_spins, scoring.half_turn_upgrades, scoring.back_to_back);
        numbers!(self; scoring.combo, scoring.perfect_clear_back_to_back, scoring.multiplier);
        numbers!(self; scoring.soft_drop, scoring.hard_drop);
    }

    const fn attack(&mut self, attack: &Attack) {
        let table = &attack.clears;
        let (bonuses, floors) =
            (steps(&attack.back_to_back_steps), steps(&attack.combo_floor_steps));
        let lists: [&[u8]; 6] =
            [&table.plain, &table.mini, &table.spin, attack.combo.as_slice(), bonuses, floors];
        each!(self; list in &lists => each!(self; rows in list => self.byte(*rows)));
        let most_at_once = if let Some(rows) = attack.most_at_once { rows } else { 0 };
        numbers!(self; attack.back_to_back, attack.combo_quarters, attack.perfect_clear);
        numbers!(self; attack.perfect_clear_adds, attack.delay.0, most_at_once);
    }
}

const fn steps(steps: &Option<List<u8, 8>>) -> &[u8] {
    if let Some(steps) = steps { steps.as_slice() } else { &[] }
}
