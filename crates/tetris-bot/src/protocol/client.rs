//! The front-end's side of the protocol: asks another bot, and trusts nothing that it says.

use std::process::Command;
use std::time::Duration;

use serde_json::json;
use tetris_core::{Board, Button, ColourLayer, Game, Piece, Preset, RuleSource, Rules};

use super::last_words::short;
use super::messages::{FromBot, Move, Name, Start, ToBot};
use super::process::{Fault, Process, Wait};
use crate::generator::{Batch, Generator};
use crate::outlook::Outlook;
use crate::routes::routes_after_hold;
use crate::{Playable, Route, routes};

/// How many of the moves in a suggestion are looked at.
const MOST_MOVES: usize = 100;

/// For so long a bot that suggests nothing is asked again, and at least once: some do until
/// their search has begun.
const WARMING_UP: Duration = Duration::from_millis(500);

/// A bot in another process. It is ended when this is dropped, and on Unix also when this program
/// ends in any other way.
///
/// [`ask`](Self::ask) waits for a move. A program that has frames to draw calls
/// [`poll`](Self::poll) instead, which never waits.
#[derive(Debug)]
pub struct Client {
    process: Process,
    name: String,
    phase: Phase,
    /// The game as the bot believes it to be, while it is in one.
    believed: Option<Position>,
    /// For checking its moves. A bot may take it that pieces move as under the modern rules.
    generator: Generator,
}

/// What the bot is expected to say next.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Info,
    Ready,
    Nothing,
    Suggestion,
    /// It has suggested nothing, and has been asked again.
    SecondSuggestion,
}

#[derive(Debug)]
struct Position {
    board: Board,
    hold: Option<Name>,
    queue: Vec<Name>,
}

impl Position {
    fn of<R: RuleSource, C: ColourLayer>(game: &Game<R, C>) -> Self {
        let pieces = game.piece().into_iter().chain(game.previews());
        Self {
            board: *game.board(),
            hold: game.held().as_ref().map(Name::of),
            queue: pieces.map(|piece| Name::of(&piece)).collect(),
        }
    }

    /// Whether `later` differs only by having more pieces in sight.
    fn leads_to(&self, later: &Self) -> bool {
        (self.board, self.hold) == (later.board, later.hold) && later.queue.starts_with(&self.queue)
    }
}

impl Client {
    /// Whether the protocol can describe games under `rules`: they must have the field, pieces,
    /// turns, bag, hold and previews of `modern` or `versus`. A bot always takes them for `modern`.
    pub fn can_play(rules: &Rules) -> bool {
        let essentials = |rules: &Rules| {
            let spec = rules.spec();
            let moves = (spec.pieces, spec.turning, spec.kicks, spec.long_kicks, spec.start);
            let field = (spec.width, spec.total_height(), spec.middle_stops_kicks);
            (moves, field, spec.randomizer, spec.hold, spec.previews)
        };
        [Preset::Modern, Preset::Versus]
            .iter()
            .any(|it| essentials(it.rules()) == essentials(rules))
    }

    /// Starts a bot from a command line: a program and its arguments, quoted as for a Unix shell. No
    /// shell reads it.
    ///
    /// # Errors
    ///
    /// If it cannot be started.
    pub fn from_command_line(line: &str) -> Result<Self, Fault> {
        // Backslashes and spaces in a path that is simply there are not special.
        let is_file = std::path::Path::new(line).is_file();
        let words = if is_file { Some(vec![line.to_owned()]) } else { shlex::split(line) };
        let Some([program, args @ ..]) = words.as_deref() else {
            return Err(Fault::CannotStart(std::io::Error::other("it is not a command")));
        };
        Self::new(Command::new(program).args(args))
    }

    /// Starts a bot, without waiting for it to speak. On Unix it gets a process group of its own, and
    /// all in that are ended with it.
    ///
    /// # Errors
    ///
    /// If it cannot be started.
    pub fn new(command: &mut Command) -> Result<Self, Fault> {
        let process = Process::start(command)?;
        let generator = Generator::new(Preset::Modern.rules());
        Ok(Self { process, name: String::new(), phase: Phase::Info, believed: None, generator })
    }

    /// Waits until the bot has said who it is, and has agreed to the rules.
    ///
    /// # Errors
    ///
    /// If it fails in any way.
    pub fn wait_until_ready(&mut self) -> Result<(), Fault> {
        self.greet(Wait::Patiently).map(drop)
    }

    /// What it calls itself, safe to print. It is empty until the bot has said.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A fault that this bot has had, with its exit status and the last lines of its standard error
    /// where it left any, as in `has stopped (exit status 2; last words: no such file)`. It is safe
    /// to print.
    pub fn explain(&self, fault: &Fault) -> String {
        match self.process.remains().join("; ").as_str() {
            "" => fault.to_string(),
            remains => format!("{fault} ({remains})"),
        }
    }

    /// Tells the bot how `game` stands, so that it can think before it is asked. The game must have
    /// begun with a fresh bag. Nothing is sent while the bot has yet to answer something else.
    pub fn show(&mut self, game: &impl Playable) {
        let game = game.untimed();
        if self.phase != Phase::Nothing || game.piece().is_none() || !Self::can_play(game.rules()) {
            return;
        }
        let now = Position::of(game);
        if let Some(known) = self.believed.as_ref().filter(|known| known.leads_to(&now)) {
            let news = &now.queue[known.queue.len()..];
            news.iter().for_each(|&piece| self.process.send(ToBot::NewPiece { piece }));
        } else {
            self.stop();
            self.process.send(ToBot::Start(Start {
                hold: now.hold,
                queue: now.queue.clone(),
                combo: game.streak().into(),
                back_to_back: game.is_back_to_back(),
                board: Start::cells_of(game.board()),
                randomizer: json!({ "type": "seven_bag", "bag_state": bag_state(game) }),
            }));
        }
        self.believed = Some(now);
    }

    /// Asks for a move in `game`, and returns the route for the first that can be made. The bot
    /// is told that it was. If only gravity, or an I kick of `versus`, has put its move out of reach, the nearest is taken.
    ///
    /// # Errors
    ///
    /// If the bot fails in any way, or the game has no piece to move.
    pub fn ask(&mut self, game: &impl Playable) -> Result<Route, Fault> {
        self.exchange(game, Wait::Patiently)?.ok_or(Fault::NoMove)
    }

    /// The same without waiting: `None` until the move has come. Call it again with the game as it is
    /// by then.
    ///
    /// # Errors
    ///
    /// If the bot fails in any way.
    pub fn poll(&mut self, game: &impl Playable) -> Result<Option<Route>, Fault> {
        self.exchange(game, Wait::Never)
    }

    /// Tells the bot to stop thinking, at a pause or at the end. It is told the game afresh when it is
    /// next needed.
    pub fn stop(&mut self) {
        if self.believed.take().is_some() {
            self.process.send(ToBot::Stop);
        }
    }

    /// Returns whether the bot is ready.
    fn greet(&mut self, wait: Wait) -> Result<bool, Fault> {
        if self.phase == Phase::Info
            && let Some(name) = self.process.receive(wait, FromBot::into_name)?
        {
            (self.name, self.phase) = (short(&name, 40), Phase::Ready);
            self.process.ask(ToBot::Rules { randomizer: "seven_bag".into() });
        }
        let is_ready = |message| matches!(message, FromBot::Ready).then_some(());
        if self.phase == Phase::Ready && self.process.receive(wait, is_ready)?.is_some() {
            self.phase = Phase::Nothing;
        }
        Ok(!matches!(self.phase, Phase::Info | Phase::Ready))
    }

    fn exchange(&mut self, game: &impl Playable, wait: Wait) -> Result<Option<Route>, Fault> {
        if !Self::can_play(game.untimed().rules()) {
            return Err(Fault::OtherRules);
        }
        while self.greet(wait)? && game.untimed().piece().is_some() {
            if self.phase == Phase::Nothing {
                self.show(game);
                self.process.ask(ToBot::Suggest);
                self.phase = Phase::Suggestion;
            }
            let moves = self.process.receive(wait, FromBot::into_moves)?;
            if moves.as_ref().is_some_and(Vec::is_empty)
                && self.believed.is_some()
                && (self.phase == Phase::Suggestion || self.process.waited() < WARMING_UP)
            {
                if wait == Wait::Patiently {
                    std::thread::sleep(WARMING_UP / 100);
                }
                self.process.send(ToBot::Suggest);
                self.phase = Phase::SecondSuggestion;
            } else if let Some(moves) = moves {
                self.phase = Phase::Nothing;
                // A piece may have locked by itself since the question.
                let now = Position::of(game.untimed());
                if self.believed.as_ref().is_some_and(|known| known.leads_to(&now)) {
                    let moves = &moves[..moves.len().min(MOST_MOVES)];
                    let route = route_for(moves, game, &mut self.generator);
                    let route = route.ok_or_else(|| self.process.fail(Fault::NoMove))?;
                    self.play(&route);
                    return Ok(Some(route));
                }
            }
            if wait == Wait::Never {
                break;
            }
        }
        Ok(None)
    }

    fn play(&mut self, route: &Route) {
        self.process.send(ToBot::Play { played: Move::of(route) });
        if let Some(Position { board, hold, queue }) = &mut self.believed {
            board.place(&route.lock().piece());
            let first = queue.remove(0);
            if route.buttons()[0] == Button::Hold && hold.replace(first).is_none() {
                queue.remove(0);
            }
        }
    }
}

/// The route for the first of `moves` that the rules allow, as the wanted spin if it can be. A spin is
/// never taken on trust.
fn route_for(moves: &[Move], game: &impl Playable, generator: &mut Generator) -> Option<Route> {
    let untimed = game.untimed();
    let in_play = untimed.piece()?.kind();
    let other = untimed.held().or(untimed.previews().next()).filter(|_| untimed.can_hold());
    let (piece, spin) = moves.iter().find_map(|wanted| {
        let piece = wanted.piece()?;
        let is_at_hand =
            [Some(in_play), other.map(|other| other.kind())].contains(&Some(piece.kind()));
        let start = wanted.location.name.piece(Default::default());
        let is_allowed = is_at_hand && can_rest(generator, untimed.board(), &start, &piece);
        is_allowed.then_some((piece, wanted.spin))
    })?;
    let all = if piece.kind() == in_play { routes(game) } else { routes_after_hold(game) };
    all.into_iter().min_by_key(|route| {
        let there = route.lock().piece();
        let apart = there.x().abs_diff(piece.x()) + 2 * there.y().abs_diff(piece.y());
        (there.shape() != piece.shape(), apart, route.lock().spin() != spin)
    })
}

/// Whether a piece from `start` could come to rest on the cells of `piece`, given time.
fn can_rest(generator: &mut Generator, board: &Board, start: &Piece, piece: &Piece) -> bool {
    let (mut batch, mut found) = (Batch::new(), false);
    batch.push(board);
    let placements = generator.placements(&batch, start);
    placements.for_each_piece(0, |there| found |= there.cells().eq(piece.cells()));
    found
}

/// What is left in the bag after the previews, or all seven if that is not known.
fn bag_state<R: RuleSource + Clone, C: ColourLayer + Clone>(game: &Game<R, C>) -> Vec<Name> {
    let bag = Outlook::of(game).bag;
    Name::ALL.into_iter().filter(|&name| bag == 0 || bag >> name as u8 & 1 != 0).collect()
}
