//! How a piece turns: within its box, and then by the first kick that fits.

use crate::rules::Tables;
use crate::{Board, Piece, Rotation, RuleSource, Turn, backend};

/// The result of a turn that found room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Turned {
    /// The piece after the turn.
    pub piece: Piece,
    /// Which entry of the kick table it took, from 0.
    pub kick: u8,
    /// Whether that kick was upwards.
    pub(crate) lifted: bool,
}

impl Piece {
    /// The piece after `turn`, moved by the first kick that fits on `board`. `None` if none does,
    /// or if the rules do not allow this turn.
    #[must_use]
    #[inline(always)]
    pub fn turned(&self, rules: &impl RuleSource, board: &Board, turn: Turn) -> Option<Turned> {
        let tables = Tables(rules);
        let kicks = tables.kicks(self.kind, self.rotation, turn)?;
        let in_place = self.turned_in_box(rules, self.rotation.turned(turn));
        let Self { x, y, .. } = in_place;
        backend::first(
            rule!(rules, index.kicks_a_turn) - 1,
            #[inline(always)]
            |kick| {
                if kick > 0 && self.is_stopped_in_the_middle(rules, board, turn) {
                    return None;
                }
                let (right, up) = tables.kick(kicks, kick);
                let piece = in_place.at(x.wrapping_add_signed(right), y.wrapping_add_signed(up));
                board.fits(&piece).then_some(Turned { piece, kick, lifted: up > 0 })
            },
        )
    }

    /// The piece after `turn`, if the rules allow it and it fits with no kick.
    pub(crate) fn turned_in_place(
        &self,
        rules: &impl RuleSource,
        board: &Board,
        turn: Turn,
    ) -> Option<Self> {
        Tables(rules).kicks(self.kind, self.rotation, turn)?;
        Some(self.turned_in_box(rules, self.rotation.turned(turn)))
            .filter(|piece| board.fits(piece))
    }

    /// Each turn, with its kick, that ends on this piece's cells from somewhere that fits.
    pub(crate) fn arrivals(
        &self,
        rules: &impl RuleSource,
        board: &Board,
    ) -> impl Iterator<Item = (Turn, u8)> {
        let pointing = move |rotation| Tables(rules).piece(self.kind, rotation).at(self.x, self.y);
        let ends = Rotation::ALL.into_iter().map(pointing).filter(|end| end.rows == self.rows);
        ends.flat_map(|end| Turn::ALL.map(|turn| (end, turn))).flat_map(move |(end, turn)| {
            let unturned = end.turned_in_box(rules, end.rotation.turned(turn.reversed()));
            let kicks = Tables(rules).kicks(self.kind, unturned.rotation, turn);
            (0..rule!(rules, index.kicks_a_turn)).filter_map(move |kick| {
                let (right, up) = Tables(rules).kick(kicks?, kick);
                let from = Some(unturned.moved(-right, -up)).filter(|from| board.fits(from))?;
                let turned = from.turned(rules, board, turn)?;
                (turned.kick == kick).then_some((turn, kick))
            })
        })
    }

    /// The piece pointing another way. Its box stays where it is, while its margins in it change.
    #[inline(always)]
    fn turned_in_box(&self, rules: &impl RuleSource, rotation: Rotation) -> Self {
        let tables = Tables(rules);
        let mut piece = tables.piece(self.kind, rotation);
        piece.colour = self.colour;
        let (before, after) = (tables.margins(self), tables.margins(&piece));
        piece.x = self.x.wrapping_sub(before.0).wrapping_add(after.0);
        piece.y = self.y.wrapping_sub(before.1).wrapping_add(after.1);
        piece
    }

    #[inline(always)]
    const fn moved(self, right: i8, up: i8) -> Self {
        self.at(self.x.wrapping_add_signed(right), self.y.wrapping_add_signed(up))
    }

    /// Whether [the middle column](crate::rules::RuleSpec::middle_stops_kicks) forbids a kick to a
    /// piece that has turned in its box.
    #[inline(always)]
    fn is_stopped_in_the_middle(&self, rules: &impl RuleSource, board: &Board, turn: Turn) -> bool {
        rule!(rules, spec.middle_stops_kicks)
            && rule!(rules, index.kinds_with_a_middle) >> self.kind.0 & 1 != 0
            && self.first_blocked_column(rules, board, turn) == Some(1)
    }

    /// Reads its cells from the top left, row by row.
    #[cold]
    fn first_blocked_column(
        &self,
        rules: &impl RuleSource,
        board: &Board,
        turn: Turn,
    ) -> Option<u8> {
        let turned = self.turned_in_box(rules, self.rotation.turned(turn));
        let cells = (0..turned.height).rev().flat_map(|y| (0..turned.width).map(move |x| (x, y)));
        let mut cells = cells.filter(|&(x, y)| turned.rows[usize::from(y)] >> x & 1 != 0);
        let blocked = cells
            .find(|&(x, y)| board.is_blocked(turned.x.wrapping_add(x), turned.y.wrapping_add(y)));
        blocked.map(|(x, _)| Tables(rules).margins(&turned).0 + x)
    }
}
