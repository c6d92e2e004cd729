//! A review for people to read: a summary, and a line for each thing to learn from.

use std::fmt::{self, Display, Formatter};

use tetris_bot::finesse::Splits;
use tetris_bot::review::{Remark, Review, Severity};
use tetris_core::{Choice, Millis, Rules, Seat};

use super::Reviewed;
use super::json::Move;

impl Display for Reviewed {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let header = self.replay.header();
        for (seat, (review, splits)) in Seat::ALL.into_iter().zip(&self.players) {
            if self.players.len() > 1 {
                writeln!(f, "{}Player {seat}", if seat == Seat::default() { "" } else { "\n" })?;
            }
            summarise(f, review, splits)?;
            let mut gap = "\n";
            for remark in review.remarks() {
                for lesson in lessons(remark, header.rules_of(seat)) {
                    write!(f, "{}", std::mem::take(&mut gap))?;
                    if header.first_to > 1 {
                        write!(f, "round {}, ", remark.round)?;
                    }
                    writeln!(f, "piece {} at {} s: {lesson}", remark.piece, seconds(remark.time))?;
                }
            }
        }
        Ok(())
    }
}

fn summarise<R, C>(f: &mut Formatter<'_>, review: &Review<R, C>, splits: &Splits) -> fmt::Result {
    let (remarks, finesse) = (review.remarks(), review.finesse());
    let count =
        |test: fn(&Remark) -> bool| remarks.iter().filter(|it| test(it)).count().to_string();
    let mut rows = vec![
        ("pieces", remarks.len().to_string()),
        ("accuracy", format!("{:.1}%", review.accuracy())),
        ("blunders", count(|it| it.severity() == Severity::Blunder)),
        ("mistakes", count(|it| it.severity() == Severity::Mistake)),
        ("inaccuracies", count(|it| it.severity() == Severity::Inaccuracy)),
        ("missed spins", count(|it| it.missed_spin.is_some())),
        ("missed perfect clears", count(|it| it.missed_perfect_clear.is_some())),
        ("finesse faults", finesse.faults().to_string()),
        ("keys a piece", format!("{:.2}", finesse.keys_per_piece())),
    ];
    let times = Vec::from_iter(splits.by_tens().map(seconds));
    rows.extend((!times.is_empty()).then(|| ("each ten lines at", times.join(" ") + " s")));
    rows.iter().try_for_each(|(name, figure)| writeln!(f, "{name:<23}{figure}"))
}

fn lessons(remark: &Remark, rules: &Rules) -> Vec<String> {
    let name = |&choice: &Choice| Move::new(choice, rules).to_string();
    let (played, mut lessons) = (name(&remark.played), Vec::new());
    if let Some(better) = remark.better.as_ref().map(name)
        && remark.severity() >= Severity::Mistake
    {
        let (what, loss) = (remark.severity().name(), remark.loss);
        lessons.push(format!("{what}, losing {loss:.1}: {played}; better {better}"));
    }
    lessons.extend(remark.missed_spin.iter().map(|spin| format!("missed spin: {}", name(spin))));
    if let Some(choices) = &remark.missed_perfect_clear {
        let clear = Vec::from_iter(choices.iter().map(name)).join(", ");
        lessons.push(format!("missed perfect clear: {clear}"));
    }
    if let Some(fewest) = remark.finesse.fewest.as_ref().filter(|_| remark.finesse.is_fault()) {
        let keys = String::from_iter(fewest.iter().map(|press| format!("{press}, ")));
        let extra = remark.finesse.presses as usize - fewest.len();
        lessons.push(format!("finesse, {extra} too many: {played} needs only {keys}drop"));
    }
    lessons
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {}", self.piece, self.way, self.x, self.y)?;
        let mut more = self.spin.into_iter().chain(self.hold.then_some("hold"));
        more.try_for_each(|word| write!(f, " {word}"))
    }
}

fn seconds(time: Millis) -> String {
    format!("{}.{:02}", time.0 / 1000, time.0 % 1000 / 10)
}
