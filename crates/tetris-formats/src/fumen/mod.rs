//! Fumen, the format in which players share positions and games.
//!
//! ```
//! use tetris_formats::fumen;
//!
//! let board = fumen::parse("https://fumen.zui.jp/?v115@bhC8CeD8JeAgH")?;
//! assert_eq!(board.to_string(), "###...####");
//! let replay = "tetris-replay 1\nqueue T\n0 hard-drop".parse()?;
//! assert_eq!(fumen::print(&replay)?, "v115@vhBVQJAAA");
//! # Ok::<(), tetris_formats::Error>(())
//! ```

mod read;

use ::fumen::{CellColor, Fumen, Page, PieceType, RotationState};
use tetris_core::{Board, Event, Piece, Preset, Rotation};

pub(crate) use read::{field_in_header, first_page, is_fumen};

use crate::Error;
use crate::replay::{Match, MatchGame, Replay};

const WIDTH: u8 = 10;
const HEIGHT: u8 = 23;
/// The most pages that are written.
const PAGES: usize = 10_000;

type Field = [[CellColor; WIDTH as usize]; HEIGHT as usize];

/// In the order of the core's colours, and of the modern pieces.
const PIECES: [PieceType; 7] = [
    PieceType::I,
    PieceType::O,
    PieceType::T,
    PieceType::S,
    PieceType::Z,
    PieceType::J,
    PieceType::L,
];

/// The field on the first page of a fumen, or of the one in a link, without its colours.
/// [`board::read`](crate::board::read) gives those, clears its full rows, and says what else it has.
///
/// # Errors
///
/// If it is not of version 115 or 110, or is damaged.
pub fn parse(text: &str) -> Result<Board, Error> {
    first_page(text).map(|page| page.field.0)
}

/// A replay as a fumen: a page for each piece that locks, and one for how it ends. Cells above
/// fumen's 23 rows are left out.
///
/// # Errors
///
/// If the replay does not play, has several players, is not ten wide, or has 10,000 pieces or more.
pub fn print(replay: &Replay) -> Result<String, Error> {
    let start = Match::new(replay.header())?;
    let [game] = start.games() else {
        return Err(Error::new("a fumen shows one field, and this is a duel or a match"));
    };
    if game.board().width() != WIDTH {
        return Err(Error::new(format!(
            "a fumen is {WIDTH} wide, and this field is {}",
            game.board().width()
        )));
    }

    let (mut fumen, mut before) = (Fumen::default(), field(game));
    let ended = replay.play_with(|step| {
        if step.seat_events.is_empty() || fumen.pages.len() == PAGES {
            return;
        }
        let after = field(&step.played.games()[0]);
        for (_, event) in step.seat_events {
            if *event == Event::Rose {
                before.rotate_right(1);
                before[0] = after[0];
            } else if let Some(lock) = event.lock().filter(|_| fumen.pages.len() < PAGES) {
                draw(fumen.add_page(), std::mem::replace(&mut before, after), &lock.piece());
            }
        }
        before = after;
    })?;
    if fumen.pages.len() == PAGES {
        return Err(Error::new(format!(
            "the game has {} pieces; the limit for a fumen is {PAGES} pages",
            ended.games()[0].pieces()
        )));
    }
    fumen.add_page().field = before;
    Ok(fumen.encode())
}

fn draw(page: &mut Page, field: Field, piece: &Piece) {
    (page.field, page.piece) = (field, tetromino(piece));
    // Fumen has no other pieces, so any other is drawn into the field.
    for (x, y) in piece.cells().filter(|&(_, y)| page.piece.is_none() && y < HEIGHT) {
        page.field[usize::from(y)][usize::from(x)] = colour(piece.colour());
    }
}

fn colour(colour: tetris_core::Colour) -> CellColor {
    PIECES.get(usize::from(colour.number()) - 1).map_or(CellColor::Grey, |&piece| piece.into())
}

fn field(game: &MatchGame) -> Field {
    std::array::from_fn(|y| {
        std::array::from_fn(|x| game.colour_at(x as u8, y as u8).map_or(CellColor::Empty, colour))
    })
}

/// Fumen's piece on the same cells, if it has one.
fn tetromino(piece: &Piece) -> Option<::fumen::Piece> {
    use RotationState::{East, North, South, West};
    let modern = Preset::Modern.rules();
    let all = modern.kinds().flat_map(|kind| {
        Rotation::ALL.into_iter().filter_map(move |way| Piece::new(modern, kind, way))
    });
    let same = all
        .filter(|_| piece.y() + piece.height() <= HEIGHT)
        .find(|same| same.shape() == piece.shape())?;
    let (kind, rotation) =
        (PIECES[same.kind().index()], [North, East, South, West][same.rotation() as usize]);
    // Fumen places a piece by its centre. Locking one in the open shows where its corner is from there.
    let trial = ::fumen::Piece { kind, rotation, x: 4, y: 4 };
    let locked = Page { piece: Some(trial), ..Page::default() }.next_page().field;
    let is_cell = |cell: &CellColor| *cell != CellColor::Empty;
    let left = locked.iter().filter_map(|row| row.iter().position(is_cell)).min()?;
    let bottom = locked.iter().position(|row| row.iter().any(is_cell))?;
    Some(::fumen::Piece {
        x: trial.x + u32::from(piece.x()) - left as u32,
        y: trial.y + u32::from(piece.y()) - bottom as u32,
        ..trial
    })
}
