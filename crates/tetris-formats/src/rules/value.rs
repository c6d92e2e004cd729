//! Plain values in a rules file: numbers, switches, times, words and lists of them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use tetris_core::Span;
use tetris_core::rules::List;
use toml_edit::{Item, TableLike, Value};

use crate::{Error, names, text};

/// A value in a document, which knows its line.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    text: &'a str,
    offset: usize,
    value: Option<&'a Value>,
    table: Option<&'a dyn TableLike>,
    item: Option<&'a Item>,
}

impl<'a> Node<'a> {
    pub(super) fn root(text: &'a str, item: &'a Item) -> Self {
        Self {
            text,
            offset: 0,
            value: item.as_value(),
            table: item.as_table_like(),
            item: Some(item),
        }
    }

    pub(super) fn line(&self) -> usize {
        text::line_at(self.text, self.offset)
    }

    pub(super) fn place(&self, error: Error) -> Error {
        error.on_line(self.line())
    }

    pub(super) fn error(&self, cause: impl Display) -> Error {
        self.place(Error::new(cause))
    }

    pub(super) fn expected(&self, what: impl Display) -> Error {
        let found = self.value.and_then(Value::span).and_then(|span| self.text.get(span));
        self.error(format!("expected {what}, not {}", found.map_or("a table".into(), text::quoted)))
    }

    /// The keys and values, if this is a table.
    pub(super) fn entries(&self) -> Option<Vec<(&'a str, Self)>> {
        let table = self.table?;
        let entry = |(name, item)| {
            let offset =
                table.key(name).and_then(|key| key.span()).map_or(self.offset, |span| span.start);
            (name, Self { offset, ..Self::root(self.text, item) })
        };
        Some(table.iter().map(entry).collect())
    }

    /// The entries of the document, with those of its kick tables under dotted names.
    pub(super) fn flattened(&self) -> Result<Vec<(String, Self)>, Error> {
        let mut flat = Vec::new();
        for (name, node) in self.entries().ok_or_else(|| self.expected("a table"))? {
            match node.entries() {
                Some(inner)
                    if ["kicks", "long_kicks"].iter().any(|table| names::same(table, name)) =>
                {
                    flat.extend(
                        inner.into_iter().map(|(turn, node)| (format!("{name}.{turn}"), node)),
                    );
                }
                _ => flat.push((name.to_owned(), node)),
            }
        }
        Ok(flat)
    }

    /// The elements, if this is an array of values or of tables.
    pub(super) fn elements(&self) -> Option<Vec<Self>> {
        let at = |span: Option<std::ops::Range<usize>>, value, table| Self {
            text: self.text,
            offset: span.map_or(self.offset, |span| span.start),
            value,
            table,
            item: None,
        };
        if let Some(tables) = self.item.and_then(Item::as_array_of_tables) {
            return Some(
                tables.iter().map(|table| at(table.span(), None, Some(table as _))).collect(),
            );
        }
        let element = |value: &'a Value| {
            at(value.span(), Some(value), value.as_inline_table().map(|t| t as _))
        };
        Some(self.value?.as_array()?.iter().map(element).collect())
    }

    pub(super) fn as_word(&self) -> Option<&'a str> {
        self.value?.as_str()
    }

    pub(super) fn word(&self) -> Result<&'a str, Error> {
        self.as_word().ok_or_else(|| self.expected("a word in quotes"))
    }

    pub(super) fn choice<T: Copy>(&self, options: &[(&str, T)]) -> Result<T, Error> {
        let names =
            || options.iter().map(|(name, _)| format!("\"{name}\"")).collect::<Vec<_>>().join(", ");
        let word = self.as_word().ok_or_else(|| self.expected(format!("one of {}", names())))?;
        names::choose("value", word.trim(), options.iter().copied())
            .map_err(|error| self.place(error))
    }

    pub(super) fn number<T>(&self, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        text::whole_number(self.value.and_then(Value::as_integer), range)
            .map_err(|what| self.expected(what))
    }

    pub(super) fn list<T: Copy, const N: usize>(
        &self,
        element: impl FnMut(&Self) -> Result<T, Error>,
    ) -> Result<List<T, N>, Error> {
        let elements = self.elements().ok_or_else(|| self.expected("a list in square brackets"))?;
        let values = elements.iter().map(element).collect::<Result<Vec<_>, _>>()?;
        List::new(&values).map_err(|error| self.error(error))
    }
}

/// A type with one way to be written in a rules file.
pub(super) trait Toml: Sized {
    fn read(node: &Node) -> Result<Self, Error>;
    fn write(&self) -> String;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Toml for $number {
            fn read(node: &Node) -> Result<Self, Error> {
                node.number(0..=Self::MAX)
            }

            fn write(&self) -> String {
                self.to_string()
            }
        }
    )*};
}
numbers!(u8, u16);

impl Toml for bool {
    fn read(node: &Node) -> Result<Self, Error> {
        node.value.and_then(Value::as_bool).ok_or_else(|| node.expected("true or false"))
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

const BITS_A_MILLI: f64 = 65536.0;

fn from_millis(millis: f64) -> Option<Span> {
    (0.0..=60_000.0)
        .contains(&millis)
        .then(|| Span::from_bits((millis * BITS_A_MILLI).round() as u32))
}

impl Toml for Span {
    fn read(node: &Node) -> Result<Self, Error> {
        let span = match node.value {
            Some(Value::Integer(millis)) => from_millis(*millis.value() as f64),
            Some(Value::Float(millis)) => from_millis(*millis.value()),
            _ => node.as_word().and_then(|words| {
                let words = words.trim().to_ascii_lowercase();
                let frames =
                    words.trim_end_matches('s').strip_suffix("frame")?.trim().parse().ok()?;
                (frames <= 3600).then(|| Self::from_frames(frames))
            }),
        };
        span.ok_or_else(|| node.expected("0 to 60000 ms, or a time like \"16 frames\""))
    }

    fn write(&self) -> String {
        let frames = self.to_bits() / Self::from_frames(1).to_bits();
        if frames > 0 && Self::from_frames(frames as u16) == *self && *self != Self::MAX {
            return format!("\"{frames} frame{}\"", if frames == 1 { "" } else { "s" });
        }
        // The fewest decimals that read back the same. Five always do.
        let millis = f64::from(self.to_bits()) / BITS_A_MILLI;
        let exact = |text: &String| text.parse().ok().and_then(from_millis) == Some(*self);
        (0..5)
            .map(|decimals| format!("{millis:.decimals$}"))
            .find(exact)
            .unwrap_or(format!("{millis:.5}"))
    }
}

/// A list on one line, or eight values to a line if it is long.
fn write_list<T: Toml>(values: &[T]) -> String {
    let values: Vec<_> = values.iter().map(T::write).collect();
    if values.len() <= 16 {
        return format!("[{}]", values.join(", "));
    }
    let lines: Vec<_> = values.chunks(8).map(|line| line.join(", ")).collect();
    write_lines(&lines)
}

pub(super) fn write_lines(lines: &[String]) -> String {
    format!("[\n    {},\n]", lines.join(",\n    "))
}

impl<T: Toml + Copy, const N: usize> Toml for List<T, N> {
    fn read(node: &Node) -> Result<Self, Error> {
        node.list(T::read)
    }

    fn write(&self) -> String {
        write_list(self)
    }
}

impl<T: Toml + Copy, const N: usize> Toml for [T; N] {
    fn read(node: &Node) -> Result<Self, Error> {
        let wrong = || node.expected(format!("a list of {N} numbers, for 0 to {} lines", N - 1));
        let values = node
            .elements()
            .ok_or_else(wrong)?
            .iter()
            .map(T::read)
            .collect::<Result<Vec<_>, _>>()?;
        values.try_into().map_err(|_| wrong())
    }

    fn write(&self) -> String {
        write_list(self)
    }
}

/// The word for `value` among `options`, in quotes.
pub(super) fn write_choice<T: PartialEq>(value: &T, options: &[(&str, T)]) -> String {
    let name = options.iter().find(|(_, option)| option == value).map_or("", |(name, _)| name);
    format!("\"{name}\"")
}
