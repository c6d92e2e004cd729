//! The bot's side of the protocol.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use tetris_core::{Board, Chain, Game, Mode, Preset, Queued, Rotation, Setup};

use super::listen;
use super::messages::{FromBot, Move, Name, Start, ToBot};
use crate::outlook::Outlook;
use crate::{Bot, Route, routes};

/// The search that is done however soon a move is asked for.
const FIRST_NODES: u64 = 4000;
/// Past this the bot stops thinking, and waits.
const MOST_NODES: u64 = 20_000_000;
/// The most pieces that it looks ahead.
const DEPTH: usize = 16;

const NO_GAME: &str = "no game has been started";

/// Plays as a bot until `quit` or the end of `input`. It thinks between messages, answers `suggest`
/// at once, and ignores what it does not understand.
///
/// # Errors
///
/// If reading or writing fails, or a line is longer than 1 MiB.
pub fn serve(input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
    serve_with(input, output, |_| {})
}

/// The same, telling `on_trouble` why it has ignored a line or has no move, which the protocol has
/// no message for.
///
/// # Errors
///
/// As for [`serve`].
pub fn serve_with(
    input: impl Read + Send + 'static,
    mut output: impl Write,
    mut on_trouble: impl FnMut(&str),
) -> io::Result<()> {
    let mut say = |message: FromBot| {
        writeln!(output, "{}", serde_json::json!(message)).and_then(|()| output.flush())
    };
    say(FromBot::Info {
        name: env!("CARGO_PKG_NAME").into(),
        version: env!("CARGO_PKG_VERSION").into(),
        author: "its contributors".into(),
        features: vec!["randomizer".into()],
    })?;
    let messages = listen(input)?;
    let mut thinker = Thinker::new();
    // Or why there is none.
    let mut position: Result<Position, String> = Err(NO_GAME.into());
    while let Some(message) = thinker.think_until_message(position.as_ref().ok(), &messages) {
        let message = match message {
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                on_trouble(&format!("ignored {error}"));
                continue;
            }
            message => message?,
        };
        match message {
            ToBot::Rules { .. } => say(FromBot::Ready)?,
            ToBot::Suggest => {
                let moves = thinker.suggest(position.as_ref().ok());
                if moves.is_empty() {
                    let cause = position.as_ref().map_or_else(String::as_str, Position::why_stuck);
                    on_trouble(&format!("no move, since {cause}"));
                }
                say(FromBot::Suggestion { moves })?
            }
            ToBot::Quit => break,
            ToBot::Unknown => {}
            change => {
                position = match change {
                    ToBot::Start(start) => Position::new(&start),
                    ToBot::Play { played } => position.and_then(|position| {
                        let cause = || format!("{} could not be played", serde_json::json!(played));
                        position.after(&played).ok_or_else(cause)
                    }),
                    ToBot::NewPiece { piece } => position.map(|position| position.with(piece)),
                    _ => Err(NO_GAME.into()),
                };
                thinker.began = None;
            }
        }
    }
    Ok(())
}

/// The game as the front-end has told it.
struct Position {
    board: Board,
    hold: Option<Name>,
    queue: VecDeque<Name>,
    chain: Chain,
    /// What is left in the seven-bag after the queue, if that is how pieces come.
    bag: Option<Vec<Name>>,
}

impl Position {
    fn new(start: &Start) -> Result<Self, String> {
        let bag = Some(&start.randomizer).filter(|randomizer| randomizer["type"] == "seven_bag");
        Ok(Self {
            board: start.board()?,
            hold: start.hold,
            queue: start.queue.iter().copied().collect(),
            chain: Chain::new(start.combo.try_into().unwrap_or(u8::MAX), start.back_to_back),
            bag: bag.and_then(|bag| serde_json::from_value(bag["bag_state"].clone()).ok()),
        })
    }

    fn why_stuck(&self) -> &str {
        if self.queue.is_empty() { "the queue is empty" } else { "the piece has no room to start" }
    }

    fn with(mut self, piece: Name) -> Self {
        self.queue.push_back(piece);
        if let Some(bag) = &mut self.bag {
            bag.retain(|&name| name != piece);
            if bag.is_empty() {
                *bag = Name::ALL.into();
            }
        }
        self
    }

    /// The position after a move, if it could be made.
    fn after(mut self, played: &Move) -> Option<Self> {
        let first = self.queue.pop_front()?;
        if first != played.location.name {
            self.hold
                .replace(first)
                .or_else(|| self.queue.pop_front())
                .filter(|&name| name == played.location.name)?;
        }
        let lines = self.board.place(&played.piece()?)?;
        self.chain.lock(&Preset::Modern, lines, played.spin, self.board.stack_height() == 0);
        Some(self)
    }

    fn routes_for(&self, name: Option<&Name>) -> Vec<Route> {
        let queued = name.and_then(|name| Queued::new(Preset::Modern, format!("{name:?}")).ok());
        let game = queued.and_then(|queued| {
            Game::with_setup(queued, &Setup::new(Mode::Endless, 0).with_board(self.board)).ok()
        });
        game.map(|game| routes(&game)).unwrap_or_default()
    }

    fn show_to(&self, bot: &mut Bot) {
        // The last piece of a bag is as good as seen.
        let bag = self.bag.as_deref().unwrap_or_default();
        let (certain, bag) = bag.split_at(usize::from(bag.len() == 1));
        let names = self.hold.iter().chain(&self.queue).chain(certain).take(DEPTH);
        let outlook = Outlook {
            board: self.board,
            pieces: names.map(|name| name.piece(Rotation::Up)).collect(),
            has_spare: true,
            is_last: false,
            lands_at_once: false,
            chain: self.chain,
            bag: bag.iter().fold(0, |kinds, &name| kinds | 1 << name as u8),
            garbage_waiting: 0,
            garbage_ready: 0,
            // The protocol is for battles, and does not tell of garbage until it has risen.
            is_under_attack: true,
        };
        let first = self.queue.front();
        // The protocol tells a hold by the piece, so swapping two alike cannot be said.
        let other = self
            .hold
            .as_ref()
            .or(self.queue.get(1))
            .filter(|&other| first.is_some_and(|first| first != other));
        let held = self.routes_for(other).into_iter().map(Route::after_hold).collect();
        bot.consider(outlook, self.hold.is_some(), self.routes_for(first), held);
    }
}

/// Searches wider and wider until it is interrupted. Since an unfinished search is wasted, it aims
/// to finish one just within the time that the last move was given.
struct Thinker {
    bot: Bot,
    /// When it took up the present position, if it has.
    began: Option<Instant>,
    /// The size of the next search.
    nodes: u64,
    usual_time: Duration,
    /// The seconds a node took in the last large search.
    pace: Option<f64>,
}

impl Thinker {
    fn new() -> Self {
        Self {
            bot: Bot::new(Preset::Modern.rules()),
            began: None,
            nodes: 0,
            usual_time: Duration::ZERO,
            pace: None,
        }
    }

    fn take_up(&mut self, position: &Position) -> Instant {
        *self.began.get_or_insert_with(|| {
            let began = Instant::now();
            position.show_to(&mut self.bot);
            self.bot.search(FIRST_NODES, || true);
            let left = self.usual_time.saturating_sub(began.elapsed()).as_secs_f64();
            self.nodes = self
                .pace
                .map_or(0, |pace| (0.7 * left / pace) as u64)
                .clamp(5 * FIRST_NODES, MOST_NODES);
            began
        })
    }

    /// `None` at the end of the input.
    fn think_until_message<T>(
        &mut self,
        position: Option<&Position>,
        messages: &Receiver<T>,
    ) -> Option<T> {
        let mut received = messages.try_recv();
        while let (Some(position), Err(TryRecvError::Empty)) = (position, &received) {
            self.take_up(position);
            if self.nodes > MOST_NODES {
                break;
            }
            let began = Instant::now();
            self.bot.search(self.nodes, || {
                received = messages.try_recv();
                matches!(received, Err(TryRecvError::Empty))
            });
            if matches!(received, Err(TryRecvError::Empty)) {
                self.pace = Some(began.elapsed().as_secs_f64() / self.nodes as f64);
                self.nodes *= 3;
            }
        }
        received.or_else(|_| messages.recv()).ok()
    }

    fn suggest(&mut self, position: Option<&Position>) -> Vec<Move> {
        let Some(position) = position else { return Vec::new() };
        // One long wait must not make it overreach on the moves that follow.
        self.usual_time =
            self.take_up(position).elapsed().min(2 * self.usual_time + Duration::from_millis(10));
        self.bot.best().map(Move::of).into_iter().collect()
    }
}
