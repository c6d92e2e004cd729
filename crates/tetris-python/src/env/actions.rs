//! Which action plays each of a turn's choices.
//!
//! The first actions mean the same in every turn: `(4 * hold + rotation) * width + x` is the highest
//! place at which the piece rests in that column and rotation, without a spin if it can. The other
//! choices, which are the tucks and spins, take the actions after those, one after another.

use std::hint::select_unpredictable;

use tetris_core::{Board, Choice, Piece, Rotation, Rules, Spin};

use super::play::Untimed;
use super::prefetch::prefetch;

const MOST_DROPS: usize = 8 * Board::MAX_WIDTH as usize;

/// How many actions have a fixed meaning.
pub fn drop_actions(rules: &Rules) -> u16 {
    u16::from(rules.spec().width) * if rules.spec().hold { 8 } else { 4 }
}

/// What each action plays in this turn.
#[derive(Clone)]
pub struct Offer(Box<[Packed]>);

/// A choice without its kind of piece, so that many games' offers stay in the cache. 0 is none.
#[derive(Clone, Copy)]
struct Packed(u16);

impl Packed {
    #[inline(always)]
    fn new(Choice { piece, spin, hold, .. }: &Choice) -> Self {
        let place = u16::from(piece.y()) << 9 | u16::from(piece.x()) << 3;
        Self(place | (3 - *spin as u16) << 7 | (piece.rotation() as u16) << 1 | u16::from(*hold))
    }

    fn unpack(self, game: &Untimed) -> Option<Choice> {
        let field = |from: u8, bits: u8| (self.0 >> from & ((1 << bits) - 1)) as u8;
        let spin = [None, Some(Spin::Full), Some(Spin::Mini), Some(Spin::None)];
        let (spin, hold) = (spin[usize::from(field(7, 2))]?, field(0, 1) == 1);
        let kind = if hold { game.piece_after_hold() } else { game.piece() }?.kind();
        let piece = Piece::new(game.rules(), kind, Rotation::ALL[usize::from(field(1, 2))])?;
        Some(Choice::new(piece.at(field(3, 4), field(9, 6)), spin, hold))
    }

    /// The same for choices that compete for a drop's action. Of those, the greatest wins.
    #[inline(always)]
    const fn column(self) -> usize {
        self.0 as usize % MOST_DROPS
    }
}

impl Offer {
    pub fn new(actions: u16) -> Self {
        Self(vec![Packed(0); actions.into()].into())
    }

    #[inline]
    pub fn prefetch(&self) {
        prefetch(&*self.0);
    }

    /// What `action`, which is in the action space, plays in the game whose offer this is.
    #[inline]
    pub fn get(&self, action: u16, game: &Untimed) -> Option<Choice> {
        self.0[usize::from(action)].unpack(game)
    }

    /// For each action, whether it plays anything.
    #[inline]
    pub fn legal(&self) -> impl Iterator<Item = bool> {
        self.0.iter().map(|packed| packed.0 != 0)
    }

    /// Offers `choices`, and passes each to `visit` with its action. Returns how many had no room.
    #[inline(always)]
    pub fn fill(
        &mut self,
        rules: &Rules,
        choices: &[Choice],
        mut visit: impl FnMut(usize, &Choice),
    ) -> usize {
        let mut highest = [0; MOST_DROPS];
        for packed in choices.iter().map(Packed::new) {
            highest[packed.column()] = packed.0.max(highest[packed.column()]);
        }
        self.0.fill(Packed(0));
        let (width, mut extra) = (usize::from(rules.spec().width), drop_actions(rules).into());
        for choice @ Choice { piece, hold, .. } in choices {
            let packed = Packed::new(choice);
            let way = 4 * usize::from(*hold) + piece.rotation() as usize;
            let is_drop = highest[packed.column()] == packed.0;
            let action = select_unpredictable(is_drop, way * width + usize::from(piece.x()), extra);
            extra += usize::from(!is_drop);
            if let Some(slot) = self.0.get_mut(action) {
                *slot = packed;
                visit(action, choice);
            }
        }
        extra.saturating_sub(self.0.len())
    }
}
