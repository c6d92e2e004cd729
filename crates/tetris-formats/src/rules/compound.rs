//! How the core's own types are written in a rules file.

use tetris_core::rules::{
    KickTable, LevelUp, Multiplier, Orientations, PieceSet, PieceSpec, Randomizer, SoftDropSpeed,
    SoftDropStyle, StartColumn, StartRow, Turning,
};
use tetris_core::{Colour, Shape, Span};

use super::value::{Toml, read_list, write_choice, write_lines};
use crate::toml::Node;
use crate::{Error, names, text};

macro_rules! choices {
    ($($kind:ident { $($name:literal => $case:ident),* })*) => {$(
        impl Toml for $kind {
            fn read(node: &Node) -> Result<Self, Error> {
                node.choice(&[$(($name, Self::$case)),*])
            }

            fn write(&self) -> String {
                write_choice(self, &[$(($name, Self::$case)),*])
            }
        }
    )*};
}

choices! {
    Randomizer { "bag" => Bag, "uniform" => Uniform, "reroll" => Reroll, "history" => History }
    StartRow { "above" => Above, "inside" => Inside }
    Turning { "centre" => Centre, "corner" => Corner, "floor" => Floor }
    KickTable { "normal" => Normal, "long" => Long }
    SoftDropStyle { "held" => Held, "per-piece" => PerPiece, "latched" => Latched }
    Multiplier { "none" => None, "level" => Level, "new-level-plus-one" => NewLevelPlusOne, "arcade" => Arcade }
}

/// The values of a table's keys, in the order of `keys`. Any other key is an error.
pub(super) fn fields<'a, const N: usize>(
    node: &Node<'a>,
    keys: [&str; N],
    example: &str,
) -> Result<[Option<Node<'a>>; N], Error> {
    let mut found = [None; N];
    for (name, value) in node.entries().ok_or_else(|| node.expected(example))? {
        let index = names::choose("key", name, keys.into_iter().zip(0..N))
            .map_err(|error| value.place(error))?;
        if found[index].replace(value).is_some() {
            return Err(value.error(format!("`{}` is given twice", keys[index])));
        }
    }
    Ok(found)
}

const COLUMNS: [(&str, StartColumn); 4] = [
    ("centre-left", StartColumn::CentreLeft),
    ("centre-right", StartColumn::CentreRight),
    ("middle", StartColumn::Middle),
    ("random", StartColumn::Random),
];

impl Toml for StartColumn {
    fn read(node: &Node) -> Result<Self, Error> {
        if node.as_word().is_some() {
            node.choice(&COLUMNS)
        } else {
            node.number(0..=15).map(Self::At)
        }
    }

    fn write(&self) -> String {
        match self {
            Self::At(column) => column.write(),
            named => write_choice(named, &COLUMNS),
        }
    }
}

/// One kick.
impl Toml for (i8, i8) {
    fn read(node: &Node) -> Result<Self, Error> {
        match node.elements().as_deref() {
            Some([right, up]) => Ok((right.number(-7..=7)?, up.number(-7..=7)?)),
            _ => Err(node.expected("an offset like [-1, 2]")),
        }
    }

    fn write(&self) -> String {
        format!("[{}, {}]", self.0, self.1)
    }
}

impl Toml for SoftDropSpeed {
    fn read(node: &Node) -> Result<Self, Error> {
        const FORMS: &str = "{ factor = 20 } or { every = 40 }";
        match fields(node, ["factor", "every"], FORMS)? {
            [Some(factor), None] => factor.number(1..=255).map(Self::Factor),
            [None, Some(every)] => Span::read(&every).map(Self::Every),
            _ => Err(node.expected(FORMS)),
        }
    }

    fn write(&self) -> String {
        match self {
            Self::Factor(factor) => format!("{{ factor = {factor} }}"),
            Self::Every(time) => format!("{{ every = {} }}", time.write()),
            other => unwritable(other),
        }
    }
}

impl Toml for LevelUp {
    fn read(node: &Node) -> Result<Self, Error> {
        const FORMS: &str = "{ lines = 10 }, { pieces = 20 }, { sections_to = 999 } or \"never\"";
        if node.as_word().is_some_and(|word| names::same(word, "never")) {
            return Ok(Self::Never);
        }
        match fields(node, ["lines", "pieces", "sections_to"], FORMS)? {
            [Some(lines), None, None] => lines.number(1..=255).map(Self::Lines),
            [None, Some(pieces), None] => pieces.number(1..=255).map(Self::Pieces),
            [None, None, Some(last)] => u16::read(&last).map(|last| Self::Sections { last }),
            _ => Err(node.expected(FORMS)),
        }
    }

    fn write(&self) -> String {
        match self {
            Self::Never => "\"never\"".into(),
            Self::Lines(lines) => format!("{{ lines = {lines} }}"),
            Self::Pieces(pieces) => format!("{{ pieces = {pieces} }}"),
            Self::Sections { last } => format!("{{ sections_to = {last} }}"),
            other => unwritable(other),
        }
    }
}

/// A case that the core has gained and this file has not. It is written so that reading it back
/// fails and names it, rather than giving other rules.
pub(super) fn unwritable(case: &impl std::fmt::Debug) -> String {
    format!("'{case:?}'")
}

impl Toml for Orientations {
    fn read(node: &Node) -> Result<Self, Error> {
        match u8::read(node) {
            Ok(1) => Ok(Self::One),
            Ok(2) => Ok(Self::Two),
            Ok(4) => Ok(Self::Four),
            _ if node.as_word().is_some_and(|word| names::same(word, "2-clockwise")) => {
                Ok(Self::TwoClockwise)
            }
            _ => Err(node.expected("1, 2, \"2-clockwise\" or 4")),
        }
    }

    fn write(&self) -> String {
        match self {
            Self::One => "1".into(),
            Self::Two => "2".into(),
            Self::TwoClockwise => "\"2-clockwise\"".into(),
            Self::Four => "4".into(),
            other => unwritable(other),
        }
    }
}

pub(super) fn read_pieces(node: &Node) -> Result<PieceSet, Error> {
    // Unnamed pieces take the names and colours that a piece file would give them.
    let defaults = PieceSet::from_shapes(&[Shape::EMPTY; 32]).map_err(Error::new)?;
    let mut defaults = defaults.iter().cycle();
    read_list(node, |piece| read_piece(piece, defaults.next().expect("the cycle is endless")))
}

fn read_piece(node: &Node, default: &PieceSpec) -> Result<PieceSpec, Error> {
    const EXAMPLE: &str = "a piece like { shape = \".#./###\" }";
    let [shape, name, box_size, orientations, kicks, colour] =
        fields(node, ["shape", "name", "box", "orientations", "kicks", "colour"], EXAMPLE)?;
    let shape = read_shape(&shape.ok_or_else(|| node.expected(EXAMPLE))?)?;
    let mut piece = PieceSpec::new(default.name, shape, default.colour);
    if let Some(node) = name {
        piece.name = match node.word()?.as_bytes() {
            &[letter] if letter.is_ascii_alphanumeric() => char::from(letter.to_ascii_uppercase()),
            _ => return Err(node.expected("one letter or digit")),
        };
    }
    if let Some(node) = box_size {
        (piece.shape, piece.box_size) =
            (shape, node.number(shape.width().max(shape.height())..=5)?);
    }
    if let Some(node) = orientations {
        piece.orientations = Orientations::read(&node)?;
    }
    if let Some(node) = kicks {
        piece.kicks = KickTable::read(&node)?;
    }
    if let Some(node) = colour {
        piece.colour = Colour::new(node.number(1..=9)?).unwrap_or(piece.colour);
    }
    Ok(piece)
}

/// Unlike in the core's pictures, a space here is an empty cell wherever it is.
fn read_shape(node: &Node) -> Result<Shape, Error> {
    let mut shape = Shape::EMPTY;
    for (row, symbols) in node.word()?.split(['/', '\n']).enumerate() {
        for (column, symbol) in text::symbols(symbols).enumerate() {
            if symbol == '\t' {
                return Err(node.error("the width of this tab would be a guess; use dots"));
            }
            if Shape::is_cell(symbol) {
                shape = shape
                    .with_cell(column.min(5) as u8, row.min(5) as u8)
                    .map_err(|error| node.error(error))?;
            }
        }
    }
    if shape == Shape::EMPTY {
        Err(node.expected("a shape with at least one cell"))
    } else {
        Ok(shape)
    }
}

pub(super) fn write_pieces(pieces: &PieceSet) -> String {
    let line = |piece: &PieceSpec| {
        let symbol = |column, row| if piece.shape.contains(column, row) { '#' } else { '.' };
        let row = |row| (0..piece.box_size).map(|column| symbol(column, row)).collect::<String>();
        format!(
            "{{ name = \"{}\", shape = \"{}\", box = {}, orientations = {}, kicks = {}, colour = {} }}",
            piece.name,
            (0..piece.shape.height()).map(row).collect::<Vec<_>>().join("/"),
            piece.box_size,
            piece.orientations.write(),
            piece.kicks.write(),
            piece.colour.number(),
        )
    };
    write_lines(&pieces.iter().map(line).collect::<Vec<_>>())
}
