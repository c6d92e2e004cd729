//! The ways in which people draw cells. Each is turned into the plain one: a symbol a cell, with
//! spaces, `.`, `_` and `0` empty. A picture that is plain already is left as it is.

use std::collections::BTreeSet;

use tetris_core::Shape;

use crate::pasted::Line;
use crate::{Error, text};

/// The letters that other programs write for the colours of cells.
pub(crate) const COLOUR_LETTERS: &str = "IOTSZJLGXiotszjlgx";
/// The visible symbols that are always empty.
pub(crate) const DOTS: [char; 3] = ['.', '_', '0'];

/// Symbols that are empty beside a bolder one and cells on their own, in three weights.
const SLIGHT: &str = "-–—−·∙⋅・,";
const HOLLOW: &str = "□▢▫☐░○◯•";
/// Which of black and white is the fainter depends on the screen.
pub(crate) const NEUTRAL: &str = "⬛⬜◼◻◾◽⚫⚪";

/// What stands round the rows of an array in a program.
const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];

pub(crate) fn is_cell(symbol: char) -> bool {
    Shape::is_cell(symbol)
}

pub(crate) fn is_faint(symbol: char) -> bool {
    [SLIGHT, HOLLOW, NEUTRAL].iter().any(|weight| weight.contains(symbol))
}

pub(crate) fn symbols_in(rows: &[Line]) -> BTreeSet<char> {
    rows.iter().flat_map(|row| row.text.chars()).filter(|symbol| !symbol.is_whitespace()).collect()
}

/// How many spaces all the rows start with.
pub(crate) fn indent(rows: &[Line]) -> usize {
    let of = |row: &Line| row.text.chars().take_while(|symbol| symbol.is_whitespace()).count();
    rows.iter().map(of).min().unwrap_or(0)
}

/// Whether any row has a space beyond the indentation that they share.
pub(crate) fn has_spaces(rows: &[Line]) -> bool {
    let indent = indent(rows);
    rows.iter().any(|row| row.text.chars().skip(indent).any(char::is_whitespace))
}

/// The rows without whatever stands between their cells, if something plainly does.
pub(crate) fn without_separators(rows: &[Line]) -> Option<Vec<Line>> {
    let symbols = symbols_in(rows);
    let has_empties = symbols.iter().any(|symbol| DOTS.contains(symbol))
        || symbols.len() > 1 && symbols.iter().any(|&symbol| is_faint(symbol));
    split_at(rows, ',').or_else(|| split_at(rows, ';')).or_else(|| halved(rows)).or_else(|| {
        has_empties.then(|| closed_up(rows).or_else(|| split_at_spaces(rows))).flatten()
    })
}

/// Rows such as `0,1,0`, `[0, 1, 0],` or a spreadsheet's `,#,`.
fn split_at(rows: &[Line], separator: char) -> Option<Vec<Line>> {
    let mut plain = Vec::new();
    for row in rows {
        let text = row.text.trim();
        let in_array = text.trim_end_matches([',', ';']);
        let text = if text.contains(BRACKETS) { in_array.trim_matches(BRACKETS) } else { text };
        let cell = |field: &str| {
            let mut symbols = field.trim().trim_matches(['"', '\'']).chars();
            Some(symbols.next().unwrap_or('.')).filter(|_| symbols.next().is_none())
        };
        if !text.is_empty() {
            plain.push(row.with(text.split(separator).map(cell).collect::<Option<String>>()?));
        }
    }
    let has_cells = plain.iter().any(|row| row.text.contains(is_cell));
    (has_cells && symbols_in(rows).contains(&separator)).then_some(plain)
}

/// Rows whose cells are two symbols wide, as in `[][]`.
fn halved(rows: &[Line]) -> Option<Vec<Line>> {
    let indent = indent(rows);
    let halve = |row: &Line| {
        let symbols: Vec<_> = row.text.chars().skip(indent).collect();
        let cell = |pair: &[char]| match pair {
            ['[', ']'] => Some('#'),
            _ => pair.iter().all(|&symbol| !is_cell(symbol)).then_some('.'),
        };
        symbols.chunks(2).map(cell).collect::<Option<String>>().map(|text| row.with(text))
    };
    rows.iter().any(|row| row.text.contains("[]")).then(|| rows.iter().map(halve).collect())?
}

/// Rows of as many single symbols each, with any spaces or tabs between.
fn split_at_spaces(rows: &[Line]) -> Option<Vec<Line>> {
    let count = rows.first()?.text.split_whitespace().count();
    let join = |row: &Line| {
        let text: String = row.text.split_whitespace().collect();
        let counts = [row.text.split_whitespace().count(), text.chars().count()];
        (count > 1 && counts == [count; 2]).then(|| row.with(text))
    };
    rows.iter().map(join).collect()
}

/// The rows without every second column, if those are all blank.
pub(crate) fn closed_up(rows: &[Line]) -> Option<Vec<Line>> {
    let indent = indent(rows);
    let from = |row: &Line, column| row.text.chars().skip(column).step_by(2).collect::<String>();
    rows.iter()
        .all(|row| from(row, indent + 1).trim().is_empty())
        .then(|| rows.iter().map(|row| row.with(from(row, indent))).collect())
}

/// The rows with a dot for each faint symbol that stands for an empty cell. Where two neutral
/// symbols are used, `background` is the empty one.
pub(crate) fn with_dots(rows: &[Line], background: Option<char>) -> Result<Vec<Line>, Error> {
    let is_in = |row: &&Line, symbols: &str| row.text.contains(|symbol| symbols.contains(symbol));
    let is_control = |symbol| text::is_control(symbol) && !symbol.is_whitespace();
    if let Some(row) = rows.iter().find(|row| row.text.contains(is_control)) {
        return Err(row.error("has a control character, which cannot be seen; take it out"));
    }
    let symbols = symbols_in(rows);
    let faintest = [SLIGHT, HOLLOW, NEUTRAL]
        .into_iter()
        .find_map(|weight| rows.iter().find(|row| is_in(row, weight)).map(|row| (weight, row)));
    let Some((weight, first)) = faintest else { return Ok(rows.to_vec()) };
    let (mut faint, bold): (Vec<char>, Vec<char>) = symbols
        .iter()
        .filter(|&&symbol| is_cell(symbol))
        .partition(|&&symbol| weight.contains(symbol));

    // In `-+-` over `.|.`, and in `<->`, the dashes are strokes of the drawing.
    let is_stroke = |symbol: &char| matches!(symbol, '|' | '<' | '>' | '\u{2500}'..='\u{257F}');
    if bold.iter().any(is_stroke) || rows.len() == 1 && bold == ['+'] {
        faint.clear();
    } else if has_spaces(rows) || symbols.iter().any(|symbol| DOTS.contains(symbol)) {
        let is_one_ink = bold.len() == 1
            || bold.len() > 1 && bold.iter().all(|&bold| COLOUR_LETTERS.contains(bold));
        if weight == SLIGHT && is_one_ink {
            return Err(first.error(&format!(
                "has `{}`, which could be a cell or an empty one; draw with `#` and `.`",
                faint[0]
            )));
        }
        faint.clear();
    } else if let (NEUTRAL, [one, other, ..]) = (weight, &faint[..]) {
        let doubt =
            format!("could have `{one}` or `{other}` for its empty cells; draw those with `.`");
        faint = vec![background.ok_or_else(|| first.error(&doubt))?];
    } else if bold.is_empty() {
        faint.clear();
    }
    Ok(rows.iter().map(|row| row.with(row.text.replace(&faint[..], "."))).collect())
}
