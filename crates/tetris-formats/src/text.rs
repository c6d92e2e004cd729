//! The one reader behind every format: bytes as people save them, to plain text.
//!
//! ```
//! use tetris_formats::text::{self, Limit};
//!
//! let from_notepad = b"\xFF\xFEh\0i\0\r\0\n\0";
//! assert_eq!(text::read(&from_notepad[..], Limit::SMALL)?, "hi\n");
//! # Ok::<(), tetris_formats::Error>(())
//! ```

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use unicode_width::UnicodeWidthChar;

use crate::Error;

/// The most bytes that a kind of file may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Limit(u64);

impl Limit {
    /// 64 KiB, for rules, pieces, layouts and settings.
    pub const SMALL: Self = Self(64 << 10);
    /// 64 MiB, for replays.
    pub const REPLAY: Self = Self(64 << 20);

    /// The limit in bytes.
    pub const fn bytes(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 >> 20 {
            0 => write!(f, "{} KiB", self.0 >> 10),
            mib => write!(f, "{mib} MiB"),
        }
    }
}

/// Reads UTF-8, or UTF-16 with a byte-order mark, and ends every line with a plain newline.
///
/// # Errors
///
/// If reading fails, the bytes are not text, or there are more than `limit`. It reads at most one
/// byte past the limit.
pub fn read(reader: impl Read, limit: Limit) -> Result<String, Error> {
    let bytes = bytes(reader, limit)?;
    let (text, malformed) = decode(&bytes);
    let text = match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.into_owned(),
    };
    let bad = if malformed { text.find(char::REPLACEMENT_CHARACTER) } else { text.find('\0') };
    match bad {
        Some(at) => {
            let line = line_at(&text, at);
            let found = quoted(text.lines().nth(line - 1).unwrap_or_default());
            let cause = format!("{found} is not UTF-8 or UTF-16 text; save the file as UTF-8");
            Err(Error::new(cause).on_line(line))
        }
        None => Ok(text),
    }
}

/// The text, and whether anything in it had to be replaced. `encoding_rs` would do this, but brings
/// the tables of every other encoding into the browser's download.
fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (rest, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xFF, 0xFE, rest @ ..] => (rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => (rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => {
            return match str::from_utf8(rest) {
                Ok(text) => (text.into(), false),
                Err(_) => (String::from_utf8_lossy(rest), true),
            };
        }
    };
    let (pairs, odd) = rest.as_chunks();
    // A byte left over is as wrong as half a surrogate pair.
    let units = Vec::from_iter(pairs.iter().copied().map(unit).chain(odd.iter().map(|_| 0xD800)));
    match String::from_utf16(&units) {
        Ok(text) => (text.into(), false),
        Err(_) => (String::from_utf16_lossy(&units).into(), true),
    }
}

pub(crate) fn bytes(reader: impl Read, limit: Limit) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    reader.take(limit.0 + 1).read_to_end(&mut bytes).map_err(Error::new)?;
    if bytes.len() as u64 > limit.0 {
        return Err(Error::new(format!("the file is larger than the limit of {limit}")));
    }
    Ok(bytes)
}

/// The line, counted from 1, that byte `offset` of `text` is on.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Whether a character could drive a terminal, or reorder the text around it.
pub fn is_control(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// These may stand in a name or a layout, but they too can change the order of a message.
const DIRECTION_MARKS: [char; 3] = ['\u{61C}', '\u{200E}', '\u{200F}'];

/// `text` with each control character spelled out, as in `\u{1b}`: safe to print, whoever wrote it.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for symbol in text.chars() {
        if is_control(symbol) || DIRECTION_MARKS.contains(&symbol) {
            safe.extend(symbol.escape_default());
        } else {
            safe.push(symbol);
        }
    }
    safe
}

/// Some of a user's text as a message shows it: [`printable`], in backticks, and cut short if it
/// is long. A character in it that cannot be seen, or that passes for another, is named.
///
/// ```
/// use tetris_formats::text::quoted;
///
/// assert_eq!(quoted("left"), "`left`");
/// assert_eq!(quoted("le\u{200b}ft"), r"`le\u{200b}ft` (with a zero-width space)");
/// ```
pub fn quoted(word: &str) -> String {
    let spelled = |symbol: char| match name_of(symbol) {
        Some(_) if symbol.is_whitespace() || symbol.width() == Some(0) => {
            symbol.escape_unicode().collect()
        }
        _ => printable(symbol.encode_utf8(&mut [0; 4])),
    };
    let shown: String = word.chars().take(40).map(spelled).collect();
    let more = if word.chars().nth(40).is_some() { "..." } else { "" };
    let named = word.chars().find_map(name_of).or_else(|| {
        let is_look_alike = |symbol| matches!(symbol, '\u{391}'..='\u{4FF}');
        let is_mixed = |part: &str| {
            part.contains(is_look_alike)
                && part.contains(|symbol: char| symbol.is_ascii_alphabetic())
        };
        word.split(|symbol: char| !symbol.is_alphabetic())
            .any(is_mixed)
            .then_some("a Cyrillic or Greek letter")
    });
    format!("`{shown}{more}`{}", named.map(|name| format!(" (with {name})")).unwrap_or_default())
}

/// What to call a character that editors and web pages slip into a text.
fn name_of(symbol: char) -> Option<&'static str> {
    Some(match symbol {
        '\u{2018}'..='\u{201F}' | '«' | '»' => "a curly quote",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "a dash that is not `-`",
        '\u{FF01}'..='\u{FF5E}' => "a full-width character",
        '\u{A0}' | '\u{202F}' => "a no-break space",
        '\u{2000}'..='\u{200A}' | '\u{3000}' => "an unusual space",
        '\u{200B}' => "a zero-width space",
        '\u{FEFF}' => "a byte-order mark",
        '\u{AD}' => "a soft hyphen",
        '\u{200C}'..='\u{200F}' | '\u{2060}'..='\u{2064}' => "an invisible character",
        _ => return None,
    })
}

/// The symbols of a picture, one a cell: marks that only decorate the symbol before them, such as
/// an emoji's variation selector, are left out.
pub(crate) fn symbols(picture: &str) -> impl Iterator<Item = char> + Clone {
    picture.chars().filter(|symbol| symbol.width() != Some(0))
}
