//! How a match stands, as JSON.

use serde::Serialize;
use tetris_core::Seat;
use tetris_core::battle::Decision;

use super::print::hex;
use super::{Match, MatchGame};

#[derive(Serialize)]
struct Game {
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    score: u32,
    lines: u32,
    level: u16,
    pieces: u32,
    time_ms: u32,
    over: bool,
    hold: Option<char>,
    hash: String,
    board: Vec<String>,
}

#[derive(Serialize)]
struct Duel<T> {
    duel: &'static str,
    time_ms: u32,
    over: bool,
    winner: Option<usize>,
    #[serde(flatten)]
    tally: Option<Tally>,
    players: Vec<Player<T>>,
}

#[derive(Serialize)]
struct Player<T> {
    #[serde(flatten)]
    game: Game,
    #[serde(flatten)]
    more: T,
}

#[derive(Serialize)]
struct Tally {
    first_to: u8,
    wins: Vec<u8>,
    rounds: Vec<Round>,
}

#[derive(Serialize)]
struct Round {
    winner: Option<usize>,
    hashes: Vec<String>,
}

fn winner(decision: Decision) -> Option<usize> {
    decision.winner().map(|seat| seat.index() + 1)
}

impl From<&MatchGame> for Game {
    fn from(game: &MatchGame) -> Self {
        Self {
            name: String::new(),
            score: game.score(),
            lines: game.lines(),
            level: game.level(),
            pieces: game.pieces(),
            time_ms: game.time().0,
            over: game.is_over(),
            hold: game.held().and_then(|piece| game.rules().name_of(piece.kind())),
            hash: hex(&[game.state_hash()]),
            board: game.board().to_string().lines().map(String::from).collect(),
        }
    }
}

impl Match {
    /// One JSON object on one line: what `tetris replay --json` prints of the games.
    pub fn to_json(&self) -> String {
        self.to_json_with(|_| ())
    }

    /// The same, with the fields of the struct that `more` gives after each player's own.
    #[doc(hidden)]
    pub fn to_json_with<T: Serialize>(&self, more: impl Fn(Seat) -> T) -> String {
        let mut players = Vec::from_iter(self.games().iter().map(Game::from));
        let entrants = self.rounds().into_iter().flat_map(|rounds| &rounds.header.seats);
        for (player, entrant) in players.iter_mut().zip(entrants) {
            player.name = crate::text::printable(entrant.name.trim());
        }
        let players = players.into_iter().zip(self.seats());
        let players = Vec::from_iter(players.map(|(game, seat)| Player { game, more: more(seat) }));
        let json = match self.contest() {
            None => serde_json::to_string(&players[0]),
            Some(contest) => serde_json::to_string(&Duel {
                duel: contest.name(),
                time_ms: self.time().0,
                over: self.is_over(),
                winner: self.tally().decision().and_then(winner),
                tally: self.tally_for_json(),
                players,
            }),
        };
        json.expect("numbers, strings and lists always serialise")
    }

    fn tally_for_json(&self) -> Option<Tally> {
        let rounds = self.rounds()?;
        let decided = rounds.decided.iter().map(|round| Round {
            winner: winner(round.decision),
            hashes: round.hashes.iter().map(|&hash| hex(&[hash])).collect(),
        });
        Some(Tally {
            first_to: rounds.tally.first_to(),
            wins: self.seats().map(|seat| rounds.tally.wins(seat)).collect(),
            rounds: decided.collect(),
        })
    }
}
