//! `Replay`: a game as text that the front-ends play.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyType;
use tetris_core::{Choice, Event, Millis, Seat};
use tetris_formats::fumen;
use tetris_formats::replay::{self, Entry, Header, Match, MatchGame};

use crate::arguments::{about_file, invalid, read_file, within};
use crate::game::Game;
use crate::placement::Placement;
use crate::rules::Rules;

/// The time between the inputs of an untimed game, for whoever watches it.
const PACE: Millis = Millis(200);

/// A game as its start and its inputs, from the text of a replay file.
///
/// `str(replay)` is that text, and `tetris replay FILE` shows it. `len(replay)` counts its inputs.
#[pyclass(module = "tetris_engine", frozen, eq)]
#[derive(PartialEq)]
pub struct Replay(pub replay::Replay);

/// The closed replay of `game`, which is checked to end as the game stands.
pub fn record(header: Header, entries: Vec<Entry>, game: &MatchGame) -> PyResult<Replay> {
    if !header.timed {
        let inputs = entries.iter().map(|entry| entry.input);
        return replay::Replay::of_game(header, inputs, PACE, game.game())
            .map(Replay)
            .map_err(invalid);
    }
    let mut replay = replay::Replay::new(header);
    entries.into_iter().for_each(|entry| replay.push(entry));
    let mut played = replay.play().map_err(invalid)?;
    played.run_to(game.time(), |_, _| {});
    if played.games()[0].state_hash() != game.state_hash() {
        return Err(invalid("the game's inputs do not lead to it"));
    }
    replay.close(&played);
    Ok(Replay(replay))
}

impl Replay {
    /// The seat at `index`, and a header for its game by itself.
    pub fn seat(&self, index: i64) -> PyResult<(Seat, Arc<Header>)> {
        let header = self.0.header();
        let seats = Match::new(header).map_err(invalid)?.games().len();
        let seat = Seat::ALL[within("seat", index, 0..=seats - 1)?];
        let mut alone = header.clone();
        (alone.rules, alone.contest) = (header.rules_of(seat).clone(), None);
        (alone.seats, alone.first_to) = (Vec::new(), 1);
        Ok((seat, alone.into()))
    }
}

#[pymethods]
impl Replay {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        let replay = replay::text_of(text.as_bytes()).and_then(|text| text.parse());
        replay.map(Self).map_err(invalid)
    }

    /// Reads a replay file.
    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        read_file(&path, |file| replay::text_of(file)?.parse()).map(Self)
    }

    /// Writes a replay file.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        std::fs::write(&path, self.0.to_string()).map_err(|error| about_file(&path, error))
    }

    /// The game as it stands at the end, to read or to play on. In a match, that of `seat`, from 0.
    ///
    /// Raises `ValueError` if it does not end with the hash that the replay gives.
    #[pyo3(signature = (seat = 0))]
    fn play(&self, py: Python<'_>, seat: i64) -> PyResult<Game> {
        let (seat, header) = self.seat(seat)?;
        let played = py.detach(|| self.0.play()).map_err(invalid)?;
        let history = played.contest().is_none().then(|| self.0.entries().into());
        Ok(Game { header, game: played.games()[seat.index()].clone(), history })
    }

    /// For each piece that `seat` locked, the game as its turn began and where it went: the data
    /// for learning to play like someone.
    #[pyo3(signature = (seat = 0))]
    fn turns(&self, seat: i64) -> PyResult<Vec<(Game, Placement)>> {
        let (seat, header) = self.seat(seat)?;
        let in_play = |played: &Match| {
            let game = &played.games()[seat.index()];
            game.piece().map(|_| Game { header: header.clone(), game: game.clone(), history: None })
        };
        let mut before = in_play(&Match::new(self.0.header()).map_err(invalid)?);
        let (mut turns, mut round, mut hold) = (Vec::new(), 1, false);
        let played = self.0.play_with(|step| {
            if std::mem::replace(&mut round, step.played.round()) != round {
                (before, hold) = (None, false);
            }
            for (_, event) in step.seat_events.iter().filter(|(whose, _)| *whose == seat) {
                hold |= *event == Event::Held && before.is_some();
                if let Some(lock) = event.lock() {
                    let choice = Choice::new(lock.piece(), lock.spin(), std::mem::take(&mut hold));
                    let placement = Placement::of(Rules(header.rules.clone()), choice);
                    turns.extend(before.take().map(|game| (game, placement)));
                }
            }
            before = before.take().or_else(|| in_play(step.played));
        });
        played.map(|_| turns).map_err(invalid)
    }

    /// The game as a fumen, with a page for each piece.
    fn fumen(&self) -> PyResult<String> {
        fumen::print(&self.0).map_err(invalid)
    }

    /// Its length in milliseconds.
    #[getter]
    fn duration(&self) -> u32 {
        self.0.duration().0
    }

    fn __len__(&self) -> usize {
        self.0.entries().len()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Replay: {} inputs in {} ms>", self.__len__(), self.duration())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}
