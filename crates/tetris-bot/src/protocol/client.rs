//! The front-end's side of the protocol: runs another bot, and trusts nothing that it says.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;
use tetris_core::{Board, Button, Game, Preset};
use tetris_formats::text::printable;

use super::listen;
use super::messages::{FromBot, Move, Name, Start, ToBot};
use crate::{Route, routes};

/// How long a bot has for any answer.
const PATIENCE: Duration = Duration::from_secs(5);

/// How a bot has failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Its program could not be run.
    #[error("cannot be started: {0}")]
    CannotStart(io::Error),
    /// It ended, or closed its output.
    #[error("has stopped")]
    Stopped,
    /// It was silent, or said only what was not asked.
    #[error("did not answer within {} s", PATIENCE.as_secs())]
    Stalled,
    /// It said something that is not in the protocol.
    #[error("sent a bad message: {0}")]
    Garbled(String),
    /// It answered with an `error`.
    #[error("will not play: {0}")]
    Refused(String),
    /// None of the moves that it suggested can be made.
    #[error("suggested no move that can be made")]
    NoMove,
}

/// A bot in another process, playing by the modern rules. It is ended when this is dropped.
#[derive(Debug)]
pub struct Client {
    child: Child,
    name: String,
    /// A thread does the writing, since a bot that does not read would block it.
    outgoing: Sender<ToBot>,
    incoming: Receiver<io::Result<FromBot>>,
    /// The board and the pieces as the bot believes them to be, while it is in a game.
    believed: Option<(Board, Option<Name>, Vec<Name>)>,
}

impl Client {
    /// Starts a bot, and agrees on the rules.
    ///
    /// # Errors
    ///
    /// If it cannot be started, or does not become ready.
    pub fn start(command: &mut Command) -> Result<Self, Fault> {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(Fault::CannotStart)?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(Fault::Stopped)?;
        let (outgoing, unsent) = mpsc::channel();
        let write = move || {
            unsent.iter().try_for_each(|message: ToBot| {
                input.write_all(format!("{}\n", json!(message)).as_bytes())
            })
        };
        thread::Builder::new().spawn(write).map_err(Fault::CannotStart)?;
        let incoming = listen(output).map_err(Fault::CannotStart)?;
        let mut client = Self { child, name: String::new(), outgoing, incoming, believed: None };

        let name = client.expect(|message| {
            if let FromBot::Info { name, .. } = message { Some(name) } else { None }
        })?;
        client.name = printable(&name).chars().take(40).collect();
        client.send(ToBot::Rules { randomizer: "seven_bag".into() });
        client.expect(|message| matches!(message, FromBot::Ready).then_some(()))?;
        Ok(client)
    }

    /// What it calls itself, safe to print.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Tells the bot how `game` stands, so that it can think. The game must be a modern one that
    /// began with a fresh bag.
    pub fn show(&mut self, game: &Game<Preset>) {
        let hold = game.held().as_ref().map(Name::of);
        let queue: Vec<_> =
            game.piece().into_iter().chain(game.previews()).map(|piece| Name::of(&piece)).collect();
        match self.believed.take() {
            Some((board, held, known))
                if (&board, held) == (game.board(), hold) && queue.starts_with(&known) =>
            {
                queue[known.len()..].iter().for_each(|&piece| self.send(ToBot::NewPiece { piece }));
            }
            believed => {
                believed.iter().for_each(|_| self.send(ToBot::Stop));
                self.send(ToBot::Start(Start {
                    hold,
                    queue: queue.clone(),
                    combo: game.streak().into(),
                    back_to_back: game.is_back_to_back(),
                    board: Start::cells_of(game.board()),
                    randomizer: json!({ "type": "seven_bag", "bag_state": bag_state(game) }),
                }));
            }
        }
        self.believed = Some((*game.board(), hold, queue));
    }

    /// Asks for a move in `game`, and answers with the route for the first that can be made. The bot
    /// is told that it was.
    ///
    /// # Errors
    ///
    /// If the bot fails in any way.
    pub fn ask(&mut self, game: &Game<Preset>) -> Result<Route, Fault> {
        self.show(game);
        self.send(ToBot::Suggest);
        let moves = self.expect(|message| {
            if let FromBot::Suggestion { moves } = message { Some(moves) } else { None }
        })?;
        let mut held = game.clone();
        let held = if held.hold() { routes(&held) } else { Vec::new() };
        let all: Vec<_> =
            routes(game).into_iter().chain(held.into_iter().map(Route::after_hold)).collect();
        let route = moves.iter().find_map(|wanted| route_for(wanted, &all)).ok_or(Fault::NoMove)?;

        self.send(ToBot::Play { played: Move::of(route) });
        if let Some((board, hold, queue)) = &mut self.believed {
            board.place(&route.lock().piece());
            let first = queue.remove(0);
            if route.buttons()[0] == Button::Hold && hold.replace(first).is_none() {
                queue.remove(0);
            }
        }
        Ok(route.clone())
    }

    /// Tells the bot that its game is over.
    pub fn stop(&mut self) {
        self.believed.take().iter().for_each(|_| self.send(ToBot::Stop));
    }

    /// A bot that has gone is found out when it is next waited for.
    fn send(&self, message: ToBot) {
        _ = self.outgoing.send(message);
    }

    fn expect<T>(&self, wanted: impl Fn(FromBot) -> Option<T>) -> Result<T, Fault> {
        let started = Instant::now();
        loop {
            let left = PATIENCE.checked_sub(started.elapsed()).ok_or(Fault::Stalled)?;
            let short = |text: String| printable(&text).chars().take(120).collect();
            match self.incoming.recv_timeout(left) {
                Ok(Ok(FromBot::Error { reason })) => return Err(Fault::Refused(short(reason))),
                Ok(Ok(message)) => {
                    if let Some(answer) = wanted(message) {
                        return Ok(answer);
                    }
                }
                Ok(Err(error)) => return Err(Fault::Garbled(short(error.to_string()))),
                Err(RecvTimeoutError::Timeout) => return Err(Fault::Stalled),
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Stopped),
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.send(ToBot::Quit);
        let started = Instant::now();
        while matches!(self.child.try_wait(), Ok(None))
            && started.elapsed() < Duration::from_millis(200)
        {
            thread::sleep(Duration::from_millis(5));
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The route to the wanted cells, as the wanted spin if it can be. A spin is never taken on trust.
fn route_for<'a>(wanted: &Move, routes: &'a [Route]) -> Option<&'a Route> {
    let piece = wanted.piece()?;
    let there = routes.iter().filter(|route| route.lock().piece().cells().eq(piece.cells()));
    there.min_by_key(|route| route.lock().spin() != wanted.spin)
}

/// What is left in the bag after the previews. The six pieces in sight hold all that it has dealt.
fn bag_state(game: &Game<Preset>) -> Vec<Name> {
    let dealt =
        game.pieces() as usize + usize::from(game.held().is_some()) + 1 + game.previews().len();
    let left = 7 - dealt % 7;
    let seen: Vec<_> =
        game.piece().into_iter().chain(game.previews()).map(|piece| Name::of(&piece)).collect();
    let from_this_bag = &seen[seen.len().saturating_sub(7 - left)..];
    Name::ALL.into_iter().filter(|name| !from_this_bag.contains(name)).collect()
}
