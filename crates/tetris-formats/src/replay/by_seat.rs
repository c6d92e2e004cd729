//! Plays a replay for those who follow each player's game by itself.

use tetris_core::{Event, Input, Seat};

use super::{Match, MatchGame, Replay};
use crate::Error;

impl Replay {
    /// [Plays](Self::play_with) the replay, and after each step tells `on_step` of each seat: its
    /// input, if the step was that, its events, and its game as it then stands.
    ///
    /// ```
    /// use tetris_formats::replay::Replay;
    ///
    /// let replay: Replay = "tetris-replay 1\nduel race\n0 2 left\n0 2 hard-drop".parse()?;
    /// let mut counts = [(0, 0); 2];
    /// replay.play_by_seat(|seat, input, events, _game| {
    ///     counts[seat.index()].0 += input.iter().count();
    ///     counts[seat.index()].1 += events.len();
    /// })?;
    /// assert_eq!(counts, [(0, 0), (2, 2)]);
    /// # Ok::<(), tetris_formats::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`play`](Self::play).
    pub fn play_by_seat(
        &self,
        mut on_step: impl FnMut(Seat, Option<Input>, &[Event], &MatchGame),
    ) -> Result<Match, Error> {
        let (mut applied, mut events) = (0, Vec::new());
        self.play_with(|step| {
            let entry = self.entries[applied..step.inputs].first();
            let is_alone = step.played.contest().is_none();
            for (seat, game) in step.played.seats().zip(step.played.games()) {
                let own = step.seat_events.iter().filter(|(whose, _)| *whose == seat);
                events.clear();
                events.extend(own.map(|&(_, event)| event));
                let entry = entry.filter(|entry| is_alone || entry.seat() == seat);
                on_step(seat, entry.map(|entry| entry.input), &events, game);
            }
            applied = step.inputs;
        })
    }
}
