//! Makes the named tuples of `results.py`.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

/// The one of that name, with these fields in their order.
pub fn named<'py>(
    py: Python<'py>,
    name: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("tetris_engine.results")?.getattr(name)?.call1(fields)
}
