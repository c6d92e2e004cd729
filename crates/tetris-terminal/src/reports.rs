//! What `tetris rules` and `tetris scores` print.

use std::fmt::Write;

use tetris_app::library::{Library, Score, Table};
use tetris_app::view::{clock, pace};
use tetris_app::{Language, Word};
use tetris_core::{Millis, Preset};
use tetris_formats::text::printable;

pub fn presets() -> String {
    let line = |&preset: &Preset| {
        format!("{:<10}{}\n", preset.name(), Language::English.say(Word::for_preset(preset)))
    };
    Preset::ALL.iter().map(line).collect()
}

fn tables(scores: &[Score]) -> impl Iterator<Item = &[Score]> {
    scores.chunk_by(|a, b| a.table() == b.table())
}

pub fn scores(library: &Library) -> String {
    let scores = library.all_scores();
    if scores.is_empty() {
        return "No scores yet.\n".into();
    }
    let table = |table: &[Score]| {
        let Table { mode, goal, rules } = table[0].table();
        let goal = goal.map(|goal| format!(" {goal}")).unwrap_or_default();
        let mut text = format!("{}{goal}, {}\n", printable(&mode), printable(&rules));
        text += "   #      result   lines      time  pieces/s  date              name\n";
        for (rank, score) in (1..).zip(table) {
            let time = Millis(score.time_ms);
            _ = writeln!(
                text,
                "{rank:>4}  {:>10}  {:>6}  {:>8}  {:>8}  {}  {}",
                score.result(),
                score.lines,
                clock(time, 0),
                pace(score.pieces, time),
                score.date.format("%Y-%m-%d %H:%M"),
                score.player(),
            );
        }
        text
    };
    tables(&scores).map(table).collect::<Vec<_>>().join("\n")
}

/// Each entry as it is stored, with its rank and the path of its replay.
pub fn scores_json(library: &Library) -> String {
    let scores = library.all_scores();
    let entries = tables(&scores).flat_map(|table| (1..).zip(table)).map(|(rank, score)| {
        let mut entry = serde_json::json!(score);
        entry["rank"] = serde_json::json!(rank);
        entry["replay"] = library.locate_replay(score).into();
        entry
    });
    safe_to_print(&serde_json::Value::from_iter(entries).to_string()) + "\n"
}

/// The same JSON, with an escape for each character that could drive a terminal. `serde_json`
/// escapes only those that JSON itself forbids.
fn safe_to_print(json: &str) -> String {
    let escaped = |symbol: char| match String::from(symbol) {
        plain if printable(&plain) == plain => plain,
        _ => format!("\\u{:04x}", u32::from(symbol)),
    };
    json.chars().map(escaped).collect()
}
