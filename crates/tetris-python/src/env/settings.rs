//! What all the games of an environment have in common.

use std::ops::RangeInclusive;
use std::sync::Arc;

use pyo3::prelude::*;
use tetris_core::{Button, Millis, Rules, Supply};
use tetris_formats::names;
use tetris_formats::replay::Header;

use super::actions::drop_actions;
use crate::arguments::{invalid, within};
use crate::cells::Stamps;
use crate::game::Game;
use crate::rules::{button, require_garbage};

const MOST_ACTIONS: u16 = 1024;
/// The actions for tucks and spins, for each column of the field, unless the caller says.
const USUAL_EXTRAS: u16 = 8;

/// The fields of `Settings` in `settings.py`, unchecked.
#[derive(FromPyObject)]
pub struct Arguments<'py> {
    start: PyRef<'py, Game>,
    reward: String,
    garbage: f64,
    garbage_rows: [i64; 2],
    rows: Option<i64>,
    max_episode_steps: Option<i64>,
    buttons: Option<Vec<String>>,
    gravity: Option<i64>,
    step_ms: Option<i64>,
    afterstates: Option<String>,
    num_actions: Option<i64>,
}

#[derive(Clone, Copy)]
pub enum Reward {
    Lines,
    Score,
    Attack,
}

/// What is shown of the board that each choice leaves.
#[derive(Clone, Copy)]
pub enum Afterstates {
    Features,
    Boards,
}

/// What an action is.
#[derive(Clone)]
pub enum Controls {
    /// A tap on one of these.
    Buttons(Vec<Option<Button>>),
    /// One of so many placements.
    Placements { actions: u16, afterstates: Option<Afterstates> },
}

#[derive(Clone)]
pub struct Settings {
    /// How each episode starts, but for its seed.
    pub header: Header,
    pub controls: Controls,
    /// The steps in which an untimed piece falls a row, or 0 if it does not.
    pub gravity: u8,
    /// The time that a step takes in a timed game.
    pub step: Millis,
    pub reward: Reward,
    /// The chance of an attack after each piece, out of 2³².
    pub garbage_chance: u64,
    pub garbage_rows: RangeInclusive<u8>,
    /// The rows of a board that are observed.
    pub rows: u8,
    pub stamps: Stamps,
    /// The steps after which an episode is truncated.
    pub limit: usize,
}

impl Settings {
    pub fn new(arguments: Arguments<'_>) -> PyResult<Self> {
        let header = Header::clone(&arguments.start.header);
        let spec = header.rules.spec();
        if header.setup.supply == Supply::Caller {
            return Err(invalid("an environment deals its own pieces, so supply cannot be caller"));
        }
        let rewards =
            [("lines", Reward::Lines), ("score", Reward::Score), ("attack", Reward::Attack)];
        let reward = names::choose("reward", &arguments.reward, rewards).map_err(invalid)?;
        let chance = arguments.garbage;
        if !(0.0..=1.0).contains(&chance) {
            return Err(invalid(format!("garbage is a chance from 0 to 1, not {chance}")));
        }
        if chance > 0.0 || matches!(reward, Reward::Attack) {
            require_garbage(&header.rules)?;
        }
        let fewest = within("garbage_rows[0]", arguments.garbage_rows[0], 1..=u8::MAX)?;
        let most = within("garbage_rows[1]", arguments.garbage_rows[1], fewest..=u8::MAX)?;
        let rows = arguments.rows.unwrap_or(spec.height.into());
        let rows = within("rows", rows, 1..=spec.total_height())?;
        let limit = arguments.max_episode_steps.unwrap_or(isize::MAX as i64);
        Ok(Self {
            controls: controls(&arguments, &header.rules)?,
            gravity: arguments
                .gravity
                .map_or(Ok(0), |steps| within("gravity", steps, 1..=u8::MAX))?,
            step: Millis(arguments.step_ms.map_or(Ok(0), |ms| within("step_ms", ms, 1..=60_000))?),
            reward,
            garbage_chance: (chance * 2_f64.powi(32)) as u64,
            garbage_rows: fewest..=most,
            rows,
            stamps: Stamps::new(&header.rules, rows),
            limit: within("max_episode_steps", limit, 1..=isize::MAX as usize)?,
            header,
        })
    }

    /// A copy that shares no reference count, for which threads would contend at each restart.
    pub fn unshared(&self) -> Self {
        let mut copy = self.clone();
        copy.header.rules = Arc::new(Rules::clone(&self.header.rules));
        copy.header.queue = Arc::from(&*self.header.queue);
        copy
    }

    pub const fn afterstates(&self) -> Option<Afterstates> {
        match self.controls {
            Controls::Buttons(_) => None,
            Controls::Placements { afterstates, .. } => afterstates,
        }
    }

    pub fn action_count(&self) -> u16 {
        match &self.controls {
            Controls::Buttons(buttons) => buttons.len() as u16,
            Controls::Placements { actions, .. } => *actions,
        }
    }
}

fn controls(arguments: &Arguments<'_>, rules: &Rules) -> PyResult<Controls> {
    if let Some(names) = &arguments.buttons {
        within("the number of buttons", names.len() as i64, 1..=MOST_ACTIONS)?;
        let named = |name: &String| (name != "none").then(|| button(rules, name)).transpose();
        let buttons = names.iter().map(named).collect::<PyResult<_>>()?;
        return Ok(Controls::Buttons(buttons));
    }
    let drops = drop_actions(rules);
    let usual = drops + drops / 8 * USUAL_EXTRAS;
    let actions =
        within("num_actions", arguments.num_actions.unwrap_or(usual.into()), drops..=MOST_ACTIONS)?;
    let kinds = [("features", Afterstates::Features), ("boards", Afterstates::Boards)];
    let afterstates = arguments.afterstates.as_ref();
    let afterstates = afterstates.map(|name| names::choose("afterstates", name, kinds));
    Ok(Controls::Placements { actions, afterstates: afterstates.transpose().map_err(invalid)? })
}
