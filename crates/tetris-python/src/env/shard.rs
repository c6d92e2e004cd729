//! The games that one thread steps.

use std::ops::Range;

use pyo3::prelude::*;
use tetris_bot::generator::Generator;
use tetris_core::{Choice, Input};
use tetris_formats::replay::Entry;

use super::actions::Offer;
use super::afterstates::{Trials, Turn};
use super::arrays::{Arrays, Layout};
use super::episode::{Episode, Saved};
use super::prefetch::prefetch;
use super::settings::{Controls, Settings};
use crate::replay::{self, Replay};

/// The games that are stepped together: enough that many have the same button, or the same piece
/// for the generator's lanes, and few enough to stay in the cache.
const BUTTONS_GROUP: usize = 64;
const PLACEMENTS_GROUP: usize = 256;

// Two threads never write to the same cache line.
#[repr(align(128))]
pub struct Shard {
    settings: Settings,
    pub episodes: Vec<Episode>,
    /// One for each episode, or in the buttons environment none.
    pub offers: Vec<Offer>,
    generator: Generator,
    trials: Trials,
    /// Room for a group's choices.
    lists: Vec<Vec<Choice>>,
}

impl Shard {
    pub fn new(settings: &Settings, games: usize) -> PyResult<Self> {
        let settings = settings.unshared();
        let episode = Episode::new(&settings)?;
        Ok(Self {
            generator: Generator::new(&settings.header.rules),
            trials: Trials::new(&settings, &episode),
            episodes: vec![episode; games],
            offers: match settings.controls {
                Controls::Buttons(_) => Vec::new(),
                Controls::Placements { actions, .. } => vec![Offer::new(actions); games],
            },
            lists: vec![Vec::new(); PLACEMENTS_GROUP.min(games)],
            settings,
        })
    }

    pub const fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn restart(&mut self, index: usize, seed: Option<u64>) {
        self.episodes[index].restart(&mut self.settings, seed);
    }

    pub fn load(&mut self, index: usize, saved: Saved) -> PyResult<()> {
        self.episodes[index].load(&self.settings, saved)
    }

    /// Plays `actions`, if there are any, and writes every game to `out`.
    pub fn run(
        &mut self,
        actions: Option<&[u16]>,
        layout: &Layout,
        mut out: Arrays<'_>,
        reused: bool,
    ) {
        let has_buttons = matches!(self.settings.controls, Controls::Buttons(_));
        let size = if has_buttons { BUTTONS_GROUP } else { PLACEMENTS_GROUP };
        for first in (0..self.episodes.len()).step_by(size) {
            let group = first..self.episodes.len().min(first + size);
            let mut out = out.split_off(layout, group.len());
            match actions.map(|actions| &actions[group.clone()]) {
                Some(actions) if has_buttons => self.press(first, actions),
                Some(actions) => self.place(first, actions),
                None => {}
            }
            Episode::observe(&self.episodes[group.clone()], &self.settings, &mut out);
            if !has_buttons {
                self.offer(group, &mut out, reused);
            }
        }
    }

    /// Takes the games with the same action together, so that the processor can foresee what each
    /// step does.
    #[inline(never)]
    fn press(&mut self, first: usize, actions: &[u16]) {
        let mut alike = [0_u64; 16];
        for (place, &action) in actions.iter().enumerate() {
            alike[usize::from(action) % 16] |= 1 << place;
        }
        let (mut order, mut count) = ([0; BUTTONS_GROUP + 4], 0);
        for mut places in alike {
            while places != 0 {
                order[count % BUTTONS_GROUP] = places.trailing_zeros() as usize;
                (places, count) = (places & (places - 1), count + 1);
            }
        }
        let episodes = &mut self.episodes[first..][..actions.len()];
        for &[place, _, soon, _, later] in order.array_windows().take(count) {
            episodes[later].prefetch();
            episodes[soon].actions.last().into_iter().for_each(prefetch);
            step(&mut self.settings, &mut episodes[place], None, actions[place], drop);
        }
    }

    #[inline(never)]
    fn place(&mut self, first: usize, actions: &[u16]) {
        for (index, &action) in (first..).zip(actions) {
            self.episodes.get(index + 2).into_iter().for_each(prefetch);
            self.offers.get(index + 2).into_iter().for_each(Offer::prefetch);
            let (episode, offer) = (&mut self.episodes[index], &self.offers[index]);
            step(&mut self.settings, episode, Some(offer), action, drop);
        }
    }

    /// Finds and observes the choices of a group, whose games are those of `out`.
    #[inline(never)]
    fn offer(&mut self, group: Range<usize>, out: &mut Arrays<'_>, reused: bool) {
        let Self { settings, episodes, offers, generator, trials, lists } = self;
        let (episodes, offers) = (&episodes[group.clone()], &mut offers[group]);
        let games = Vec::from_iter(episodes.iter().map(|each| &*each.game));
        generator.choices_of_each(&games, &mut lists[..games.len()]);
        for (index, (episode, offer)) in episodes.iter().zip(offers).enumerate() {
            lists.get(index + 1).into_iter().for_each(|next| prefetch(&next[..]));
            let turn = Turn { settings, episode, choices: &lists[index], offer };
            trials.observe(turn, index, out, reused);
        }
    }

    /// Plays an episode again from its seed and actions, to learn its inputs.
    pub fn replay(settings: &Settings, episode: &Episode) -> PyResult<Replay> {
        let Self { mut settings, mut episodes, mut offers, mut generator, .. } =
            Self::new(settings, 1)?;
        let (again, mut choices, mut entries) = (&mut episodes[0], Vec::new(), Vec::new());
        again.restart(&mut settings, Some(episode.seed));
        for &action in &episode.actions {
            if let Some(offer) = offers.first_mut() {
                generator.choices(&again.game, &mut choices);
                offer.fill(&settings.header.rules, &choices, |_, _| {});
            }
            step(&mut settings, again, offers.first(), action, |entry| entries.push(entry));
        }
        replay::record(settings.header, entries, &episode.game.to_match_game())
    }
}

/// Plays `action`, or starts the next episode if this one has ended.
#[inline(always)]
fn step(
    settings: &mut Settings,
    episode: &mut Episode,
    offer: Option<&Offer>,
    action: u16,
    record: impl FnMut(Entry),
) {
    if episode.has_ended(settings) {
        episode.restart(settings, None);
    } else if let Some(offer) = offer {
        let choice = offer.get(action, &episode.game);
        episode.illegal = choice.is_none() && !episode.game.is_over();
        episode.step(settings, action, choice.map(Input::Place), record);
    } else if let Controls::Buttons(buttons) = &settings.controls {
        let tap = buttons[usize::from(action)].map(Input::Tap);
        episode.step(settings, action, tap, record);
    }
}
