//! The pieces that rules deal, and the orientations that each passes through.

use super::{List, ListError};
use crate::{Colour, Rotation, Shape};

/// The pieces of a rule set: 1 to 32 of them.
pub type PieceSet = List<PieceSpec, 32>;

/// One kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PieceSpec {
    /// Its letter in replays: `A` to `Z`, or a digit.
    pub name: char,
    /// Its cells when it points up, placed in its box.
    pub shape: Shape,
    /// The side of the square box in which it turns, 1 to 5.
    pub box_size: u8,
    /// How many orientations it has.
    pub orientations: Orientations,
    /// Which kick table it uses.
    pub kicks: KickTable,
    /// Its colour, unless the rules deal random ones.
    pub colour: Colour,
}

/// How many orientations a piece has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientations {
    /// It does not turn.
    One,
    /// It flips between the shape as drawn and its counter-clockwise turn.
    Two,
    /// It turns all the way round.
    Four,
    /// It flips between the shape as drawn and its clockwise turn.
    TwoClockwise,
}

/// What a piece turns about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turning {
    /// The centre of its box.
    Centre,
    /// Nothing: after each turn it is pushed into the top-left corner of its box.
    Corner,
    /// The centre of its box, but that upside down it keeps the lowest row that it started with.
    Floor,
}

/// One of the two kick tables in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KickTable {
    /// [`RuleSpec::kicks`](super::RuleSpec::kicks).
    Normal,
    /// [`RuleSpec::long_kicks`](super::RuleSpec::long_kicks).
    Long,
}

impl PieceSpec {
    /// A piece that turns all the way round, centred in the smallest box that holds it. If that is
    /// 4 or 5 wide it takes the long kicks.
    pub const fn new(name: char, shape: Shape, colour: Colour) -> Self {
        let shape = shape.cropped();
        let box_size = shape.extent();
        let (left, top) = ((box_size - shape.width()) / 2, (box_size - shape.height()) / 2);
        Self {
            name,
            shape: shape.moved(left as i8, top as i8),
            box_size,
            orientations: Orientations::Four,
            kicks: if box_size >= 4 { KickTable::Long } else { KickTable::Normal },
            colour,
        }
    }

    /// The cells in the box when the piece points that way.
    #[must_use]
    pub const fn oriented(&self, turning: Turning, rotation: Rotation) -> Shape {
        let mut quarters = match self.orientations {
            Orientations::One => 0,
            Orientations::Two => rotation as u8 % 2 * 3,
            Orientations::TwoClockwise => rotation as u8 % 2,
            Orientations::Four => rotation as u8,
        };
        let is_upside_down = quarters == 2;
        let mut shape = self.shape;
        while quarters > 0 {
            shape = shape.turned_clockwise(self.box_size);
            quarters -= 1;
        }
        match turning {
            Turning::Floor if is_upside_down => {
                shape.moved(0, self.shape.height() as i8 - shape.height() as i8)
            }
            Turning::Centre | Turning::Floor => shape,
            Turning::Corner => shape.cropped(),
        }
    }
}

impl PieceSet {
    /// Makes pieces of bare shapes with [`PieceSpec::new`]. They are named `A` to `Z` and then `1`
    /// to `6`, and take the colours 1 to 7 in turn.
    ///
    /// # Errors
    ///
    /// If there are no shapes, or more than 32.
    pub fn from_shapes(shapes: &[Shape]) -> Result<Self, ListError> {
        const NAMES: &[u8; 32] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ123456";
        let shapes = List::<Shape, 32>::new(shapes)?;
        let pieces: [PieceSpec; 32] = core::array::from_fn(|index| {
            let shape = shapes.get(index).copied().unwrap_or_default();
            PieceSpec::new(char::from(NAMES[index]), shape, Colour(index as u8 % 7 + 1))
        });
        Self::new(&pieces[..shapes.len()])
    }
}
