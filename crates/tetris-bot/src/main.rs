//! The bot, a referee, the solver and the move generator on the command line.

mod referee;
mod solve;

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::Instant;

use clap::{Parser, Subcommand};
use tetris_bot::generator::Generator;
use tetris_core::{Game, Mode, Piece, Preset, Rotation, Setup};
use tetris_formats::board::Reading;

/// The longest queue that is taken. Counting even half of it would take years.
const LONGEST_QUEUE: usize = 32;
/// A front-end may never read the standard error, and more lines than these could fill its pipe.
const MOST_TROUBLES: usize = 20;

/// A Tetris bot. With no command it speaks the Tetris Bot Protocol on standard input and output.
#[derive(Parser)]
#[command(name = "tetris-bot", version)]
// xtask/examples/manuals.rs takes this file as a module, to write the man pages.
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Counts the ways to place a queue of pieces under the modern rules, without hold
    Perft {
        /// The letters of the pieces, as in IOLJSZT
        #[arg(value_parser = queue)]
        queue: Queue,
        /// Start from this board: rows top first, as in "##...#####/###.######"
        #[arg(long, value_name = "PICTURE", value_parser = board)]
        board: Option<Reading>,
        /// How many threads to count on
        #[arg(long, value_name = "N", default_value = "1")]
        threads: NonZeroUsize,
    },
    Match(referee::Match),
    Solve(solve::Solve),
}

#[derive(Clone)]
struct Queue(Vec<Piece>);

fn queue(letters: &str) -> Result<Queue, String> {
    if letters.chars().count() > LONGEST_QUEUE {
        return Err(format!("a queue has at most {LONGEST_QUEUE} pieces"));
    }
    let rules = Preset::Modern.rules();
    let piece = |letter| {
        let piece = rules.kind_named(letter).and_then(|kind| Piece::new(rules, kind, Rotation::Up));
        piece.ok_or_else(|| format!("there is no piece {letter:?}; use I, O, T, S, Z, J and L"))
    };
    letters.chars().map(piece).collect::<Result<_, _>>().map(Queue)
}

fn board(picture: &str) -> Result<Reading, Box<dyn std::error::Error + Send + Sync>> {
    let reading = tetris_formats::board::read(picture)?;
    Game::with_setup(Preset::Modern, &Setup::new(Mode::Endless, 0).with_board(reading.board))?;
    Ok(reading)
}

fn warn_of_what_is_left_out(reading: &Reading) {
    reading.left_out.iter().for_each(|part| warn(format!("left out of the board: {part}")));
}

fn perft(queue: &[Piece], start: Option<Reading>, threads: NonZeroUsize) -> io::Result<()> {
    start.iter().for_each(warn_of_what_is_left_out);
    let board = start.map_or(*Game::new(Preset::Modern, 0).board(), |reading| reading.board);
    let started = Instant::now();
    let count = tetris_bot::perft(&Generator::new(Preset::Modern.rules()), &board, queue, threads);
    let seconds = started.elapsed().as_secs_f64();
    writeln!(io::stdout(), "{count}\n{seconds:.3} s, {:.0} M nodes/s", count as f64 / seconds / 1e6)
}

fn serve() -> io::Result<()> {
    let mut told = 0..MOST_TROUBLES;
    tetris_bot::protocol::serve_with(io::stdin(), io::stdout(), |trouble| {
        told.next().into_iter().for_each(|_| warn(trouble));
    })
}

fn warn(trouble: impl Display) {
    _ = writeln!(io::stderr(), "tetris-bot: {trouble}");
}

fn main() -> ExitCode {
    let done = match tetris_formats::arguments::parse::<Cli>().command {
        None => serve(),
        Some(Command::Perft { queue, board, threads }) => perft(&queue.0, board, threads),
        Some(Command::Match(battles)) => battles.run(io::stdout()),
        Some(Command::Solve(problem)) => problem.run(io::stdout().lock()),
    };
    match done {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            warn(error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
