//! The lettering and the logo, drawn here and turned into bytes at compile time.
//!
//! Digits are three pixels wide, so that the largest score fits beside the widest field.

/// What the glyphs of [`SHEET`] stand for, in order. `v` is the Down button.
const NAMES: &[u8] = b"0123456789ABCDEFGHILMNOPQRSTUVX:+<>v ";

/// Six rows of glyphs, with a space after each.
const SHEET: [&str; 6] = [
    concat!(
        "### .#. ### ### #.# ### ### ### ### ### ",
        ".##. ###. .### ###. #### #### .### #..# ### #... #...# #..# .##. ",
        "###. .##. ###. .### ### #..# #...# #..# . ... ..# #.. ..... . ",
    ),
    concat!(
        "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ",
        "#..# #..# #... #..# #... #... #... #..# .#. #... ##.## ##.# #..# ",
        "#..# #..# #..# #... .#. #..# #...# #..# . ... .## ##. ..... . ",
    ),
    concat!(
        "#.# .#. ..# ### #.# ### ### ..# ### #.# ",
        "#..# ###. #... #..# ###. ###. #... #### .#. #... #.#.# ##.# #..# ",
        "#..# #..# #..# .##. .#. #..# #...# .##. # .#. ### ### ##### . ",
    ),
    concat!(
        "#.# .#. ### ..# ### ..# #.# .#. #.# ### ",
        "#### #..# #... #..# #... #... #.## #..# .#. #... #...# #.## #..# ",
        "###. #..# ###. ...# .#. #..# .#.#. .##. . ### ### ### .###. . ",
    ),
    concat!(
        "#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# ",
        "#..# #..# #... #..# #... #... #..# #..# .#. #... #...# #.## #..# ",
        "#... #.#. #.#. ...# .#. #..# .#.#. #..# . .#. .## ##. ..#.. . ",
    ),
    concat!(
        "### ### ### ### ..# ### ### .#. ### ### ",
        "#..# ###. .### ###. #### #... .### #..# ### #### #...# #..# .##. ",
        "#... .#.# #..# ###. .#. .##. ..#.. #..# # ... ..# #.. ..... . ",
    ),
];

const LOGO_PICTURE: [&str; LOGO_ROWS as usize] = [
    "###.###.###.##..###.###.",
    ".#..#....#..#.#..#..#...",
    ".#..##...#..##...#..###.",
    ".#..#....#..#.#..#....#.",
    ".#..###..#..#.#.###.###.",
];
pub(crate) const LOGO_ROWS: u8 = 5;

/// The logo's cells: three bytes a row, bottom row first, the leftmost cell in the lowest bit.
pub(super) const LOGO: [u8; 3 * LOGO_ROWS as usize] = {
    let mut bytes = [0; _];
    let mut cell = 0;
    while cell < 8 * bytes.len() {
        let row = LOGO_PICTURE[LOGO_PICTURE.len() - 1 - cell / 24].as_bytes();
        bytes[cell / 8] |= ((row[cell % 24] == b'#') as u8) << (cell % 8);
        cell += 1;
    }
    bytes
};

/// The digits come first, so digit `n` starts at `n` times this.
pub(crate) const DIGIT_WIDTH: u8 = 3;
/// Marks the last column of a glyph.
pub(crate) const LAST: u8 = 0x80;

/// A byte for each column of each glyph, the top pixel in the lowest bit, as the display has them.
pub(super) const COLUMNS: [u8; SHEET[0].len() - NAMES.len()] = {
    let mut columns = [0; _];
    let mut row = 0;
    while row < SHEET.len() {
        let (mut pixels, mut column) = (SHEET[row].as_bytes(), 0);
        while let [pixel, rest @ ..] = pixels {
            if *pixel == b' ' {
                columns[column - 1] |= LAST;
            } else {
                columns[column] |= ((*pixel == b'#') as u8) << (row + 1);
                column += 1;
            }
            pixels = rest;
        }
        row += 1;
    }
    columns
};

/// Where the glyph of `name` starts in [`COLUMNS`]. A letter that is not drawn fails the build.
pub(super) const fn glyph(name: u8) -> u8 {
    let (mut index, mut column) = (0, 0);
    while NAMES[index] != name {
        index += (COLUMNS[column] & LAST != 0) as usize;
        column += 1;
    }
    column as u8
}
