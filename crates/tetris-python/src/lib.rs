//! The compiled part of the Python package `tetris_engine`.
//!
//! The documentation of a class or method here is its docstring, and its types are in
//! `python/tetris_engine/_native.pyi`.

mod arguments;
mod bot;
mod cells;
mod env;
mod finesse;
mod game;
mod history;
mod placement;
mod replay;
mod results;
mod review;
mod rules;
mod solver;
mod start;

/// The compiled part of `tetris_engine`.
#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;
    use tetris_core::{Button, Mode, Preset};

    #[pymodule_export]
    use crate::{
        bot::Bot, env::Batch, game::Game, placement::Placement, replay::Replay, rules::Rules,
    };
    #[pymodule_export]
    use crate::{
        finesse::{fewest_presses, finesse},
        review::review,
        solver::{perfect_clear, solve},
    };

    /// Python aligns an object to two words at most, so what needs more, as the bot's vectors do,
    /// must be in a `Box`.
    const _: () = assert!(
        align_of::<(Batch, Bot, Game, Placement, Replay, Rules)>() <= 2 * size_of::<usize>()
    );

    #[pymodule_init]
    fn add_names(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let add = |list, names: Vec<&str>| module.add(list, PyTuple::new(module.py(), names)?);
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        add("BUTTONS", Button::ALL.iter().map(|button| button.name()).collect())?;
        add("MODES", Mode::ALL.iter().map(|mode| mode.name()).collect())?;
        add("PRESETS", Preset::ALL.iter().map(|preset| preset.name()).collect())?;
        add("CHOICE_COLUMNS", crate::env::CHOICE_COLUMNS.into())?;
        add("FEATURES", crate::env::FEATURES.into())?;
        add("STATE", crate::env::STATE.into())?;
        add("TOTALS", crate::env::TOTALS.into())
    }
}
