//! Checks on what callers pass, and the exceptions for what fails them.

use std::fmt::Display;
use std::fs::File;
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tetris_formats::Error;

/// A `ValueError`.
pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The argument called `name`, if it is in `range`.
pub fn within<T>(name: &str, value: impl Into<i128>, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let value = value.into();
    let narrow = T::try_from(value).ok().filter(|value| range.contains(value));
    narrow.ok_or_else(|| {
        invalid(format!("{name} must be {} to {}, not {value}", range.start(), range.end()))
    })
}

/// A seed, which is any number of 64 bits.
pub fn seed(value: i128) -> PyResult<u64> {
    within("seed", value, 0..=u64::MAX)
}

/// The `OSError` of `error`'s kind, naming the file.
pub fn about_file(path: &Path, error: io::Error) -> PyErr {
    io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
}

/// What `read` makes of a file.
pub fn read_file<T>(path: &Path, read: impl FnOnce(File) -> Result<T, Error>) -> PyResult<T> {
    let file = File::open(path).map_err(|error| about_file(path, error))?;
    read(file).map_err(|error| invalid(format!("{}: {error}", path.display())))
}
