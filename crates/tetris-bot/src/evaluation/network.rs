//! A network with one hidden layer, which `examples/train` finds by self-play. It works in whole
//! numbers, so it gives the same values on every machine.

use std::sync::{Arc, LazyLock};

use super::inputs::INPUTS;
use crate::lanes::{LANES, Lanes, Row};

/// The units of the hidden layer.
pub const UNITS: usize = 48;
/// What 1 is stored as: in a weight of an input, and in one of a unit.
pub const INPUT_ONE: i32 = 128;
/// See [`INPUT_ONE`].
pub const UNIT_ONE: i32 = 1024;
/// The score of a row of garbage.
pub(crate) const ROW: i32 = 512;

/// What the network plays for. Each has its own weights for the units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The modern attack, while nobody attacks back.
    Alone,
    /// The modern attack, with garbage coming.
    Battle,
    /// The attack of `versus`, with garbage coming.
    Versus,
}

impl Style {
    /// Every style.
    pub const ALL: [Self; 3] = [Self::Alone, Self::Battle, Self::Versus];

    /// What a gain counts for if it comes a piece later, in thousandths.
    pub const fn patience(self) -> i32 {
        match self {
            Self::Alone => 992,
            Self::Battle | Self::Versus => 975,
        }
    }
}

/// A signed number for each unit.
pub(super) type Hidden = [Row; UNITS / LANES];

/// The weights.
#[derive(Debug)]
pub struct Network {
    inputs: Box<[Hidden; INPUTS]>,
    /// For each style: a weight for each unit, and a constant in [`INPUT_ONE`]s.
    outputs: [([i16; UNITS], i16); Style::ALL.len()],
}

impl Network {
    /// As it is stored: an `i8` for each input and unit, and then for each style, a little-endian
    /// `i16` for each unit and one for the constant. After a change to the inputs or the units,
    /// fill the file with as many zeros as it needs, and train afresh.
    pub const TRAINED: &[u8; Self::BYTES] = include_bytes!("network.bin");
    /// The size of that.
    pub const BYTES: usize = INPUTS * UNITS + Style::ALL.len() * (UNITS + 1) * 2;

    pub(crate) fn trained() -> Arc<Self> {
        static TRAINED: LazyLock<Arc<Network>> =
            LazyLock::new(|| Network::from_bytes(Network::TRAINED).into());
        TRAINED.clone()
    }

    /// From the form of [`TRAINED`](Self::TRAINED).
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let (narrow, wide) = bytes.split_at(INPUTS * UNITS);
        let rows = vec![Hidden::default(); INPUTS];
        let mut inputs: Box<[Hidden; INPUTS]> = rows.try_into().expect("there are as many");
        let weights = inputs.iter_mut().flatten().flat_map(|row| &mut row.0);
        weights.zip(narrow).for_each(|(weight, &byte)| *weight = byte as i8 as u16);
        let wide = |index: usize| i16::from_le_bytes(wide.as_chunks().0[index]);
        let outputs = std::array::from_fn(|style| {
            let first = style * (UNITS + 1);
            (std::array::from_fn(|unit| wide(first + unit)), wide(first + UNITS))
        });
        Self { inputs, outputs }
    }

    /// What each unit gets from inputs that hold only so far.
    pub(super) fn sum(&self, inputs: impl Iterator<Item = (u16, f32)>) -> Hidden {
        let mut sums = [[0.0; LANES]; UNITS / LANES];
        for (input, amount) in inputs {
            for (sums, weights) in sums.iter_mut().zip(&self.inputs[usize::from(input)]) {
                for (sum, weight) in sums.iter_mut().zip(weights.0) {
                    *sum += amount * f32::from(weight as i16);
                }
            }
        }
        sums.map(|sums| Row(sums.map(|sum| sum.round() as i16 as u16)))
    }

    /// The score for the board whose `inputs` are in this `lane`. Here a vector holds sixteen units.
    #[inline(always)]
    pub(super) fn value<L: Lanes>(
        &self,
        style: Style,
        shared: &Hidden,
        inputs: &[Row],
        lane: usize,
    ) -> i32 {
        let mut sums = [L::splat(0); UNITS / LANES];
        for (sum, shared) in sums.iter_mut().zip(shared) {
            *sum = L::load(shared);
        }
        for input in inputs {
            for (sum, weights) in sums.iter_mut().zip(&self.inputs[usize::from(input.0[lane])]) {
                *sum = sum.plus(L::load(weights));
            }
        }
        let (weights, constant) = &self.outputs[style as usize];
        let mut total = i32::from(*constant) * UNIT_ONE;
        for (sums, weights) in sums.into_iter().zip(weights.as_chunks::<LANES>().0) {
            for (sum, &weight) in sums.row().0.into_iter().zip(weights) {
                total = total.wrapping_add(i32::from((sum as i16).max(0)) * i32::from(weight));
            }
        }
        total / (INPUT_ONE * UNIT_ONE / ROW)
    }
}
