//! `Placement`: a piece at a place.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use tetris_core::{Choice, Kind, Piece, Preset, Rotation, Shape, Spin};
use tetris_formats::names;

use crate::arguments::{invalid, within};
use crate::rules::{self, Rules};

/// In the order of their numbers.
const SPINS: [(&str, Spin); 3] = [("none", Spin::None), ("mini", Spin::Mini), ("full", Spin::Full)];

/// A piece at a place, with the spin that it arrives by, and whether hold is used first.
///
/// `x` is its leftmost column and `y` its lowest row, from 0 at the left wall and the floor.
/// `rotation` counts quarter turns clockwise. Two rotations that cover the same cells are equal.
#[pyclass(module = "tetris_engine", frozen, eq, hash)]
pub struct Placement {
    rules: Rules,
    choice: Choice,
}

impl Placement {
    pub const fn of(rules: Rules, choice: Choice) -> Self {
        Self { rules, choice }
    }

    /// What it is in a game under `rules`.
    pub fn choice_under(&self, rules: &tetris_core::Rules) -> PyResult<Choice> {
        match std::ptr::eq(rules, &*self.rules.0) || *rules == *self.rules.0 {
            true => Ok(self.choice),
            false => Err(invalid("the placement was made under other rules than the game's")),
        }
    }
}

/// What makes two choices the same.
pub fn identity(choice: &Choice) -> (Kind, Shape, u8, u8, Spin, bool) {
    let piece = &choice.piece;
    (piece.kind(), piece.shape(), piece.x(), piece.y(), choice.spin, choice.hold)
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        identity(&self.choice) == identity(&other.choice)
    }
}

impl Hash for Placement {
    fn hash<H: Hasher>(&self, state: &mut H) {
        identity(&self.choice).hash(state);
    }
}

#[pymethods]
impl Placement {
    #[new]
    #[pyo3(signature = (
        piece, rotation = 0, x = 0, y = 0, spin = "none", hold = false, rules = Preset::Modern.into()
    ))]
    fn new(
        piece: char,
        rotation: i64,
        x: i64,
        y: i64,
        spin: &str,
        hold: bool,
        rules: Rules,
    ) -> PyResult<Self> {
        let (kind, spec) = (rules::kind(&rules.0, piece)?, rules.0.spec());
        let rotation = Rotation::ALL[within("rotation", rotation, 0..=3)?];
        let piece = Piece::new(&rules.0, kind, rotation).ok_or_else(|| invalid("no such piece"))?;
        let x = within("x", x, 0..=spec.width - 1)?;
        let y = within("y", y, 0..=spec.total_height() - 1)?;
        let spin = names::choose("spin", spin, SPINS).map_err(invalid)?;
        Ok(Self { choice: Choice::new(piece.at(x, y), spin, hold), rules })
    }

    /// The piece's letter.
    #[getter]
    fn piece(&self) -> char {
        rules::letter(&self.rules.0, self.choice.piece.kind())
    }

    /// Quarter turns clockwise, 0 to 3.
    #[getter]
    fn rotation(&self) -> u8 {
        self.choice.piece.rotation() as u8
    }

    /// The leftmost column.
    #[getter]
    fn x(&self) -> u8 {
        self.choice.piece.x()
    }

    /// The lowest row, from the floor.
    #[getter]
    fn y(&self) -> u8 {
        self.choice.piece.y()
    }

    /// `"none"`, `"mini"` or `"full"`.
    #[getter]
    fn spin(&self) -> &'static str {
        SPINS[self.choice.spin as usize].0
    }

    /// Whether the piece is the one that hold brings.
    #[getter]
    fn hold(&self) -> bool {
        self.choice.hold
    }

    /// The `(x, y)` of each cell, lowest first.
    #[getter]
    fn cells(&self) -> Vec<(u8, u8)> {
        self.choice.piece.cells().collect()
    }

    /// The piece's colour, numbered as in `Game.colours`.
    #[getter]
    fn colour(&self) -> u8 {
        self.choice.piece.colour().number()
    }

    fn __repr__(&self) -> String {
        let (piece, rotation, x, y) = (self.piece(), self.rotation(), self.x(), self.y());
        let mut text = format!("Placement('{piece}', rotation={rotation}, x={x}, y={y}");
        if self.choice.spin != Spin::None {
            text += &format!(", spin='{}'", self.spin());
        }
        text + if self.hold() { ", hold=True)" } else { ")" }
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let (spin, hold, rules) = (self.spin(), self.hold(), self.rules.clone());
        let arguments = (self.piece(), self.rotation(), self.x(), self.y(), spin, hold, rules);
        Ok((py.get_type::<Self>(), arguments.into_pyobject(py)?))
    }
}

/// A lock, which Python sees as the named tuple in `lock.py`.
pub struct Lock(pub tetris_core::Lock);

impl<'py> IntoPyObject<'py> for Lock {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static CLASS: pyo3::sync::PyOnceLock<Py<PyType>> = pyo3::sync::PyOnceLock::new();
        let Self(lock) = self;
        CLASS.import(py, "tetris_engine.lock", "Lock")?.call1((
            lock.lines(),
            SPINS[lock.spin() as usize].0,
            lock.points(),
            lock.attack(),
            lock.sent(),
            lock.risen(),
            lock.combo(),
            lock.is_back_to_back(),
            lock.is_perfect_clear(),
        ))
    }
}
