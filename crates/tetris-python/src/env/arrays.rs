//! The arrays that a step writes, with a stretch of each for each game.

use numpy::{PyReadwriteArrayDyn, dtype};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::settings::{Afterstates, Controls, Settings};
use super::{CHOICE_COLUMNS, FEATURES, STATE, TOTALS};
use crate::arguments::invalid;

/// The part of an array that is one game's.
#[derive(Default)]
pub struct Shape {
    /// `None` if this environment does without the array.
    axes: Option<Vec<usize>>,
    size: usize,
}

fn shape(axes: &[usize]) -> Shape {
    Shape { axes: Some(axes.to_vec()), size: axes.iter().product() }
}

macro_rules! arrays {
    ($($name:ident: $element:ty,)*) => {
        #[derive(Default)]
        pub struct Layout { $($name: Shape,)* }

        /// The arrays themselves, which nothing else in Rust can use meanwhile.
        pub struct Borrowed<'py> { $($name: Option<PyReadwriteArrayDyn<'py, $element>>,)* }

        /// The arrays' elements for a run of games. One that is not in the layout has none.
        pub struct Arrays<'a> { $(pub $name: &'a mut [$element],)* }

        impl Layout {
            pub fn describe<'py>(
                &self,
                py: Python<'py>,
            ) -> Vec<(&'static str, Vec<usize>, Bound<'py, PyAny>)> {
                let all = [$((stringify!($name), &self.$name, dtype::<$element>(py)),)*];
                let used = all.into_iter().filter_map(|(name, shape, element)| {
                    Some((name, shape.axes.clone()?, element.into_any()))
                });
                used.collect()
            }
        }

        impl<'py> Borrowed<'py> {
            pub fn new(arrays: &Bound<'py, PyDict>) -> PyResult<Self> {
                let py = arrays.py();
                Ok(Self {$(
                    $name: (arrays.get_item(intern!(py, stringify!($name)))?)
                        .map(|array| array.extract())
                        .transpose()?,
                )*})
            }

            /// Fails unless they are of the right sizes for so many `games`.
            pub fn elements(&mut self, layout: &Layout, games: usize) -> PyResult<Arrays<'_>> {
                $(
                    let $name = self.$name.as_mut().map(|array| array.as_slice_mut());
                    let $name = $name.transpose()?.unwrap_or_default();
                    if $name.len() != games * layout.$name.size {
                        return Err(invalid(concat!(stringify!($name), " has been resized")));
                    }
                )*
                Ok(Arrays { $($name,)* })
            }
        }

        impl Arrays<'_> {
            /// Takes away the first so many `games`.
            pub fn split_off(&mut self, layout: &Layout, games: usize) -> Self {
                Self {$(
                    $name: self.$name.split_off_mut(..games * layout.$name.size).unwrap_or_default(),
                )*}
            }
        }
    };
}

arrays! {
    board: u8,
    pieces: u8,
    state: i16,
    choices: u8,
    features: f32,
    boards: u8,
    action_mask: i8,
    reward: f64,
    terminated: bool,
    truncated: bool,
    totals: i64,
    illegal: bool,
    left_out: i64,
}

impl Layout {
    pub fn new(settings: &Settings) -> Self {
        let spec = settings.header.rules.spec();
        let (rows, width) = (settings.rows.into(), spec.width.into());
        let mut layout = Self {
            board: shape(&[rows, width]),
            pieces: shape(&[2 + usize::from(spec.previews)]),
            state: shape(&[STATE.len()]),
            reward: shape(&[]),
            terminated: shape(&[]),
            truncated: shape(&[]),
            totals: shape(&[TOTALS.len()]),
            ..Self::default()
        };
        if let Controls::Placements { actions, afterstates } = settings.controls {
            let actions = actions.into();
            layout.choices = shape(&[actions, CHOICE_COLUMNS.len()]);
            layout.action_mask = shape(&[actions]);
            (layout.illegal, layout.left_out) = (shape(&[]), shape(&[]));
            match afterstates {
                Some(Afterstates::Features) => layout.features = shape(&[actions, FEATURES.len()]),
                Some(Afterstates::Boards) => layout.boards = shape(&[actions, rows, width]),
                None => {}
            }
        }
        layout
    }
}

/// The stretch of `array` that is game `index`'s, where each has `size` elements.
#[inline(always)]
pub fn stretch<T>(array: &mut [T], index: usize, size: usize) -> &mut [T] {
    &mut array[index * size..][..size]
}
