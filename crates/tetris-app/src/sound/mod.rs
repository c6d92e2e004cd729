//! The game's sounds.

use tetris_core::{DropOutcome, Event, Spin};

/// A sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    /// A piece moved sideways, or the choice in a menu did.
    Move,
    /// A piece turned or went into the hold, or a menu item was picked.
    Turn,
    /// A piece locked without a clear.
    Lock,
    /// Fewer than four lines were cleared.
    Clear,
    /// Four lines or more were cleared.
    ClearFour,
    /// A T-spin.
    Spin,
    /// The level rose, or a best score was set.
    Level,
    /// The game ended.
    GameOver,
}

impl Sound {
    /// The sounds that an event makes.
    pub(crate) fn of(event: &Event) -> impl Iterator<Item = Self> + use<> {
        let (sound, lock) = match event {
            Event::Shifted => (Some(Self::Move), None),
            Event::Turned(_) | Event::Held => (Some(Self::Turn), None),
            Event::Dropped(outcome) => {
                let sound = match outcome {
                    DropOutcome::Fell | DropOutcome::Landed => None,
                    DropOutcome::Locked(_) => Some(Self::Lock),
                    DropOutcome::Cleared(_) => Some(Self::Clear),
                    DropOutcome::ClearedFour(_) => Some(Self::ClearFour),
                    DropOutcome::GameOver(_) => Some(Self::GameOver),
                };
                (sound, outcome.lock())
            }
            _ => (None, None),
        };
        let spin = lock.filter(|lock| lock.spin() != Spin::None).map(|_| Self::Spin);
        let level = lock.filter(|lock| lock.is_level_up()).map(|_| Self::Level);
        [sound, spin, level].into_iter().flatten()
    }
}

/// How loud things should be, in percent. Both are 0 when the game is muted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Volumes {
    /// The effects.
    pub effects: u8,
    /// The music. It is also 0 while no game is running.
    pub music: u8,
}
