//! The `play`, `duel` and `replay` arguments that both front-ends take, and the files they name.

use std::fmt::{self, Display};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tetris_bot::protocol::Client;
use tetris_core::{Contest, Mode, Rules, Setup, Span};
use tetris_formats::replay::{Header, Match};
use tetris_formats::text::{self, Limit};
use tetris_formats::{Error, board, fumen, names, pieces, rules};

use crate::recording::RecordFile;
use crate::settings::Settings;
use crate::{FrontEnd, Host, Level, Opponent, Recorded};

/// Why a program must stop: a line for stderr, and an exit status.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    message: String,
    status: u8,
}

impl Failure {
    /// A bad file, a failed check or a missing display: status 1.
    pub fn new(message: impl Display) -> Self {
        Self { message: text::printable(&message.to_string()), status: 1 }
    }

    /// Bad arguments: status 2.
    pub fn usage(message: impl Display) -> Self {
        Self { status: 2, ..Self::new(message) }
    }

    /// What is wrong with a file.
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::new(format!("{}: {cause}", path.display()))
    }

    /// Prints the failure on stderr after the program's name, and answers with the exit status.
    pub fn report(&self, program: &str) -> ExitCode {
        use std::io::Write;
        // After a hang-up there is nowhere to print, and `eprintln` would panic.
        _ = writeln!(std::io::stderr(), "{program}: {self}");
        ExitCode::from(self.status)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

/// Reads a file in any of the text formats.
pub fn read_file<T>(
    path: &Path,
    limit: Limit,
    parse: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Failure> {
    let file = File::open(path).map_err(|error| Failure::in_file(path, error))?;
    text::read(file, limit)
        .and_then(|text| parse(&text))
        .map_err(|error| Failure::in_file(path, error))
}

/// Reads a replay and plays it, which checks its hash.
pub fn read_replay(path: &Path) -> Result<(Recorded, Match), Failure> {
    read_file(path, Limit::REPLAY, |text| {
        let replay: Recorded = text.parse()?;
        replay.play().map(|played| (replay, played))
    })
}

/// The preset of this name, or else the rules in the file at this path.
pub fn read_rules(name: &Path) -> Result<Rules, Failure> {
    match names::preset(&name.to_string_lossy()) {
        Ok(preset) => Ok(preset.rules().clone()),
        Err(error)
            if !name.exists() && name.extension().is_none() && name.components().count() == 1 =>
        {
            Err(Failure::usage(format!("{error}, and there is no file of that name")))
        }
        Err(_) => read_file(name, Limit::SMALL, rules::parse),
    }
}

/// What a front-end starts with.
#[derive(Clone, Debug)]
pub enum Launch {
    /// The title menu.
    Menu,
    /// A game or a duel, at once.
    Play(Plan),
    /// The replay viewer.
    Watch(Recorded),
}

/// A match to start, and to start again on a restart.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The match, before the player's own key repeat is put in.
    pub header: Header,
    /// Whether each start uses the header's seed, rather than a new one.
    pub fixed_seed: bool,
    /// A file to record it in.
    pub record: Option<PathBuf>,
    /// Who plays the second side of a duel, if not a person.
    pub opponent: Option<Opponent>,
}

impl Plan {
    /// A match between people, with a new seed at each start.
    pub const fn new(header: Header) -> Self {
        Self { header, fixed_seed: false, record: None, opponent: None }
    }

    /// The header for one start of the match, with the player's key repeat.
    pub(crate) fn next_header(
        &self,
        host: &mut Host,
        settings: &Settings,
    ) -> Result<Header, Error> {
        let mut header = self.header.clone();
        let mut spec = *header.rules.spec();
        settings.personalise(&mut spec);
        if host.front_end == FrontEnd::Terminal {
            // With no delay at all even a tap would slide, and many terminals can only tap.
            spec.handling.repeat_delay = spec.handling.repeat_delay.max(Span::from_millis(1));
        }
        header.rules = Rules::new(spec).map_err(Error::new)?.into();
        if !self.fixed_seed {
            header.setup.seed = host.fresh_number().into();
        }
        Ok(header)
    }

    pub(crate) fn create_record(&self) -> Result<Option<RecordFile>, Failure> {
        let create = |path| RecordFile::create(path).map_err(|error| Failure::in_file(path, error));
        self.record.as_deref().map(create).transpose()
    }
}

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
    Path::new(argument).is_file() || argument.contains(is_wordy) && !fumen::is_fumen(argument)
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
        let plan = self.shared.plan(Mode::Endless, Some(contest))?;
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
        header.setup.board = match self.board.as_deref() {
            Some(file) if is_file_name(file) => {
                Some(read_file(file.as_ref(), Limit::SMALL, board::parse)?)
            }
            Some(picture) => Some(
                board::parse(picture)
                    .map_err(|error| Failure::usage(format!("--board: {error}")))?,
            ),
            None => None,
        };
        Match::new(&header).map_err(Failure::usage)?;
        Ok(Plan {
            fixed_seed: self.seed.is_some(),
            record: self.record.clone(),
            ..Plan::new(header)
        })
    }
}
