//! Plays a replay.

use tetris_core::{Event, Millis, Player, Seat};

use super::played::player_in;
use super::print::hex;
use super::{End, Entry, Match, Replay};
use crate::Error;

/// How many more pieces than inputs a replay may lock. Some rules play on for ever by themselves,
/// and a two-line file could otherwise ask for hours of work.
const UNATTENDED_PIECES: u64 = 1_000_000;

/// What [`Replay::play_with`] tells after each input, and after each moment at which a timer fired.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The match as it now stands.
    pub played: &'a Match,
    /// How many of the replay's inputs have been applied.
    pub inputs: usize,
    /// What has happened since the step before.
    pub seat_events: &'a [(Seat, Event)],
    /// The same, of the first two seats only.
    pub events: &'a [(Player, Event)],
}

impl Replay {
    /// Plays to the end, and returns the match as it then stands. If its last millisecond ends a
    /// round, one more passes, so that the round is decided.
    ///
    /// # Errors
    ///
    /// If the header does not start a match, a game refuses a placement or a deal, the match ends with other hashes than the replay's,
    /// or it locks over a million more pieces than it has inputs.
    pub fn play(&self) -> Result<Match, Error> {
        self.play_with(|_| {})
    }

    /// The same, calling `on_step` all the way.
    ///
    /// ```
    /// use tetris_formats::replay::Replay;
    ///
    /// let replay: Replay = "tetris-replay 1\nqueue OO\n0 hard-drop\n500 hard-drop".parse()?;
    /// let mut heights = Vec::new();
    /// replay.play_with(|step| heights.push(step.played.games()[0].board().stack_height()))?;
    /// assert_eq!(heights, [2, 2, 4]);
    /// # Ok::<(), tetris_formats::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`play`](Self::play). A wrong hash is found only after the last step.
    pub fn play_with(&self, mut on_step: impl FnMut(Step<'_>)) -> Result<Match, Error> {
        let (mut played, mut inputs) = (Match::new(&self.header)?, 0);
        let (mut seat_events, mut events) = (Vec::new(), Vec::new());
        let most_pieces = UNATTENDED_PIECES + self.entries.len() as u64;
        while let Some(deadline) = played.next_deadline() {
            let (now, next) = (played.time(), self.entries.get(inputs));
            let until = next.map_or_else(|| self.duration(), |entry| entry.time);
            if now < until {
                let until = until.min(Millis(now.0.saturating_add(deadline.0)));
                played.run_to(until, noting(&mut seat_events));
            } else if let Some(entry) = next {
                played.check(entry).map_err(|error| self.locate(error, inputs))?;
                played.input(entry.seat(), entry.input, noting(&mut seat_events));
                inputs += 1;
            } else if let Some(decided) = played.once_decided() {
                played = decided;
            } else {
                break;
            }
            if played.has_locked_over(most_pieces) {
                return Err(Error::new(format!(
                    "the game plays on by itself past the limit of {UNATTENDED_PIECES} pieces without input"
                )));
            }
            let of_player = |&(seat, event)| Some((player_in(seat)?, event));
            events.extend(seat_events.iter().filter_map(of_player));
            on_step(Step { played: &played, inputs, seat_events: &seat_events, events: &events });
            seat_events.clear();
            events.clear();
        }
        self.check_hashes(&played.hashes()).map(|()| played)
    }

    /// Says that `error` is about the input at `index`.
    fn locate(&self, error: Error, index: usize) -> Error {
        match self.lines.0.get(index) {
            Some(&line) => error.on_line(line as usize),
            None => error.about(&format!("input {}", index + 1)),
        }
    }

    fn check_hashes(&self, found: &[u32]) -> Result<(), Error> {
        let is_wrong = |end: &&End| !end.hashes.is_empty() && end.hashes != found;
        let Some(end) = self.end.as_ref().filter(is_wrong) else { return Ok(()) };
        let error = Error::new(format!(
            "the hash is {}, but the game ends with {}; if you edited the replay, remove the hash",
            hex(&end.hashes),
            hex(found)
        ));
        Err(end.line.into_iter().fold(error, Error::on_line))
    }
}

/// One listener for every caller of [`Replay::play_with`], so that the game is compiled only once.
fn noting(events: &mut Vec<(Seat, Event)>) -> impl FnMut(Seat, Event) {
    |seat, event| events.push((seat, event))
}

impl Match {
    /// Refuses the entry if its game would pass over it, and that is not because it has ended.
    fn check(&self, entry: &Entry) -> Result<(), Error> {
        let seat = if self.contest().is_some() { entry.seat() } else { Seat::default() };
        match self.games().get(seat.index()) {
            None => Err(Error::new(format!("there is no seat {seat}"))),
            Some(game) if game.is_over() || self.decision().is_some() => Ok(()),
            Some(game) => game.check(entry.input).map_err(Error::new),
        }
    }

    /// The match a millisecond on, if its round waits only for that to be decided.
    fn once_decided(&self) -> Option<Self> {
        self.battle().filter(|battle| battle.decision().is_none())?;
        let mut later = self.clone();
        later.run_to(Millis(self.time().0.saturating_add(1)), |_, _| {});
        later.decision().map(|_| later)
    }

    fn has_locked_over(&self, most: u64) -> bool {
        let mut pieces = self.games().iter().map(|game| u64::from(game.pieces()));
        match self.rounds() {
            Some(rounds) => rounds.earlier_pieces + pieces.sum::<u64>() > most,
            None => pieces.any(|pieces| pieces > most),
        }
    }
}
