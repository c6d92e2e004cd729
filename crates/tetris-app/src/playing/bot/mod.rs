//! A bot in a seat. It thinks and presses buttons by the game's clock, so
//! the frame rate changes nothing, and its games are ordinary replays.

mod follower;
mod level;
mod thinker;

use follower::{RouteFollower, drop_button};
pub use level::Level;
use level::{Skill, crowding};
use tetris_bot::Route;
use tetris_bot::protocol::{Client, Fault};
use tetris_core::{Button, Contest, Input, Millis, Seat};
use tetris_formats::replay::{Match, MatchGame};
pub(super) use thinker::{SLICE, Thinker};

use super::seat::{Occupant, OccupantKind};

/// The share of a piece's time that another program gets for thinking.
const THINKING_SHARE: u32 = 3;
/// The time between drops when it ends a race that it has won, in ms.
const WINDING_UP: u32 = 60;

/// Who fills a seat, if not a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// Our own bot.
    Bot(Level),
    /// The command line of a program that speaks the Tetris Bot Protocol.
    Program(String),
}

#[derive(Debug)]
enum Mind {
    Own(Thinker),
    Other(Box<Client>),
    /// The other program has failed, and forfeits.
    Gone(String),
}

#[derive(Debug)]
pub(super) struct BotPlayer {
    seat: Seat,
    /// How many bots before it have been dealt the same pieces.
    crowding: u32,
    opponent: Opponent,
    /// When it next acts. `None` once its game is over.
    due: Option<Millis>,
    /// What another program calls itself.
    name: String,
    mind: Mind,
    skill: Skill,
    /// The piece that it is busy with, by the number before it, and when that came.
    piece: Option<(u32, Millis)>,
    follower: Option<RouteFollower>,
}

impl Occupant for BotPlayer {
    fn kind(&self) -> OccupantKind {
        OccupantKind::Bot
    }

    fn due(&self) -> Option<Millis> {
        self.due
    }

    fn act(&mut self, play: &Match) -> Option<Input> {
        let game = &play.games()[self.seat.index()];
        if self.fault().is_some() && play.battle().is_some() && !game.is_over() {
            self.due = None;
            return Some(Input::Resign);
        }
        let (button, wait) = match game.piece() {
            _ if game.is_over() || play.decision().is_some() || self.fault().is_some() => {
                self.rest();
                (None, None)
            }
            None => (None, game.next_deadline().map(|wait| wait.0)),
            Some(_) if self.has_won_race(play) => (Some(drop_button(game)), Some(WINDING_UP)),
            Some(_) if self.piece.is_none_or(|(before, _)| before != game.pieces()) => {
                (None, Some(self.until_its_turn(play).unwrap_or_else(|| self.take_up(game))))
            }
            Some(_) => match self.follower.as_mut().map(|follower| follower.press(game)) {
                Some((button, wait)) => (Some(button), Some(wait)),
                None => (None, Some(self.think(game))),
            },
        };
        self.due = wait.and_then(|wait| play.time().0.checked_add(wait)).map(Millis);
        button.map(Input::Tap)
    }

    /// Stops another program's search, which would otherwise take ever more memory during a pause.
    fn rest(&mut self) {
        if let Mind::Other(client) = &mut self.mind {
            client.stop();
        }
    }

    /// Another program is started afresh, so one that has failed gets another chance.
    fn begin_round(&mut self, play: &Match) {
        match Self::new(self.seat, &self.opponent, play) {
            Ok(afresh) => *self = afresh,
            Err(fault) => {
                (self.mind, self.due) = (Mind::Gone(fault.to_string()), Some(play.time()))
            }
        }
    }

    fn name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }

    fn fault(&self) -> Option<&str> {
        if let Mind::Gone(fault) = &self.mind { Some(fault) } else { None }
    }
}

impl BotPlayer {
    /// A bot that acts at once.
    pub(super) fn new(seat: Seat, opponent: &Opponent, play: &Match) -> Result<Self, Fault> {
        Ok(match opponent {
            Opponent::Bot(level) => Self::own(*level, seat, crowding(seat), play),
            Opponent::Program(command) => Self {
                opponent: opponent.clone(),
                mind: Mind::Other(Client::from_command_line(command)?.into()),
                skill: Skill { slips: 0, ..Level::STAND_IN.skill() },
                ..Self::own(Level::STAND_IN, seat, crowding(seat), play)
            },
        })
    }

    /// One for a game that stands for `seat` of a match, in which any other seat may be a bot too.
    pub(super) fn apart(level: Level, seat: Seat, play: &Match) -> Self {
        Self::own(level, Seat::default(), seat.index() as u32, play)
    }

    fn own(level: Level, seat: Seat, crowding: u32, play: &Match) -> Self {
        let skill = level.skill().among(crowding);
        let thinker = if skill.slips > 0 { Thinker::forgiving } else { Thinker::exact };
        Self {
            seat,
            crowding,
            opponent: Opponent::Bot(level),
            due: Some(play.time()),
            name: String::new(),
            mind: Mind::Own(thinker(play.games()[seat.index()].rules())),
            skill,
            piece: None,
            follower: None,
        }
    }

    /// A race ends only when all are out, and a good bot could keep the loser waiting for hours.
    fn has_won_race(&self, play: &Match) -> bool {
        let score = play.games()[self.seat.index()].score();
        let others = play.seats().zip(play.games()).filter(|&(seat, _)| seat != self.seat);
        play.contest() == Some(Contest::Race)
            && others.into_iter().all(|(_, other)| other.is_over() && other.score() < score)
    }

    /// In a crowd each seat thinks in its own millisecond of every [`SLICE`], so that a key never
    /// waits for them all. `None` if that is now.
    fn until_its_turn(&self, play: &Match) -> Option<u32> {
        let wait = (self.seat.index() as u32).wrapping_sub(play.time().0) % SLICE.0;
        (play.games().len() > 2 && wait > 0).then_some(wait)
    }

    /// Starts on a new piece. This and [`think`](Self::think) return the ms until the next act.
    fn take_up(&mut self, game: &MatchGame) -> u32 {
        (self.piece, self.follower) = (Some((game.pieces(), game.time())), None);
        match &mut self.mind {
            Mind::Own(thinker) => thinker.begin(game, self.skill.nodes),
            Mind::Other(client) => {
                client.show(game);
                return self.skill.piece_time / THINKING_SHARE;
            }
            Mind::Gone(_) => {}
        }
        SLICE.0
    }

    fn think(&mut self, game: &MatchGame) -> u32 {
        let Some(route) = self.route(game) else { return SLICE.0 };
        // The hash is as good as a die, and leaves nothing more to save.
        let (die, Skill { piece_time, slips, .. }) = (game.state_hash() >> 8, self.skill);
        let slip =
            (die / 2 % 100 < slips).then_some([Button::Left, Button::Right][die as usize % 2]);
        let follower =
            self.follower.insert(RouteFollower::new(game, &route, slip, piece_time / 10));
        let spent = self.piece.map_or(0, |(_, came)| game.time().since(came).0);
        follower.wait_up_to(game, piece_time.saturating_sub(spent + follower.time_needed()))
    }

    fn route(&mut self, game: &MatchGame) -> Option<Route> {
        let client = match &mut self.mind {
            // Bots of one level, dealt the same pieces, would mirror each other, so each opens otherwise.
            Mind::Own(thinker) if game.pieces() == 0 && self.crowding > 0 => {
                return thinker.runner_up(game, self.crowding as usize);
            }
            Mind::Own(thinker) => return thinker.carry_on(),
            Mind::Other(client) => client,
            Mind::Gone(_) => return None,
        };
        let answer = client.poll(game);
        client.name().clone_into(&mut self.name);
        answer.map_err(|fault| client.explain(&fault)).unwrap_or_else(|cause| {
            self.mind = Mind::Gone(cause);
            None
        })
    }
}
