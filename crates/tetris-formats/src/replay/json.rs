//! How a match stands, as JSON.

use serde::Serialize;
use tetris_core::Verdict;

use super::{Match, MatchGame};

#[derive(Serialize)]
struct Game {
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
struct Duel {
    duel: &'static str,
    time_ms: u32,
    over: bool,
    winner: Option<usize>,
    players: Vec<Game>,
}

impl From<&MatchGame> for Game {
    fn from(game: &MatchGame) -> Self {
        Self {
            score: game.score(),
            lines: game.lines(),
            level: game.level(),
            pieces: game.pieces(),
            time_ms: game.time().0,
            over: game.is_over(),
            hold: game.held().and_then(|piece| game.rules().name_of(piece.kind())),
            hash: super::print::hex(&[game.state_hash()]),
            board: game.board().to_string().lines().map(String::from).collect(),
        }
    }
}

impl Match {
    /// One JSON object on one line: what `tetris replay --json` prints.
    pub fn to_json(&self) -> String {
        let json = match self.duel() {
            None => serde_json::to_string(&Game::from(&self.games()[0])),
            Some(duel) => serde_json::to_string(&Duel {
                duel: duel.contest().name(),
                time_ms: duel.time().0,
                over: self.is_over(),
                winner: match duel.verdict() {
                    Some(Verdict::Won(player)) => Some(player.index() + 1),
                    Some(Verdict::Draw) | None => None,
                },
                players: duel.games().iter().map(Game::from).collect(),
            }),
        };
        json.expect("numbers, strings and lists always serialise")
    }
}
