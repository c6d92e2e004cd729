//! `Rules`, and the ways to name them.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use tetris_core::{Button, Kind, Preset};
use tetris_formats::text::{self, Limit};
use tetris_formats::{names, pieces, rules};

use crate::arguments::{invalid, read_file};

/// The field, the pieces, their kicks, the timing and the points.
///
/// `source` is the name of a preset, the path of a rules file, or other `Rules`. `pieces` is the
/// path of a piece file, whose pieces take the place of the rules' own. `str(rules)` is a rules
/// file with every setting.
#[pyclass(module = "tetris_engine", frozen, eq, hash)]
#[derive(Clone, PartialEq, Hash)]
pub struct Rules(pub Arc<tetris_core::Rules>);

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Self {
        Self(Arc::new(preset.rules().clone()))
    }
}

impl<'py> FromPyObject<'_, 'py> for Rules {
    type Error = PyErr;

    fn extract(source: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(rules) = source.cast::<Self>() {
            return Ok(rules.get().clone());
        }
        let path: PathBuf = source.extract()?;
        if let Ok(name) = source.cast::<PyString>() {
            let name = name.to_str()?;
            match names::preset(name) {
                Ok(preset) => return Ok(preset.into()),
                Err(error) if !name.contains(['.', '/', '\\']) && !path.is_file() => {
                    return Err(invalid(error));
                }
                Err(_) => {}
            }
        }
        let rules = read_file(&path, |file| rules::parse(&text::read(file, Limit::SMALL)?))?;
        Ok(Self(Arc::new(rules)))
    }
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (source = Preset::Modern.into(), *, pieces = None))]
    fn new(source: Self, pieces: Option<PathBuf>) -> PyResult<Self> {
        let Some(path) = pieces else { return Ok(source) };
        let mut spec = *source.0.spec();
        spec.pieces = read_file(&path, |file| pieces::parse(&text::read(file, Limit::SMALL)?))?;
        Ok(Self(Arc::new(tetris_core::Rules::new(spec).map_err(invalid)?)))
    }

    /// The rules in the text of a rules file, such as `"base = 'classic'\nwidth = 6"`.
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        Ok(Self(Arc::new(rules::parse(text).map_err(invalid)?)))
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> u8 {
        self.0.spec().width
    }

    /// The number of visible rows.
    #[getter]
    fn height(&self) -> u8 {
        self.0.spec().height
    }

    /// How many coming pieces are shown.
    #[getter]
    fn previews(&self) -> u8 {
        self.0.spec().previews
    }

    /// The letters of the pieces. Observations number them from 1, in this order.
    #[getter]
    fn pieces(&self) -> String {
        self.0.kinds().map(|kind| letter(&self.0, kind)).collect()
    }

    /// The names of the buttons that these rules have.
    #[getter]
    fn buttons(&self) -> Vec<&'static str> {
        let buttons = Button::ALL.iter().filter(|&&button| has_button(&self.0, button));
        buttons.map(|button| button.name()).collect()
    }

    fn __str__(&self) -> String {
        rules::print(&self.0)
    }

    fn __repr__(&self) -> String {
        match Preset::ALL.iter().find(|preset| *preset.rules() == *self.0) {
            Some(preset) => format!("Rules('{}')", preset.name()),
            None => format!("<Rules {}x{} {}>", self.width(), self.height(), self.pieces()),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("parse")?, (self.__str__(),)))
    }
}

/// The letter of one of the rules' own pieces.
pub fn letter(rules: &tetris_core::Rules, kind: Kind) -> char {
    rules.name_of(kind).unwrap_or('?')
}

/// The piece with this letter.
pub fn kind(rules: &tetris_core::Rules, letter: char) -> PyResult<Kind> {
    rules.kind_named(letter).ok_or_else(|| invalid(format!("these rules have no piece {letter:?}")))
}

/// The button with this name, which the rules must have.
pub fn button(rules: &tetris_core::Rules, name: &str) -> PyResult<Button> {
    let button = names::button(name).map_err(invalid)?;
    match has_button(rules, button) {
        true => Ok(button),
        false => Err(invalid(format!("these rules have no {} button", button.name()))),
    }
}

/// Fails if garbage that is sent to a game would be ignored.
pub fn require_garbage(rules: &tetris_core::Rules) -> PyResult<()> {
    let error = || invalid("these rules take no garbage; `modern` and `versus` do");
    rules.spec().garbage.map(drop).ok_or_else(error)
}

const fn has_button(rules: &tetris_core::Rules, button: Button) -> bool {
    match button {
        Button::HardDrop => rules.spec().hard_drop,
        Button::Rotate180 => rules.spec().half_turn,
        Button::Hold => rules.spec().hold,
        _ => true,
    }
}
