//! The `play` and `duel` arguments that both front-ends take.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use tetris_bot::protocol::Client;
use tetris_core::{Contest, Mode, Rules, Setup};
use tetris_formats::replay::{Entrant, Header, Match};
use tetris_formats::text::Limit;
use tetris_formats::{board, names, pieces};

use super::Failure;
use super::files::{read_file, read_rules};
use crate::playing::{Level, Opponent, Plan};

/// The arguments of `play`.
#[derive(Args, Clone, Debug)]
pub struct PlayArgs {
    /// What to play for
    #[arg(long, default_value = "marathon", ignore_case = true, value_parser = mode_parser())]
    pub mode: Mode,
    #[command(flatten)]
    shared: SharedArgs,
}

/// The arguments of `duel`.
#[derive(Args, Clone, Debug)]
pub struct DuelArgs {
    /// No garbage: both play to the end, and the higher score wins
    #[arg(long)]
    race: bool,
    /// Play against the bot, at a level from 1 (for a beginner) to 10
    #[arg(long, value_name = "LEVEL", allow_negative_numbers = true)]
    bot: Option<Level>,
    /// Play against a program that speaks the Tetris Bot Protocol
    #[arg(long, value_name = "COMMAND", conflicts_with = "bot")]
    opponent: Option<String>,
    /// Play a match, until one side has won so many rounds [default: a round at a time]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u8).range(1..))]
    first_to: Option<u8>,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(Args, Clone, Debug)]
struct SharedArgs {
    /// A preset (modern, classic, corner, pivot, squares, freeform) or a rules file
    #[arg(long, value_name = "NAME|FILE", default_value = "modern")]
    rules: PathBuf,
    /// Play with the shapes in this file
    #[arg(long, value_name = "FILE")]
    pieces: Option<PathBuf>,
    /// The same seed deals the same pieces [default: a new one each game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The level to start at [default: the rules' first]
    #[arg(long, value_name = "N")]
    level: Option<u16>,
    /// Start from this board, fumen or file: rows top first, as in "##...#####/###.######"
    #[arg(long, value_name = "PICTURE|FUMEN")]
    board: Option<String>,
    /// Write the game to this file as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

/// Any symbol is a cell, so a mistyped name could pass for a board. But pictures use few letters.
fn is_file_name(argument: &str) -> bool {
    let is_wordy = |symbol: char| {
        symbol.is_ascii_alphabetic() && !"IOTSZJLGX".contains(symbol.to_ascii_uppercase())
    };
    let is_fumen = argument.contains('@') || argument.contains("%40");
    Path::new(argument).is_file() || argument.contains(is_wordy) && !is_fumen
}

fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.iter().map(|mode| mode.name()))
        .try_map(|name| names::mode(&name))
}

impl PlayArgs {
    /// Reads the files that the arguments name, and checks that they go together.
    pub fn plan(&self) -> Result<Plan, Failure> {
        self.shared.plan(self.mode, None)
    }
}

impl DuelArgs {
    /// Reads the files that the arguments name, and checks that they go together.
    pub fn plan(&self) -> Result<Plan, Failure> {
        let contest = if self.race { Contest::Race } else { Contest::Battle };
        let mut plan = self.shared.plan(Mode::Endless, Some(contest))?;
        if let Some(first_to) = self.first_to {
            (plan.header.seats, plan.header.first_to) = (vec![Entrant::default(); 2], first_to);
        }
        if self.opponent.is_some() && !Client::can_play(&plan.header.rules) {
            return Err(Failure::usage(
                "--opponent needs the modern field, pieces, bag, hold and previews, since the protocol has no others; --bot plays under any rules",
            ));
        }
        let program = self.opponent.clone().map(Opponent::Program);
        Ok(Plan { opponent: self.bot.map(Opponent::Bot).or(program), ..plan })
    }
}

impl SharedArgs {
    fn plan(&self, mode: Mode, contest: Option<Contest>) -> Result<Plan, Failure> {
        let mut rules = read_rules(&self.rules)?;
        if let Some(path) = &self.pieces {
            let mut spec = *rules.spec();
            spec.pieces = read_file(path, Limit::SMALL, pieces::parse)?;
            rules = Rules::new(spec).map_err(|error| Failure::in_file(path, error))?;
        }
        let mut header = Header::new(rules, Setup::new(mode, self.seed.unwrap_or(0)));
        header.contest = contest;
        header.setup.level = self.level;
        let reading = match self.board.as_deref() {
            Some(file) if is_file_name(file) => {
                Some(read_file(file.as_ref(), Limit::SMALL, board::read)?)
            }
            Some(picture) => Some(
                board::read(picture)
                    .map_err(|error| Failure::usage(format!("--board: {error}")))?,
            ),
            None => None,
        };
        header.setup.board = reading.as_ref().map(|reading| reading.board);
        header.colours = reading.iter().flat_map(|reading| reading.colours.clone()).collect();
        Match::new(&header).map_err(Failure::usage)?;
        Ok(Plan {
            fixed_seed: self.seed.is_some(),
            record: self.record.clone(),
            left_out: reading.map(|reading| reading.left_out).unwrap_or_default(),
            ..Plan::new(header)
        })
    }
}
