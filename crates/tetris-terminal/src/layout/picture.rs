//! Layout files: the screen as a text picture, with markers such as `{field}`.

use std::str::FromStr;

use ratatui_core::layout::{Position, Rect, Size};
use tetris_app::view::Figure;
use tetris_core::Player;
use tetris_core::rules::RuleSpec;
use tetris_formats::text::{is_control, quoted};
use tetris_formats::{Error, names};
use unicode_width::UnicodeWidthChar;

use super::{Layout, Part, SQUARE, Scale, hidden_rows, slot, times};
use crate::canvas::width;

const MARKERS: [(&str, Part); 21] = [
    ("field", Part::Field),
    ("queue", Part::Queue),
    ("hold", Part::Hold),
    ("meter", Part::Meter(Scale::Cells(SQUARE))),
    ("callouts", Part::CallOuts),
    ("title", Part::Title),
    ("score", Part::Figure(Figure::Score)),
    ("lines", Part::Figure(Figure::Lines)),
    ("left", Part::Figure(Figure::RowsLeft)),
    ("level", Part::Figure(Figure::Level)),
    ("time", Part::Figure(Figure::Time)),
    ("pieces", Part::Figure(Figure::Pieces)),
    ("pace", Part::Figure(Figure::Pace)),
    ("wins", Part::Figure(Figure::Wins)),
    ("sent", Part::Figure(Figure::Sent)),
    ("apm", Part::Figure(Figure::AttackRate)),
    ("vs", Part::Figure(Figure::VersusScore)),
    ("b2b", Part::Figure(Figure::Bonuses)),
    ("rate", Part::Figure(Figure::TetrisRate)),
    ("drought", Part::Figure(Figure::Drought)),
    ("grade", Part::Figure(Figure::Grade)),
];
const LARGEST: Size = Size::new(500, 200);

/// A layout file, read but not yet fitted to any rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The lines, with spaces in place of the markers.
    lines: Vec<String>,
    /// The blank lines that came before them in the file.
    skipped: usize,
    markers: Vec<Marker>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Marker {
    text: String,
    part: Part,
    player: Player,
    at: Position,
}

impl FromStr for Picture {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let skipped = text.lines().take_while(|line| line.trim().is_empty()).count();
        let mut picture = Self { lines: Vec::new(), skipped, markers: Vec::new() };
        for line in text.trim_end().lines().skip(skipped) {
            picture.add_line(line.trim_end())?;
        }
        Ok(picture)
    }
}

impl Picture {
    fn add_line(&mut self, mut rest: &str) -> Result<(), Error> {
        let mut line = String::new();
        let mut at = Position::new(0, self.lines.len() as u16);
        while let Some(symbol) = rest.chars().next() {
            if at.x >= LARGEST.width || at.y >= LARGEST.height {
                return Err(self.error(
                    at,
                    format!(
                        "a layout is at most {} columns by {} lines",
                        LARGEST.width, LARGEST.height
                    ),
                ));
            }
            let (taken, shown) = match symbol {
                '\t' => {
                    return Err(
                        self.error(at, "the width of this tab would be a guess; use spaces")
                    );
                }
                _ if is_control(symbol) => {
                    return Err(self.error(
                        at,
                        format!("a layout cannot hold the control character {symbol}"),
                    ));
                }
                '{' if rest.starts_with("{{") => (2, "{".into()),
                '{' => {
                    let end = rest.find('}').ok_or_else(|| {
                        self.error(at, "this marker has no `}`; for a brace itself write `{{`")
                    })?;
                    self.add_marker(&rest[..=end], at)?;
                    (end + 1, " ".repeat(width(&rest[..=end]).into()))
                }
                _ if symbol.is_whitespace() => {
                    (symbol.len_utf8(), " ".repeat(symbol.width().unwrap_or(1)))
                }
                _ => (symbol.len_utf8(), symbol.into()),
            };
            line += &shown;
            (at.x, rest) = (width(&line), &rest[taken..]);
        }
        self.lines.push(line);
        Ok(())
    }

    fn add_marker(&mut self, text: &str, at: Position) -> Result<(), Error> {
        let name = text[1..text.len() - 1].trim_matches(' ');
        let player = if name.ends_with('2') { Player::Two } else { Player::One };
        let part = names::choose("marker", name.strip_suffix(['1', '2']).unwrap_or(name), MARKERS)
            .map_err(|error| self.error(at, error))?;
        if self.markers.iter().any(|marker| (marker.part, marker.player) == (part, player)) {
            return Err(self.error(at, format!("{} is there twice", quoted(text))));
        }
        self.markers.push(Marker { text: text.to_ascii_lowercase(), part, player, at });
        Ok(())
    }

    fn error(&self, at: Position, cause: impl std::fmt::Display) -> Error {
        Error::new(cause).at(self.skipped + usize::from(at.y) + 1, usize::from(at.x) + 1)
    }

    /// Places the parts of a match in the picture.
    ///
    /// # Errors
    ///
    /// If a marker that the match needs is missing, or a part has no room at its marker.
    pub fn fit(&self, rules: &RuleSpec, players: usize) -> Result<Layout<'_>, Error> {
        self.check_markers(rules, players)?;
        let field = times(Size::new(rules.width.into(), rules.height.into()), SQUARE);
        let piece = times(slot(rules), SQUARE);
        let mut room = Room::of(self);
        let mut parts = Vec::new();
        for marker in &self.markers {
            let size = match marker.part {
                Part::Field => field,
                Part::Meter(_) => Size::new(1, field.height),
                Part::Hold if !rules.hold => continue,
                Part::Queue if rules.previews == 0 => continue,
                Part::Hold | Part::Queue => piece,
                _ => Size::new(width(&marker.text), 1),
            };
            let area = Rect::from((marker.at, size));
            room.take(area).map_err(|at| {
                let cause = format!(
                    "{} needs {} columns by {} lines of blank space under these rules, but line {}, column {} is taken",
                    quoted(&marker.text), size.width, size.height, self.skipped + usize::from(at.y) + 1, at.x + 1,
                );
                self.error(marker.at, cause)
            })?;
            parts.push((marker.player.index(), marker.part, area));
        }
        // With each part sure of its least, those that can use more take what is still blank.
        for (_, part, area) in &mut parts {
            match part {
                Part::Queue => {
                    room.grow_down(area, (piece.height + 1) * u16::from(rules.previews.max(1) - 1))
                }
                Part::CallOuts => room.grow_down(area, 5),
                Part::Field => room.grow_up(area, hidden_rows(rules)),
                _ => {}
            }
        }
        let picture = Rect::new(
            0,
            0,
            self.lines.iter().map(|line| width(line)).max().unwrap_or(0),
            self.lines.len() as u16,
        );
        let size = parts.iter().fold(picture, |all, (_, _, area)| all.union(*area)).as_size();
        Ok(Layout {
            size,
            footer: 2,
            cell: SQUARE,
            preview_cell: SQUARE,
            slot: slot(rules),
            backdrop: &self.lines,
            parts,
        })
    }

    fn check_markers(&self, rules: &RuleSpec, players: usize) -> Result<(), Error> {
        if players > Player::BOTH.len() {
            return Err(Error::new(format!(
                "a layout has room for two players, and this match has {players}"
            )));
        }
        if let Some(marker) = self.markers.iter().find(|marker| marker.player.index() >= players) {
            return Err(self.error(
                marker.at,
                format!("{} is for a second player: use `tetris duel`", quoted(&marker.text)),
            ));
        }
        let needed =
            [("field", true), ("queue", rules.previews > 0), ("hold", rules.hold), ("score", true)];
        for (player, number) in
            Player::BOTH.into_iter().zip(if players == 1 { &[""][..] } else { &["1", "2"] })
        {
            for (name, _) in needed.iter().filter(|(_, is_needed)| *is_needed) {
                let is_it = |marker: &Marker| {
                    marker.player == player && MARKERS.contains(&(name, marker.part))
                };
                if !self.markers.iter().any(is_it) {
                    let end = Position::new(0, self.lines.len().saturating_sub(1) as u16);
                    return Err(self.error(
                        end,
                        format!("the layout ends without a `{{{name}{number}}}` marker"),
                    ));
                }
            }
        }
        Ok(())
    }
}

/// Which cells of a picture are taken. All beyond it are free.
struct Room(std::collections::HashSet<Position>);

impl Room {
    fn of(picture: &Picture) -> Self {
        let mut taken = std::collections::HashSet::new();
        for (y, line) in (0..).zip(&picture.lines) {
            let mut x = 0;
            for symbol in line.chars() {
                let columns = x..x + symbol.width().unwrap_or(0) as u16;
                x = columns.end;
                taken.extend(columns.filter(|_| symbol != ' ').map(|x| Position::new(x, y)));
            }
        }
        Self(taken)
    }

    /// Takes `area`, or returns the first cell in it that is taken already.
    fn take(&mut self, area: Rect) -> Result<(), Position> {
        if let Some(at) = area.positions().find(|at| self.0.contains(at)) {
            return Err(at);
        }
        self.0.extend(area.positions());
        Ok(())
    }

    fn grow_down(&mut self, area: &mut Rect, rows: u16) {
        for _ in 0..rows {
            area.height +=
                u16::from(self.take(Rect { y: area.bottom(), height: 1, ..*area }).is_ok());
        }
    }

    fn grow_up(&mut self, area: &mut Rect, rows: u16) {
        for _ in 0..rows {
            if area.y > 0 && self.take(Rect { y: area.y - 1, height: 1, ..*area }).is_ok() {
                (area.y, area.height) = (area.y - 1, area.height + 1);
            }
        }
    }
}
