//! Finds a replay in what a serial monitor has saved.

use std::io::Read;

use super::VERSION;
use super::parse::{is_end, is_header, is_input};
use crate::text::{self, Limit};
use crate::{Error, pasted};

const OPENING: &str = "tetris-replay";

/// The text of the replay in a file, ready to parse. The file may be the log of a serial monitor,
/// with noise and banners round the game and a time on each line. Those are blanked, so every line
/// keeps its number.
///
/// ```
/// use tetris_formats::replay::{self, Replay};
///
/// let log = b"\xFF\0Ready\n12:01:02.345 -> tetris-replay 1\n12:01:03.100 -> 755 left\n";
/// assert_eq!(replay::text_of(&log[..])?.parse::<Replay>()?.entries().len(), 1);
/// # Ok::<(), tetris_formats::Error>(())
/// ```
///
/// # Errors
///
/// As for [`text::read`], or if the file holds several games.
pub fn text_of(reader: impl Read) -> Result<String, Error> {
    let mut bytes = text::bytes(reader, Limit::REPLAY)?;
    blank_noise(&mut bytes);
    let text = text::read(&bytes[..], Limit::REPLAY)?;

    let mut lines: Vec<_> = text.lines().collect();
    let openings: Vec<_> = (0..lines.len()).filter(|&at| is_opening(lines[at])).collect();
    let Some(&last) = openings.last() else { return Ok(text) };
    if without_time(lines[last]).len() < lines[last].trim_start().len() {
        lines.iter_mut().for_each(|line| *line = without_time(line));
    }

    // A board prints a header as soon as a game starts, so one with no input is not a game.
    let ends = openings[1..].iter().copied().chain([lines.len()]);
    let all: Vec<_> = openings.iter().zip(ends).map(|(&start, end)| start..end).collect();
    let is_played = |at: usize| is_input(lines[at].trim()) || is_end(lines[at]);
    let played: Vec<_> = all.iter().filter(|&game| game.clone().any(is_played)).collect();
    if let [first, second, ..] = played[..] {
        let cause = format!(
            "a second game starts here, after the one on line {}; keep one of the {} in this file",
            first.start + 1,
            played.len()
        );
        return Err(Error::new(cause).on_line(second.start + 1));
    }
    let game = played.first().map_or(&all[all.len() - 1], |game| game);

    let version = lines[game.start].split_whitespace().last().and_then(|word| word.parse().ok());
    let is_header = |line| is_header(line, version.unwrap_or(VERSION));
    let end = game.clone().find(|&at| is_end(lines[at])).unwrap_or(game.end - 1);
    for (at, line) in lines.iter_mut().enumerate() {
        // A line of the game that is out of place stays, to be refused rather than lost.
        let is_misplaced = match at {
            _ if at < openings[0] => is_header(line),
            _ => game.contains(&at) && (is_header(line) || is_timed_input(line) || is_end(line)),
        };
        let is_kept =
            (game.start..=end).contains(&at) || is_misplaced || line.trim().starts_with('#');
        if at == game.start {
            *line = line.rfind(OPENING).map_or(line, |start| &line[start..]);
        } else if !is_kept || pasted::is_fence(line, '`') {
            *line = "";
        }
    }
    Ok(lines.join("\n"))
}

/// A board that is reset or unplugged sends bytes that are no text: before the game, or on lines
/// of their own after it.
fn blank_noise(bytes: &mut [u8]) {
    let Some(start) = bytes.windows(OPENING.len()).position(|word| word == OPENING.as_bytes())
    else {
        return;
    };
    let last_word = bytes.iter().rposition(u8::is_ascii_graphic).unwrap_or(start);
    let last_line_end = bytes[last_word..].iter().position(|byte| b"\r\n".contains(byte));
    let (game, after) =
        bytes.split_at_mut(last_line_end.map_or(bytes.len(), |end| last_word + end));
    let noise = game[..start].iter_mut().chain(after);
    noise.filter(|byte| !byte.is_ascii() || **byte == 0).for_each(|byte| *byte = b' ');
}

/// Whether a line ends in the words that open a replay, and is no comment.
fn is_opening(line: &str) -> bool {
    let Some((before, version)) = line.rsplit_once(OPENING) else { return false };
    let is_comment = before.trim() == "#" || before.trim_start().starts_with("# ");
    version.trim().parse::<u32>().is_ok() && !is_comment && !is_header(line, VERSION)
}

fn is_timed_input(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|time| time.parse::<u32>().is_ok())
}

/// A line without the date and time that a monitor puts before it, such as `12:01:02.345 ->` or
/// `[2026-01-31 12:01:02]`.
fn without_time(line: &str) -> &str {
    let mut line = line.trim_start();
    if let Some((time, rest)) = line.strip_prefix('[').and_then(|line| line.split_once(']'))
        && time.contains(|symbol: char| symbol.is_ascii_digit())
    {
        line = rest.trim_start();
    }
    loop {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_time = word.starts_with(|first: char| first.is_ascii_digit())
            && word.contains([':', '-', '/', '.'])
            && word.chars().all(|symbol| symbol.is_ascii_digit() || ":-/.,+TZ>".contains(symbol));
        if !is_time && !["->", ">", "-", "|", ":", "AM", "PM"].contains(&word) {
            return line;
        }
        line = rest.trim_start();
    }
}
