//! The network in floating point, and gradient descent on it by Adam.

use tetris_bot::training::{INPUT_ONE, INPUTS, Network, Style, UNIT_ONE, UNITS, View, shared};

use crate::play::Lesson;
use crate::random::Random;

/// Where the weights of the units begin, after those of the inputs.
const OUTPUTS: usize = INPUTS * UNITS;
const LESSONS_A_STEP: usize = 512;
/// Pulls unused weights to zero, so that a strange board is judged by its counted features.
const DECAY: f32 = 0.02;

pub struct Learner {
    /// In the order of the stored form.
    weights: Vec<f32>,
    /// Running means: of the weights, which is what plays; of the gradient; and of its square.
    smoothed: Vec<f32>,
    momentum: Vec<f32>,
    variance: Vec<f32>,
}

/// What a weight is multiplied by to be stored.
fn scale(index: usize) -> f32 {
    let is_of_unit = index >= OUTPUTS && (index - OUTPUTS) % (UNITS + 1) < UNITS;
    (if is_of_unit { UNIT_ONE } else { INPUT_ONE }) as f32
}

impl Learner {
    /// From stored weights. If they are all zero, it starts afresh.
    pub fn new(bytes: &[u8; Network::BYTES], random: &mut Random) -> Self {
        let (narrow, wide) = bytes.split_at(OUTPUTS);
        let stored = (narrow.iter().map(|&byte| i16::from(byte as i8)))
            .chain(wide.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)));
        let is_blank = bytes.iter().all(|&byte| byte == 0);
        let weight = |(index, stored): (usize, i16)| match index {
            _ if !is_blank => f32::from(stored) / scale(index),
            ..UNITS => 0.0,
            UNITS..OUTPUTS => (random.below(201) as f32 - 100.0) / 4000.0,
            _ => [0.7, -0.7][(index - OUTPUTS) % (UNITS + 1) % 2],
        };
        let weights: Vec<_> = stored.enumerate().map(weight).collect();
        let (momentum, variance) = (vec![0.0; weights.len()], vec![1.0; weights.len()]);
        Self { smoothed: weights.clone(), weights, momentum, variance }
    }

    pub fn to_bytes(&self) -> [u8; Network::BYTES] {
        let mut stored = (self.smoothed.iter().enumerate())
            .map(|(index, weight)| (weight * scale(index)).round());
        let mut bytes: Vec<_> = stored.by_ref().take(OUTPUTS).map(|it| it as i8 as u8).collect();
        bytes.extend(stored.flat_map(|weight| (weight as i16).to_le_bytes()));
        bytes.try_into().expect("there is a weight for each")
    }

    /// Takes one step on some of the lessons, and returns their mean squared error.
    pub fn step(&mut self, lessons: &[Lesson], rate: f32, random: &mut Random) -> f32 {
        let (mut gradient, mut squares) = (vec![0.0; self.weights.len()], 0.0);
        let mut inputs = Vec::new();
        for _ in 0..LESSONS_A_STEP {
            let lesson = &lessons[random.below(lessons.len())];
            let view = &lesson.views[random.below(2)];
            inputs.clear();
            // Half are as at the end of a search, with no piece in sight.
            let in_sight = random.below(10).saturating_sub(4);
            inputs.extend(hiding(view, lesson.style, in_sight));
            inputs.extend(view.inputs.iter().map(|&input| (input, 1.0)));
            let wanted = lesson.value - view.counted;
            squares += self.add_gradient(&mut gradient, &inputs, lesson.style, wanted).powi(2);
        }
        // The first input is an empty row.
        gradient[..UNITS].fill(0.0);
        let means = self.momentum.iter_mut().zip(&mut self.variance);
        for ((weight, gradient), (momentum, variance)) in
            self.weights.iter_mut().zip(gradient).zip(means)
        {
            // The small constant keeps a mean from fading into numbers that are slow to work with.
            *momentum += 0.1 * (gradient + 1e-20 - *momentum);
            *variance += 0.005 * (gradient * gradient + 1e-20 - *variance);
            *weight -= rate * (*momentum / (variance.sqrt() + 10.0) + DECAY * *weight);
        }
        let most = f32::from(i8::MAX) / INPUT_ONE as f32;
        self.weights[..OUTPUTS].iter_mut().for_each(|weight| *weight = weight.clamp(-most, most));
        for (smoothed, weight) in self.smoothed.iter_mut().zip(&self.weights) {
            *smoothed += 0.01 * (weight - *smoothed);
        }
        squares / LESSONS_A_STEP as f32
    }

    /// Returns the error.
    fn add_gradient(
        &self,
        gradient: &mut [f32],
        inputs: &[(u16, f32)],
        style: Style,
        wanted: f32,
    ) -> f32 {
        let mut units = [0.0f32; UNITS];
        for &(input, amount) in inputs {
            let weights = &self.weights[usize::from(input) * UNITS..][..UNITS];
            units.iter_mut().zip(weights).for_each(|(unit, weight)| *unit += amount * weight);
        }
        let units = units.map(|unit| unit.max(0.0));
        let first = OUTPUTS + style as usize * (UNITS + 1);
        let outputs = &self.weights[first..=first + UNITS];
        let active = units.into_iter().chain([1.0]);
        let error = active.clone().zip(outputs).map(|(a, b)| a * b).sum::<f32>() - wanted;
        gradient[first..].iter_mut().zip(active).for_each(|(sum, unit)| *sum += error * unit);
        let blame: [f32; UNITS] =
            std::array::from_fn(|unit| if units[unit] > 0.0 { error * outputs[unit] } else { 0.0 });
        for &(input, amount) in inputs {
            let sums = &mut gradient[usize::from(input) * UNITS..][..UNITS];
            sums.iter_mut().zip(blame).for_each(|(sum, blame)| *sum += amount * blame);
        }
        error
    }
}

/// The shared inputs with only so many pieces in sight, and the rest put back in the bag.
fn hiding(view: &View, style: Style, in_sight: usize) -> impl Iterator<Item = (u16, f32)> {
    let (seen, hidden) = view.queue.split_at(in_sight.min(view.queue.len()));
    let put_back = |bag: u32, kind: &usize| (if bag == 0x7F { 0 } else { bag }) | 1 << kind;
    shared(style, seen.iter().copied(), hidden.iter().rev().fold(view.bag, put_back))
}
