//! Reads the lines of a header. They may come in any order.

use tetris_core::battle::Handicap;
use tetris_core::rules::List;
use tetris_core::{Chain, Contest, Mode, Preset, Seat, Setup, Supply};

use super::rules::RulesDraft;
use super::words::Words;
use crate::replay::keyword::Keyword;
use crate::replay::start::Fault;
use crate::replay::{Entrant, Header, spelling, version};
use crate::text::{self, quoted};
use crate::{Error, board, names};

/// The header as far as it has been read.
pub(super) struct Draft {
    version: u32,
    header: Header,
    rules: RulesDraft,
    /// The held piece's name, which only the finished rules can look up.
    hold: Option<String>,
    streak: u8,
    /// The back-to-back bonuses so far, if the next would earn one.
    bonuses: Option<u8>,
    seats: [SeatDraft; Seat::ALL.len()],
    /// The line on which each keyword was last given.
    lines: [Option<usize>; Keyword::ALL.len()],
}

#[derive(Default)]
struct SeatDraft {
    entrant: Entrant,
    rules: RulesDraft,
    lines: [Option<usize>; DETAILS.len()],
}

/// What a `seat` line gives.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Rules,
    Set,
    Name,
    Handicap,
}

const DETAILS: [(&str, Detail); 4] = [
    ("name", Detail::Name),
    ("rules", Detail::Rules),
    ("set", Detail::Set),
    ("handicap", Detail::Handicap),
];

fn given_twice(name: &str, earlier: usize) -> Error {
    Error::new(format!("{} was already given on line {earlier}", quoted(name)))
}

impl Draft {
    pub(super) fn new(version: u32) -> Self {
        Self {
            version,
            header: Header::new(Preset::Modern.rules().clone(), Setup::new(Mode::Marathon, 0)),
            rules: RulesDraft::default(),
            hold: None,
            streak: 0,
            bonuses: None,
            seats: Default::default(),
            lines: Default::default(),
        }
    }

    pub(super) fn add(&mut self, number: usize, line: &str) -> Result<(), Error> {
        let mut words = Words(line);
        let name = words.word("the header")?;
        let keyword = names::choose("header", name, Keyword::ALL);
        // `hold` is both a button and a header.
        if names::button(name).is_ok() && (keyword.is_err() || words.is_empty()) {
            return Err(Error::new(format!(
                "an input starts with its time in ms, as in `0 {name}`"
            )));
        }
        let keyword = keyword?;
        version::allow(name, keyword.version(), self.version)?;
        let may_repeat = matches!(keyword, Keyword::Set | Keyword::Seat);
        if let Some(earlier) = self.lines[keyword as usize].replace(number).filter(|_| !may_repeat)
        {
            return Err(given_twice(name, earlier));
        }
        self.read(keyword, number, &mut words)?;
        words.finish()
    }

    fn read(&mut self, keyword: Keyword, number: usize, words: &mut Words) -> Result<(), Error> {
        let header = &mut self.header;
        match keyword {
            Keyword::Rules => {
                let preset = names::preset(words.word("the name of the rules")?)?;
                self.rules.preset = Some(preset);
            }
            Keyword::Set => self.rules.set(number, words.rest())?,
            Keyword::Mode => {
                header.setup.mode = names::mode(words.word("the mode")?)?;
            }
            Keyword::Seed => header.setup.seed = words.number("the seed", 0..=u64::MAX)?,
            Keyword::Level => header.setup.level = Some(words.number("the level", 0..=u16::MAX)?),
            Keyword::Duel => {
                let contests = Contest::ALL.iter().map(|&contest| (contest.name(), contest));
                header.contest =
                    Some(names::choose("duel", words.word("`battle` or `race`")?, contests)?);
            }
            Keyword::Queue => header.queue = String::from_iter(words).to_ascii_uppercase().into(),
            Keyword::Board => {
                let (board, colours) = board::parse_in_header(words.rest())?;
                header.setup.board = Some(board);
                // In version 1 every cell is garbage, whatever it is drawn with.
                if self.version > 1 {
                    header.colours = colours;
                }
            }
            Keyword::Goal => header.setup.goal = Some(words.number("the goal", 1..=u16::MAX)?),
            Keyword::Hold => self.hold = Some(words.word("the piece")?.into()),
            Keyword::Combo => self.streak = words.number("the clears in a row", 0..=u8::MAX)?,
            Keyword::BackToBack if words.is_empty() => self.bonuses = Some(0),
            Keyword::BackToBack => {
                self.bonuses = Some(words.number("the bonuses in a row", 0..=u8::MAX - 1)?);
            }
            Keyword::Garbage => {
                let mut attacks = vec![words.garbage()?];
                while !words.is_empty() {
                    attacks.push(words.garbage()?);
                }
                let attacks =
                    List::new(&attacks).map_err(|error| Error::new(error).about("garbage"));
                header.setup.garbage = Some(attacks?);
            }
            Keyword::Supply => {
                let supplies = Supply::ALL.iter().map(|&supply| (supply.name(), supply));
                header.setup.supply = names::choose("supply", words.word("the supply")?, supplies)?;
            }
            Keyword::Untimed => header.timed = false,
            Keyword::Apart => header.apart = true,
            Keyword::Seats => {
                let seats = words.number("the number of seats", 2..=Seat::ALL.len())?;
                header.seats = vec![Entrant::default(); seats];
                header.contest.get_or_insert_default();
            }
            Keyword::FirstTo => {
                header.first_to = words.number("the number of wins", 1..=u8::MAX)?
            }
            Keyword::Seat => {
                self.seats[words.seat(Seat::ALL.len())?.index()].read(number, words)?;
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Header, Error> {
        let Self { mut header, rules, hold, streak, bonuses, seats, lines, .. } = self;
        header.rules = rules.finish(&header.rules)?.into();
        for (seat, SeatDraft { mut entrant, rules, lines }) in Seat::ALL.into_iter().zip(seats) {
            let Some(line) = lines.into_iter().flatten().min() else { continue };
            if !rules.is_empty() {
                entrant.rules = Some(rules.finish(&header.rules)?.into());
            }
            *header.seats.get_mut(seat.index()).ok_or_else(|| {
                let cause =
                    format!("there is no seat {seat}; say how many there are, as in `seats 8`");
                Error::new(cause).on_line(line)
            })? = entrant;
        }

        let blame = |(keyword, error): Fault| error.on_line(lines[keyword as usize].unwrap_or(1));
        let hold = hold.map(|name| spelling::kind(&name, &header.rules)).transpose();
        header.setup.hold = hold.map_err(|error| blame((Keyword::Hold, error)))?;
        header.setup.chain =
            Chain::new(streak, bonuses.is_some()).with_bonuses(bonuses.unwrap_or(0));
        header.check_seats().map_err(blame)?;
        for seat in Seat::ALL.into_iter().take(header.seats.len().max(1)) {
            let has_own_rules = header.rules_of(seat) != &header.rules;
            let error = header.start(header.rules_of(seat), header.setup.seed).err().map(blame);
            match error {
                Some(error) if has_own_rules => return Err(error.about(&format!("seat {seat}"))),
                Some(error) => return Err(error),
                None => {}
            }
        }
        Ok(header)
    }
}

impl SeatDraft {
    fn read(&mut self, number: usize, words: &mut Words) -> Result<(), Error> {
        let name = words.word("`name`, `rules`, `set` or `handicap`")?;
        let detail = names::choose("detail of a seat", name, DETAILS)?;
        if let Some(earlier) =
            self.lines[detail as usize].replace(number).filter(|_| detail != Detail::Set)
        {
            return Err(given_twice(name, earlier));
        }
        match detail {
            Detail::Name => self.entrant.name = text::printable(words.rest().trim()),
            Detail::Rules => {
                self.rules.preset = Some(names::preset(words.word("the name of the rules")?)?);
            }
            Detail::Set => self.rules.set(number, words.rest())?,
            Detail::Handicap => {
                let percent = words.number("the percentage that is sent", 0..=u8::MAX)?;
                self.entrant.handicap = Handicap::sending(percent);
            }
        }
        Ok(())
    }
}
