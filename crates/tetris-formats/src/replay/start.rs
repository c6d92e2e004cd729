//! Makes a seat's game from a header.

use std::sync::Arc;

use tetris_core::{Colours, Game, Queued, Rules, SetupError, TimedGame};

use super::keyword::Keyword;
use super::{Header, MatchGame, MatchRules, spelling};
use crate::Error;

/// What is wrong with a header, and which of its lines is to blame.
pub(super) type Fault = (Keyword, Error);

impl Header {
    /// Refuses what only a match with seats can do.
    pub(super) fn check_seats(&self) -> Result<(), Fault> {
        let (keyword, what) = match self.seats.is_empty() {
            true if self.first_to > 1 => (Keyword::FirstTo, "a match of several rounds"),
            true if self.apart => (Keyword::Apart, "playing apart"),
            true if self.contest.is_some() && !self.timed => (Keyword::Untimed, "an untimed duel"),
            _ => return Ok(()),
        };
        Err((keyword, Error::new(format!("{what} needs seats, as in `seats 2`"))))
    }

    /// The position, under one seat's `rules` and with one round's `seed`.
    pub(super) fn start(
        &self,
        rules: &Arc<Rules>,
        seed: u64,
    ) -> Result<Game<MatchRules, Colours>, Fault> {
        let mut setup = self.setup;
        setup.seed = seed;
        if let Some(held) = setup.hold.filter(|_| rules != &self.rules) {
            let own = spelling::kind(&spelling::name(held, &self.rules), rules);
            setup.hold = Some(own.map_err(|error| (Keyword::Hold, error))?);
        }
        let rules = Queued::new(rules.clone(), self.queue.clone())
            .map_err(|error| (Keyword::Queue, Error::new(error)))?;
        let game =
            Game::with_setup(rules, &setup).map_err(|error| (blamed(error), Error::new(error)))?;
        let mut game = game.with_colours();
        if let Some(board) = setup.board {
            // The rows of a dig come under the board.
            let lift = game.board().stack_height().saturating_sub(board.stack_height());
            let cells = self.colours.iter().filter(|&(&(x, y), _)| board.is_filled(x, y));
            cells.for_each(|(&(x, y), &colour)| game.paint(x, y + lift, colour));
        }
        Ok(game)
    }

    pub(super) fn with_clock(&self, game: Game<MatchRules, Colours>) -> MatchGame {
        if self.timed { TimedGame::new(game) } else { TimedGame::without_timers(game) }
    }
}

const fn blamed(error: SetupError) -> Keyword {
    match error {
        SetupError::Level { .. } | SetupError::SectionLevel { .. } => Keyword::Level,
        SetupError::Goal => Keyword::Goal,
        SetupError::Hold => Keyword::Hold,
        SetupError::BackToBack => Keyword::BackToBack,
        SetupError::Garbage => Keyword::Garbage,
        SetupError::TooLowToDig => Keyword::Mode,
        _ => Keyword::Board,
    }
}
