//! How gravity is written in a rules file.

use tetris_core::Span;
use tetris_core::rules::{Gravity, List};

use super::compound::{fields, unwritable};
use super::value::{Toml, write_lines};
use crate::Error;
use crate::toml::Node;

/// A level, and the time that a row takes from it on.
impl Toml for (u16, Span) {
    fn read(node: &Node) -> Result<Self, Error> {
        match node.elements().as_deref() {
            Some([level, time]) => Ok((u16::read(level)?, Span::read(time)?)),
            _ => Err(node.expected("a level and a time, like [30, 700]")),
        }
    }

    fn write(&self) -> String {
        format!("[{}, {}]", self.0, self.1.write())
    }
}

/// Rows a second, in thousandths.
fn read_growth(node: &Node) -> Result<u16, Error> {
    let rows = node.as_real();
    let thousandths = rows.map(|rows| (rows * 1000.0).round() as u16);
    thousandths
        .filter(|&thousandths| Some(f64::from(thousandths) / 1000.0) == rows)
        .ok_or_else(|| node.expected("0 to 65.535 rows a second, with up to three decimals"))
}

impl Toml for Gravity {
    fn read(node: &Node) -> Result<Self, Error> {
        const FORMS: &str =
            "{ start, step, floor }, { start, floor, points } or { start, after_seconds, growth }";
        if let Some(elements) = node.elements() {
            return match elements.first().and_then(Node::elements) {
                Some(_) => List::read(node).map(Self::Steps),
                None => List::read(node).map(Self::Table),
            };
        }
        if node.entries().is_none() {
            return Ok(Self::Table(List::new(&[Span::read(node)?]).map_err(Error::new)?));
        }
        match fields(node, ["start", "floor", "step", "points", "after_seconds", "growth"], FORMS)?
        {
            [Some(start), Some(floor), Some(step), None, None, None] => Ok(Self::Linear {
                start: Span::read(&start)?,
                step: Span::read(&step)?,
                floor: Span::read(&floor)?,
            }),
            [Some(start), Some(floor), None, Some(points), None, None] => Ok(Self::Decay {
                start: Span::read(&start)?,
                floor: Span::read(&floor)?,
                points: points.number(1..=1000)?,
            }),
            [Some(start), None, None, None, Some(after), Some(growth)] => Ok(Self::Rising {
                start: Span::read(&start)?,
                after: u16::read(&after)?,
                growth: read_growth(&growth)?,
            }),
            _ => Err(node.expected(FORMS)),
        }
    }

    fn write(&self) -> String {
        match self {
            Self::Linear { start, step, floor } => {
                format!(
                    "{{ start = {}, step = {}, floor = {} }}",
                    start.write(),
                    step.write(),
                    floor.write()
                )
            }
            Self::Decay { start, floor, points } => {
                format!(
                    "{{ start = {}, floor = {}, points = {points} }}",
                    start.write(),
                    floor.write()
                )
            }
            Self::Table(table) => table.write(),
            Self::Steps(steps) => {
                let line = |steps: &[(u16, Span)]| {
                    Vec::from_iter(steps.iter().map(Toml::write)).join(", ")
                };
                write_lines(&Vec::from_iter(steps.chunks(5).map(line)))
            }
            Self::Rising { start, after, growth } => format!(
                "{{ start = {}, after_seconds = {after}, growth = {} }}",
                start.write(),
                f64::from(*growth) / 1000.0
            ),
            other => unwritable(other),
        }
    }
}
