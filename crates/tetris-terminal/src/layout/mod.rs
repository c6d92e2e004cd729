//! Where each part of a match goes on the screen.

mod builtin;
mod picture;

pub use picture::Picture;
use ratatui_core::layout::{Rect, Size};
use tetris_app::view::Figure;
use tetris_core::rules::RuleSpec;
use tetris_core::{Player, Rotation};

/// The least that the menus need.
pub(crate) const SMALLEST: Size = Size::new(80, 24);
/// The size of a square cell.
const SQUARE: Size = Size::new(2, 1);

/// Something that belongs to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// The visible rows at the bottom of its area, and as many hidden ones as fill the rest.
    Field,
    /// The walls and floor, one cell outside the field.
    Walls,
    Meter,
    Hold,
    Queue,
    /// A frame with a word on it, round the hold or the queue.
    Frame(tetris_app::Word),
    /// A word on its own.
    Label(tetris_app::Word),
    /// The mode, or in a duel the player's name.
    Title,
    /// One number, without its label.
    Figure(Figure),
    /// The match's own figures, each under its label.
    Figures,
    CallOuts,
    /// The player's keys, one to a line.
    Keys,
}

/// The parts of a match, placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout<'a> {
    /// The size without the footer.
    pub(crate) size: Size,
    /// The rows of key help under it.
    pub(crate) footer: u16,
    /// The size of a cell on a field, and of one in the hold or the queue.
    pub(crate) cell: Size,
    pub(crate) preview_cell: Size,
    /// The cells that the largest piece takes in the hold or the queue.
    pub(crate) slot: Size,
    /// Text to draw first.
    pub(crate) backdrop: &'a [String],
    /// In the order in which to draw them.
    pub(crate) parts: Vec<(Player, Part, Rect)>,
}

impl<'a> Layout<'a> {
    /// The user's picture if it suits the match; or else the largest of our own that fits in
    /// `screen`, or the smallest if none does.
    pub(crate) fn choose(
        picture: Option<&'a Picture>,
        rules: &RuleSpec,
        players: usize,
        screen: Size,
    ) -> Self {
        picture
            .and_then(|picture| picture.fit(rules, players).ok())
            .unwrap_or_else(|| builtin::choose(rules, players, screen))
    }

    /// The size of window that it needs.
    pub(crate) fn needs(&self) -> Size {
        Size::new(
            self.size.width.max(SMALLEST.width),
            (self.size.height + self.footer).max(SMALLEST.height),
        )
    }
}

/// The cells that the largest piece takes as it starts.
fn slot(rules: &RuleSpec) -> Size {
    let rotations =
        if rules.start.random_rotation { &Rotation::ALL[..2] } else { &Rotation::ALL[..1] };
    let shapes = rules.pieces.iter().flat_map(|piece| {
        rotations.iter().map(|&way| piece.oriented(rules.turning, way).cropped())
    });
    shapes.fold(Size::new(1, 1), |most, shape| {
        Size::new(most.width.max(shape.width().into()), most.height.max(shape.height().into()))
    })
}

fn times(cells: Size, cell: Size) -> Size {
    Size::new(cells.width * cell.width, cells.height * cell.height)
}

/// How many hidden rows are worth showing.
fn hidden_rows(rules: &RuleSpec) -> u16 {
    u16::from(rules.total_height() - rules.height).min(2)
}
