//! Works out which placements of a T are spins, once the flood has found them. The rule is
//! the core's, applied to a row of places on sixteen boards at a time.

use tetris_core::Piece;
use tetris_core::spin::{Corners, FULL_SPIN_KICK};

use super::maps::{BLANK, Map, Maps, blocked_at};
use super::moves::Moves;
use super::plan::Plan;
use crate::lanes::{Kernel, Lanes};

/// For each rotation, the placements that can be reached as no spin, as a mini and as a full one.
#[derive(Clone, Debug)]
pub(super) struct SpinMaps([[Map; 3]; 4]);

impl Default for SpinMaps {
    fn default() -> Self {
        Self([[BLANK; 3]; 4])
    }
}

impl SpinMaps {
    /// A bit for each kind of spin.
    #[inline]
    pub(super) fn of(&self, piece: &Piece, board: usize) -> u8 {
        let bit = |map: &Map| (map[usize::from(piece.y())].0[board] >> piece.x()) as u8 & 1;
        let [none, mini, full] = self.0[piece.rotation() as usize].each_ref().map(bit);
        none | mini << 1 | full << 2
    }
}

pub(super) struct Spins<'a> {
    pub(super) plan: &'a Plan,
    pub(super) maps: &'a Maps,
    pub(super) spin_maps: &'a mut SpinMaps,
}

impl Kernel for Spins<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { plan, maps, spin_maps } = self;
        let moves = &plan.moves;
        for index in (0..4).filter(|&index| moves.ways[index].same_as == index) {
            let Some(Corners { ahead, behind }) = plan.corners[index] else { continue };
            let [none, mini, full] = &mut spin_maps.0[index];
            for y in maps.resting_rows.clone() {
                (none[y], mini[y], full[y]) =
                    (L::splat(0).row(), L::splat(0).row(), L::splat(0).row());
            }
            // Two orientations share their cells between rotations; four have one each.
            for twin in (0..4).filter(|&twin| moves.ways[twin].same_as == index) {
                for y in maps.resting_rows.clone() {
                    let resting =
                        L::load(&maps.resting[index][y]) & maps.layers.reached::<L>(twin, y);
                    let corners = Corners {
                        ahead: (
                            blocked::<L>(plan, maps, ahead.0, y),
                            blocked(plan, maps, ahead.1, y),
                        ),
                        behind: (
                            blocked(plan, maps, behind.0, y),
                            blocked(plan, maps, behind.1, y),
                        ),
                    };
                    let (three, ahead) = (corners.three(), corners.both_ahead());
                    if !(resting & three).any() {
                        none[y] = (L::load(&none[y]) | resting).row();
                        continue;
                    }
                    let (turned, by_fifth) = turns_into::<L>(moves, maps, twin, y);
                    let (beside, above) =
                        (maps.layers.reached::<L>(twin, y), (y + 1).min(maps.top));
                    let mut unturned =
                        beside.shl(1) | beside.shr(1) | maps.layers.reached(twin, above);
                    if maps.start_way == Some(twin) {
                        unturned = unturned | L::load(&maps.starts[y]);
                    }
                    none[y] = (L::load(&none[y]) | resting.without(three.without(unturned))).row();
                    mini[y] = (L::load(&mini[y]) | (resting & three & turned).without(ahead)).row();
                    full[y] = (L::load(&full[y])
                        | (resting & three & (by_fifth | (turned & ahead))))
                        .row();
                }
            }
        }
    }
}

/// The positions in row `y` from which the cell that lies `right` and `up` is blocked.
#[inline(always)]
fn blocked<L: Lanes>(plan: &Plan, maps: &Maps, (right, up): (i8, i8), y: usize) -> L {
    let row = y.wrapping_add_signed(up.into());
    if row >= plan.rows {
        return L::splat(u16::MAX);
    }
    blocked_at(L::load(&maps.boards[row.min(maps.top)]), plan.full_row, right)
}

/// The positions in row `y` of `way` that a turn tries: by any other kick, and by the fifth.
#[inline(always)]
fn turns_into<L: Lanes>(moves: &Moves, maps: &Maps, way: usize, y: usize) -> (L, L) {
    let mut found = [L::splat(0); 2];
    for entry in &moves.ways[way].entries {
        for kick in 0..entry.kicks.len() {
            let kind = usize::from(kick == usize::from(FULL_SPIN_KICK));
            found[kind] = found[kind] | maps.layers.tries(moves, way, entry, kick, y);
        }
    }
    (found[0], found[1])
}
