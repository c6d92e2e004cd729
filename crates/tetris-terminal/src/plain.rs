//! Plain mode: a turn a line, with no terminal control.

use std::io::{self, BufRead, Read, Write};

use tetris_app::view::{CallOuts, Weight};
use tetris_app::{Language, PlainGame};
use tetris_core::rules::StartRow;
use tetris_core::{Button, Colour, Ending, Lock, Piece};
use tetris_formats::replay::MatchGame;
use tetris_formats::text::quoted;

const HELP: &str =
    "a left, d right, w turn, z turn back, s drop, c hold, q quit, or an empty line to wait";
/// The longest line that is read, in bytes.
const LINE_LIMIT: u64 = 1024;

pub fn play(
    turns: &mut PlainGame,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    writeln!(output, "Type a letter and press Enter: {HELP}.")?;
    writeln!(output, "Or first type r, to resume your last game.")?;
    write!(output, "{}", picture(turns.game()))?;
    while !turns.game().is_over() {
        write!(output, "> ")?;
        output.flush()?;
        let line = read_line(&mut input)?;
        // In a pipe nothing echoes the Enter, and the field must start on a line of its own.
        writeln!(output)?;
        let button = match line.as_deref() {
            None | Some("q") => break,
            Some("") => None,
            Some("a") => Some(Button::Left),
            Some("d") => Some(Button::Right),
            Some("w") => Some(Button::RotateCw),
            Some("z") => Some(Button::RotateCcw),
            Some("s") => Some(Button::HardDrop),
            Some("c") => Some(Button::Hold),
            Some(word) if word == "u" && turns.undo() || word == "r" && turns.resume_last() => {
                write!(output, "{}", picture(turns.game()))?;
                continue;
            }
            Some("r") => {
                writeln!(
                    output,
                    "Only an unfinished game can be resumed, and only before a move."
                )?;
                continue;
            }
            Some(other) => {
                writeln!(output, "{} is not a move. Type {HELP}.", quoted(other))?;
                continue;
            }
        };
        let announcement = turns.play(button).and_then(|lock| announce(&lock, turns.game()));
        write!(output, "{}{}", picture(turns.game()), announcement.unwrap_or_default())?;
    }
    let game = turns.game();
    let ending = match game.ending() {
        None => "Stopped",
        Some(Ending::GoalReached) => "Game over: you finished",
        Some(Ending::OutOfPieces) => "Game over: no pieces are left",
        Some(_) => "Game over",
    };
    writeln!(
        output,
        "{ending}. Score {}, lines {}, pieces {}.",
        game.score(),
        game.lines(),
        game.pieces()
    )
}

/// The next line, trimmed and in lower case; `None` at the end of input.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    match input.take(LINE_LIMIT + 1).read_until(b'\n', &mut line)? as u64 {
        0 => Ok(None),
        1..=LINE_LIMIT => Ok(Some(
            String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_lowercase(),
        )),
        _ => Err(io::Error::other(format!(
            "a line of input is longer than the limit of {LINE_LIMIT} bytes"
        ))),
    }
}

/// The field as digits, with two hidden rows if pieces start in them, and a line of figures.
fn picture(game: &MatchGame) -> String {
    let (spec, mut text) = (game.rules().spec(), String::new());
    let above = if spec.start.row == StartRow::Above { 2 } else { 0 };
    for y in (0..spec.total_height().min(spec.height + above)).rev() {
        for x in 0..spec.width {
            let falling =
                game.piece().filter(|piece| piece.row(y) >> x & 1 != 0).map(|piece| piece.colour());
            text.push(char::from(
                b'0' + falling.or(game.colour_at(x, y)).map_or(0, Colour::number),
            ));
        }
        text.push('\n');
    }
    text += &format!("Score {}, lines {}, level {}", game.score(), game.lines(), game.level());
    let letters = |pieces: &mut dyn Iterator<Item = Piece>| -> Vec<String> {
        pieces.filter_map(|piece| game.rules().name_of(piece.kind())).map(String::from).collect()
    };
    for (label, names) in [
        ("piece", letters(&mut game.piece().into_iter())),
        ("next", letters(&mut game.previews())),
        ("hold", letters(&mut game.held().into_iter())),
    ] {
        if !names.is_empty() {
            text += &format!(", {label} {}", names.join(" "));
        }
    }
    text.extend(game.goal().and(game.lines_left()).map(|left| format!(", {left} to go")));
    text.extend(game.grade().map(|grade| format!(", grade {grade}")));
    text + ".\n"
}

fn announce(lock: &Lock, game: &MatchGame) -> Option<String> {
    let lines = CallOuts::of(lock, game, false, Language::English)?.lines.into_iter();
    let feats = lines.filter(|line| line.weight != Weight::Reward).map(|line| line.text);
    let said = Vec::from_iter(feats).join(", ");
    Some(match lock.lines() {
        0 => format!("{said}.\n"),
        1 => format!("Cleared 1 line: {said}.\n"),
        lines => format!("Cleared {lines} lines: {said}.\n"),
    })
}
