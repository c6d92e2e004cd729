//! Plain values in a rules file: numbers, switches, times, words and lists of them.

use tetris_core::Span;
use tetris_core::rules::List;

use crate::toml::Node;
use crate::{Error, names};

/// A list in square brackets, each of whose elements `element` reads.
pub(super) fn read_list<T: Copy, const N: usize>(
    node: &Node,
    element: impl FnMut(&Node) -> Result<T, Error>,
) -> Result<List<T, N>, Error> {
    let elements = node.elements().ok_or_else(|| node.expected("a list in square brackets"))?;
    let values = elements.iter().map(element).collect::<Result<Vec<_>, _>>()?;
    List::new(&values).map_err(|error| node.error(error))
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
        node.switch()
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

impl<T: Toml> Toml for Option<T> {
    fn read(node: &Node) -> Result<Self, Error> {
        let is_none = node.as_word().is_some_and(|word| names::same(word, "none"));
        if is_none || node.elements().is_some_and(|elements| elements.is_empty()) {
            return Ok(None);
        }
        let or_none = |error: Error| node.error(format!("{}; or write \"none\"", error.cause()));
        T::read(node).map(Some).map_err(or_none)
    }

    fn write(&self) -> String {
        self.as_ref().map_or("\"none\"".into(), T::write)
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
        let span = match node.as_real() {
            Some(millis) => from_millis(millis),
            None => node.as_word().and_then(|words| {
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
        read_list(node, T::read)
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
