//! Chooses among the ways to arrange a match's fields, by the room that each takes.
//!
//! Lengths here are in units. A unit is a cell of the usual field, when it is a large one.

use macroquad::math::{Vec2, vec2};

pub(super) const PANEL_HEIGHT: f32 = 20.0;
pub(super) const MARGIN: f32 = 0.4;
pub(super) const GAP: f32 = 0.65;
/// The widths of a column beside a field, of one with a large clock, and of a narrow one.
pub(super) const COLUMN: f32 = 5.0;
pub(super) const CLOCK_COLUMN: f32 = 7.0;
const NARROW_COLUMN: f32 = 3.0;
/// The room left of a bare field for its meter, over it for its name, and under it for its wins.
pub(super) const METER: f32 = 0.6;
pub(super) const NAME: f32 = 1.0;
pub(in crate::screen) const WINS: f32 = 0.8;
/// The sizes that a rival's cells may have, and the one at which a rival can have panels too.
const RIVAL_SCALES: [f32; 7] = [0.6, 0.5, 0.42, 0.35, 0.28, 0.22, 0.17];
const PANELLED_SCALE: f32 = 0.72;

/// What is to be placed.
#[derive(Clone, Copy)]
pub(super) struct Fields {
    pub(super) cells: Vec2,
    pub(super) rows: u8,
    pub(super) has_clock: bool,
    pub(super) large: usize,
    pub(super) small: usize,
}

/// One way to place it.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) is_narrow: bool,
    pub(super) rivals: Rivals,
    /// A rival's cell, in large ones.
    pub(super) scale: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rivals {
    /// Bare, so many to a row, on the right or along the top.
    Right(usize),
    Top(usize),
    /// One on the right, with panels of its own.
    Panelled,
    /// One at the foot of the narrow column.
    Tucked,
}

impl Fields {
    /// The best plan for so many pixels, and the pixels in its unit.
    pub(super) fn best_plan(self, room: Vec2) -> (Plan, f32) {
        let unit_for = |plan: Plan| (room / self.size(plan)).min_element();
        // The player's own cells count for most. Figures beside a field are worth a fifth of them,
        // but for an upright window, in which they would be too small to read.
        let merit = |plan: &Plan| {
            let beside = if !plan.is_narrow && room.x > room.y { 1.2 } else { 1.0 };
            let panels = if plan.rivals == Rivals::Panelled { 1.1 } else { 1.0 };
            unit_for(*plan) * plan.scale.powf(0.2) * beside * panels
        };
        let plans = self.plans().into_iter().rev();
        let plan =
            plans.max_by(|a, b| merit(a).total_cmp(&merit(b))).expect("there is always a plan");
        (plan, self.whole_cells(unit_for(plan)))
    }

    /// The largest unit up to this one that makes a cell a whole number of pixels.
    pub(super) fn whole_cells(self, unit: f32) -> f32 {
        (unit * self.cell()).floor().max(1.0) / self.cell()
    }

    fn plans(self) -> Vec<Plan> {
        let mut ways = vec![];
        match self.small {
            0 => ways.push((Rivals::Right(1), 1.0)),
            1 => ways.push((Rivals::Panelled, PANELLED_SCALE)),
            _ => {}
        }
        for across in (1..=self.small).map(|rows| self.small.div_ceil(rows)) {
            let grids = [Rivals::Right(across), Rivals::Top(across)];
            ways.extend(grids.into_iter().flat_map(|grid| RIVAL_SCALES.map(|scale| (grid, scale))));
        }
        let both =
            |(rivals, scale)| [false, true].map(|is_narrow| Plan { is_narrow, rivals, scale });
        let mut plans = Vec::from_iter(ways.into_iter().flat_map(both));
        if (self.large, self.small) == (1, 1) {
            let scale = (NARROW_COLUMN - METER / 2.0) / (self.cells.x * self.cell());
            plans.push(Plan { is_narrow: true, rivals: Rivals::Tucked, scale: scale.min(0.3) });
        }
        plans
    }

    /// A large field's cell.
    pub(super) fn cell(self) -> f32 {
        (PANEL_HEIGHT / self.cells.y).min(1.4)
    }

    pub(super) fn headroom(self) -> f32 {
        ((f32::from(self.rows) - self.cells.y) * self.cell()).max(2.0)
    }

    /// The widths of the columns left and right of a field.
    pub(super) const fn columns(self, is_narrow: bool) -> (f32, f32) {
        match (is_narrow, self.has_clock) {
            (true, _) => (0.0, NARROW_COLUMN),
            (false, true) => (CLOCK_COLUMN, COLUMN),
            (false, false) => (COLUMN, COLUMN),
        }
    }

    pub(super) const fn strip(self, is_narrow: bool) -> f32 {
        if is_narrow { 2.0 } else { 0.0 }
    }

    pub(super) fn side_size(self, is_narrow: bool) -> Vec2 {
        let (left, right) = self.columns(is_narrow);
        let width = left + GAP + self.cells.x * self.cell() + GAP + right;
        vec2(width, self.strip(is_narrow) + self.headroom() + PANEL_HEIGHT) + 2.0 * MARGIN
    }

    pub(super) fn card_size(self, plan: Plan) -> Vec2 {
        match plan.rivals {
            Rivals::Panelled => self.side_size(false) * plan.scale,
            _ => self.cells * self.cell() * plan.scale + vec2(METER + MARGIN / 2.0, NAME + WINS),
        }
    }

    pub(super) fn grid_size(self, plan: Plan) -> Vec2 {
        match plan.rivals {
            Rivals::Right(across) | Rivals::Top(across) => {
                self.card_size(plan)
                    * vec2(across.min(self.small) as f32, self.small.div_ceil(across) as f32)
            }
            Rivals::Panelled => self.card_size(plan),
            Rivals::Tucked => Vec2::ZERO,
        }
    }

    fn size(self, plan: Plan) -> Vec2 {
        let (large, grid) =
            (self.side_size(plan.is_narrow) * vec2(self.large as f32, 1.0), self.grid_size(plan));
        match plan.rivals {
            Rivals::Top(_) => vec2(large.x.max(grid.x), large.y + grid.y),
            _ => vec2(large.x + grid.x, large.y.max(grid.y)),
        }
    }
}
