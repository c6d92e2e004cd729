//! Where each player's field and panels go, in a window of any shape.

mod plan;

use macroquad::math::{Rect, Vec2, vec2};
use tetris_app::view::{Figure, MatchView};

pub(super) use self::plan::WINS;
use self::plan::{
    CLOCK_COLUMN, COLUMN, Fields, GAP, MARGIN, METER, NAME, PANEL_HEIGHT, Plan, Rivals,
};

/// The most rows to show above the field, where pieces start.
const HEADROOM: u8 = 2;

/// One player's part of the match, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// What its text and panels are sized by.
    pub(super) unit: f32,
    /// A whole number.
    pub(super) cell: f32,
    pub(super) field: Rect,
    /// The rows that are drawn, those above the field included.
    pub(super) rows: u8,
    pub(super) panels: Panels,
}

#[derive(Clone, Copy)]
pub(super) enum Panels {
    /// The hold and the figures on the left, and the previews on the right.
    Beside { left: Rect, right: Rect },
    /// The figures in a strip along the top. The hold then joins the previews on the right.
    Above { strip: Rect, right: Rect },
    /// Only a name over the field, and under it the wins and any figures that fit.
    Bare { over: Rect, under: Rect },
}

impl Place {
    /// The cell in this column and row, counting from the bottom left.
    pub(super) fn cell_at(&self, x: u8, y: u8) -> Rect {
        let top = self.field.bottom() - (f32::from(y) + 1.0) * self.cell;
        Rect::new(self.field.x + f32::from(x) * self.cell, top, self.cell, self.cell)
    }
}

/// A place for each side, within `area`.
pub(super) fn places(play: &MatchView, area: Rect) -> Vec<Place> {
    let spec = play.sides[0].game.rules().spec();
    let large = play.sides.iter().filter(|side| side.is_large).count();
    let fields = Fields {
        cells: vec2(spec.width.into(), spec.height.into()),
        rows: spec.total_height().min(spec.height + HEADROOM),
        has_clock: play.sides[0].headline == Some(Figure::Time),
        large,
        small: play.sides.len() - large,
    };
    let mut places = fields.arrange(area);
    let (mut small, mut large) = (places.split_off(large).into_iter(), places.into_iter());
    play.sides
        .iter()
        .filter_map(|side| if side.is_large { large.next() } else { small.next() })
        .collect()
}

impl Fields {
    /// The large places, and then the small ones.
    fn arrange(self, area: Rect) -> Vec<Place> {
        let (plan, unit) = self.best_plan(area.size());
        let (side, grid) = (self.side_size(plan.is_narrow) * unit, self.grid_size(plan) * unit);
        let is_on_top = matches!(plan.rivals, Rivals::Top(_));
        let (beside, above) = if is_on_top { (0.0, grid.y) } else { (grid.x, 0.0) };
        let spare = area.w - self.large as f32 * side.x - beside;
        let between = (spare / (self.large + 1 + usize::from(beside > 0.0)) as f32).min(2.0 * unit);
        let gaps = (self.large + usize::from(beside > 0.0) - 1) as f32;
        let mut x = area.x + (spare - gaps * between) / 2.0;
        if self.has_clock && !plan.is_narrow {
            // The field stays in the middle if it can.
            x = (x - (CLOCK_COLUMN - COLUMN) / 2.0 * unit).max(area.x);
        }
        let y = area.center().y + (above - side.y) / 2.0;
        let corner = |index: usize| vec2(x + index as f32 * (side.x + between), y);
        let mut places = Vec::from_iter(
            (0..self.large).map(|index| self.panelled(corner(index), unit, plan.is_narrow)),
        );

        // With nothing beside it, a strip may be wider than its field.
        if let [Place { panels: Panels::Above { strip, .. }, .. }] = &mut places[..]
            && beside == 0.0
        {
            let w = (area.w - 2.0 * MARGIN * unit).min(1.4 * strip.w);
            *strip = Rect { x: strip.center().x - w / 2.0, w, ..*strip };
        }
        let next = corner(self.large);
        let rivals =
            self.rivals(plan, unit, Rect::new(next.x, next.y, 0.0, side.y), &mut places[0], area);
        places.extend(rivals);
        places
    }

    /// The small places. `edge` is the line right of the large ones, and `own` the first of those,
    /// which may give up some of its room.
    fn rivals(self, plan: Plan, unit: f32, edge: Rect, own: &mut Place, area: Rect) -> Vec<Place> {
        let (card, grid) = (self.card_size(plan) * unit, self.grid_size(plan) * unit);
        let (origin, across, spare) = match (plan.rivals, &mut own.panels) {
            (Rivals::Right(across), _) => {
                // One row of rivals starts level with the large field, and has its figures under it.
                let top = own.field.y - NAME * unit;
                match edge.bottom() - top - grid.y {
                    spare @ 0.0.. if self.small <= across => (vec2(edge.x, top), across, spare),
                    _ => (vec2(edge.x, area.center().y - grid.y / 2.0), across, 0.0),
                }
            }
            (Rivals::Top(across), _) => {
                (vec2(area.center().x - grid.x / 2.0, edge.y - grid.y), across, 0.0)
            }
            (Rivals::Tucked, Panels::Above { right, .. }) => {
                right.h -= card.y;
                (vec2(right.x - METER * unit / 2.0, right.bottom() + MARGIN * unit), 1, 0.0)
            }
            _ => {
                let unit = self.whole_cells(plan.scale * unit);
                let top = edge.center().y - self.side_size(false).y * unit / 2.0;
                return vec![self.panelled(vec2(edge.x, top), unit, false)];
            }
        };
        let corner = |index| origin + card * vec2((index % across) as f32, (index / across) as f32);
        (0..self.small).map(|index| self.bare(corner(index), unit, plan.scale, spare)).collect()
    }

    fn panelled(self, corner: Vec2, unit: f32, is_narrow: bool) -> Place {
        let ((left, right), strip) = (self.columns(is_narrow), self.strip(is_narrow));
        let (corner, cell) = (corner + MARGIN * unit, (self.cell() * unit).round());
        let start = (corner + vec2(left + GAP, strip + self.headroom()) * unit).round();
        let field = Rect::new(start.x, start.y, self.cells.x * cell, self.cells.y * cell);
        let column = |x: f32, width: f32| Rect::new(x, field.y, width * unit, PANEL_HEIGHT * unit);
        let right = column(field.right() + GAP * unit, right);
        let strip = Rect::new(corner.x, corner.y, right.right() - corner.x, strip * unit);
        let panels = match is_narrow {
            true => Panels::Above { strip, right },
            false => Panels::Beside { left: column(corner.x, left), right },
        };
        Place { unit, cell, field, rows: self.rows, panels }
    }

    /// `spare` is the pixels that are free under it.
    fn bare(self, corner: Vec2, unit: f32, scale: f32, spare: f32) -> Place {
        let room = self.cells * self.cell() * scale * unit;
        let cell = (room.x / self.cells.x).floor().max(1.0);
        let size = self.cells * cell;
        let start = (corner + vec2(METER, NAME) * unit + vec2(room.x - size.x, 0.0) / 2.0).round();
        let field = Rect::new(start.x, start.y, size.x, size.y);
        let left = corner.x + (METER - MARGIN / 2.0) * unit;
        let over = Rect::new(left, corner.y, room.x + MARGIN * unit, NAME * unit - 1.0);
        let under = Rect { y: field.bottom(), h: WINS * unit + spare - 1.0, ..over };
        Place { unit, cell, field, rows: self.cells.y as u8, panels: Panels::Bare { over, under } }
    }
}

#[cfg(test)]
mod tests {
    use super::super::theme::grown;
    use super::*;

    fn fields(wide: u8, high: u8, large: usize, small: usize) -> Fields {
        let cells = vec2(wide.into(), high.into());
        Fields { cells, rows: (high + 2).min(40), has_clock: large + small == 1, large, small }
    }

    #[test]
    fn one_to_eight_fields_of_any_size_fit_any_window_without_overlapping() {
        let windows = [(400, 300), (390, 500), (844, 390), (1280, 720), (3840, 2160), (400, 2000)];
        let sizes =
            [4u8, 10, 16].into_iter().flat_map(|wide| [4u8, 14, 20, 40].map(|high| (wide, high)));
        let counts = (0..8).map(|small| (1, small)).chain([(2, 0), (2, 1), (2, 6)]);
        for ((wide, high), (large, small)) in
            sizes.flat_map(|size| counts.clone().map(move |count| (size, count)))
        {
            for area in windows.map(|(w, h)| Rect::new(0.0, 0.0, w as f32, h as f32)) {
                let places = fields(wide, high, large, small).arrange(area);
                assert_eq!(places.len(), large + small);
                let parts = Vec::from_iter(places.iter().flat_map(|place| {
                    let (Panels::Beside { left: one, right: other }
                    | Panels::Above { strip: one, right: other }
                    | Panels::Bare { over: one, under: other }) = place.panels;
                    [place.field.combine_with(place.cell_at(0, place.rows - 1)), one, other]
                }));
                let case = format!("{large} and {small} of {wide}x{high} in {area:?}");
                for (index, part) in parts.iter().enumerate() {
                    let inner = grown(*part, -0.6);
                    assert_eq!(area.combine_with(inner), area, "{case}: {part:?}");
                    assert!(
                        !parts[..index].iter().any(|other| other.overlaps(&inner)),
                        "{case}: {part:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn on_a_phone_the_own_field_stays_large_among_any_number_of_rivals() {
        // What the touch buttons leave of 390x664 and of 390x844.
        for area in [500.0, 672.0].map(|h| Rect::new(0.0, 0.0, 390.0, h)) {
            let alone = fields(10, 20, 1, 0).arrange(area)[0].cell;
            assert!(fields(10, 20, 1, 1).arrange(area)[0].cell >= 0.95 * alone);
            for small in 2..8 {
                let places = fields(10, 20, 1, small).arrange(area);
                assert!(
                    places[0].cell >= 0.75 * alone && places[1].cell >= 3.0,
                    "{small} in {area:?}"
                );
            }
        }
    }
}
