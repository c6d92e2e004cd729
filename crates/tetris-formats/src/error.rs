//! The one error of this crate.

use std::fmt;

/// What is wrong with a text, and where. It holds no control characters, whatever the text held,
/// so it is safe to print.
///
/// ```
/// let error = tetris_formats::rules::parse("\nwidht = 12").unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert_eq!(error.cause(), "unknown key `widht`; did you mean `width`?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Error {
    line: Option<usize>,
    column: Option<usize>,
    cause: String,
}

impl Error {
    /// An error about a text as a whole.
    #[doc(hidden)]
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { line: None, column: None, cause: crate::text::printable(&cause.to_string()) }
    }

    /// The same error, placed on `line` unless it has a place already. Lines count from 1.
    #[doc(hidden)]
    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    /// The same error, placed at `line` and `column`. Both count from 1.
    #[doc(hidden)]
    #[must_use]
    pub fn at(self, line: usize, column: usize) -> Self {
        Self { line: Some(line), column: Some(column), ..self }
    }

    /// The line at fault, if one is. Lines and columns count from 1.
    pub const fn line(&self) -> Option<usize> {
        self.line
    }

    /// The column at fault, if it is known.
    pub const fn column(&self) -> Option<usize> {
        self.column
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}
