//! `tetris-bot solve`: the perfect clears of a board, as text.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

use tetris_bot::solver::{Goal, Solution, Solver};
use tetris_core::{Game, Input, Kind, Millis, Mode, Player, Preset, Rules, Setup, Supply};
use tetris_formats::board::{self, Reading};
use tetris_formats::replay::{Entry, Header, Replay};
use tetris_formats::text::{self, Limit};
use tetris_formats::{Error, fumen};

const RULES: &Rules = Preset::Modern.rules();
const USUAL_LINES: u8 = 4;
/// The steps between two looks at the clock, and the time between two reports of progress.
const SLICE: u64 = 4_000_000;
const REPORT_EVERY: Duration = Duration::from_secs(1);
const COLUMNS: usize = 80;

/// Finds which queues have a perfect clear under the modern rules, and how
#[derive(clap::Args)]
pub struct Solve {
    /// The queues, as solution-finder writes them: "TIOSZ", "I,*p4", "[^T]p2,[SZO]!"
    pattern: String,
    /// Start from this board, fumen or file: rows top first, as in "##...#####/###.######"
    #[arg(long, value_name = "PICTURE|FUMEN|FILE", value_parser = read_board)]
    board: Option<Reading>,
    /// How many lines to clear [default: the number that starts a field file, or else 4]
    #[arg(long, value_name = "N")]
    lines: Option<u8>,
    /// Play the pieces in the order in which they come
    #[arg(long)]
    no_hold: bool,
    /// Never put a piece under another cell
    #[arg(long)]
    hard_drop: bool,
    /// How many threads to share the queues among
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
    /// The most solutions to print
    #[arg(long, value_name = "N", default_value_t = 3)]
    solutions: usize,
}

fn read_board(argument: &str) -> Result<Reading, Error> {
    if Path::new(argument).is_file() || board::is_file_name(argument) {
        board::read(&text::read(File::open(argument).map_err(Error::new)?, Limit::SMALL)?)
    } else {
        board::read(argument)
    }
}

impl Solve {
    pub fn run(&self, out: impl Write) -> io::Result<()> {
        let mut header = Header::new(RULES.clone(), Setup::new(Mode::Endless, 0));
        let mut goal = Goal::new(USUAL_LINES);
        if let Some(start) = &self.board {
            super::warn_of_what_is_left_out(start);
            (header.setup.board, header.colours) = (Some(start.board), start.colours.clone());
            goal.lines = start.lines.unwrap_or(goal.lines);
        }
        goal.lines = self.lines.unwrap_or(goal.lines);
        (goal.hold, goal.hard_drop_only) = (!self.no_hold, self.hard_drop);
        let board = header.setup.board.unwrap_or(*Game::new(RULES, 0).board());
        let solver = Solver::new(RULES, &board, &self.pattern, goal);
        let solver = self.finish(solver.map_err(io::Error::other)?);

        let mut out = BufWriter::new(out);
        print_counts(&mut out, &solver)?;
        let solutions = solver.solutions();
        let found = solutions.len();
        for (solution, number) in solutions.take(self.solutions).zip(1..) {
            let queue = letters(solution.queue());
            let others = match solution.found_for() - 1 {
                0 => String::new(),
                others => format!(" and {others} more"),
            };
            writeln!(out, "\nSolution {number} of {found}, found for {queue}{others}:")?;
            for y in (0..goal.lines).rev() {
                let filled = |x| solution.kind_at(x, y).and_then(|kind| RULES.name_of(kind));
                let row = (0..board.width()).map(|x| filled(x).unwrap_or('#'));
                writeln!(out, "{}", String::from_iter(row))?;
            }
            writeln!(out, "{}", as_fumen(header.clone(), &solution).map_err(io::Error::other)?)?;
        }
        out.flush()
    }

    /// Runs the search, and tells a terminal how a long one is going.
    fn finish(&self, mut solver: Solver) -> Solver {
        let (mut reported, mut last) = (Instant::now(), String::new());
        while !solver.think_on(self.threads, SLICE) {
            if reported.elapsed() >= REPORT_EVERY && io::stderr().is_terminal() {
                reported = Instant::now();
                last = format!("{:5.1}% searched; Ctrl-C stops", 100.0 * solver.progress());
                _ = write!(io::stderr(), "\r{last}");
            }
        }
        if !last.is_empty() {
            _ = write!(io::stderr(), "\r{}\r", " ".repeat(last.len()));
        }
        solver
    }
}

fn print_counts(out: &mut impl Write, solver: &Solver) -> io::Result<()> {
    let (solved, queues) = (solver.solved(), solver.queues());
    // Rounded down, so that 100% means all.
    let share = (u128::from(solved) * 10_000 / u128::from(queues)) as f64 / 100.0;
    writeln!(out, "{solved}/{queues}\n{share:.2}% of the queues have a perfect clear.")?;
    let mut failures = solver.failures().map(|queue| letters(&queue)).peekable();
    let Some(length) = failures.peek().map(String::len) else { return Ok(()) };
    let are_whole = failures.len() as u64 == queues - solved;
    writeln!(out, "\n{} have none:", if are_whole { "These" } else { "Those that begin so" })?;
    while failures.peek().is_some() {
        let line = Vec::from_iter(failures.by_ref().take(COLUMNS / (length + 1)));
        writeln!(out, "{}", line.join(" "))?;
    }
    Ok(())
}

fn letters(queue: &[Kind]) -> String {
    queue.iter().filter_map(|&kind| RULES.name_of(kind)).collect()
}

/// A page for each piece.
fn as_fumen(mut header: Header, solution: &Solution) -> Result<String, Error> {
    (header.queue, header.timed) = (letters(solution.queue()).into(), false);
    header.setup.supply = Supply::Nothing;
    let mut replay = Replay::new(header);
    for &choice in solution.choices() {
        replay.push(Entry::new(Millis(0), Player::One, Input::Place(choice)));
    }
    fumen::print(&replay)
}
