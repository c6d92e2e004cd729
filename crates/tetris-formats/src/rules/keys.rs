//! Every key of a rules file, once: its name, its comment, and the field that it stands for.

use std::sync::LazyLock;

use tetris_core::rules::{KickList, Kicks, Locking, RuleSpec};
use tetris_core::{Preset, Rotation, Turn};

use super::compound::{read_pieces, unwritable, write_pieces};
use super::value::Toml;
use crate::Error;
use crate::names::WAYS;
use crate::toml::Node;

type Getter = dyn Fn(&RuleSpec) -> Option<String> + Send + Sync;
type Setter = dyn Fn(&mut RuleSpec, &Node) -> Result<(), Error> + Send + Sync;

pub(super) struct Key {
    pub(super) name: String,
    /// Printed above it. A key without one shares that of the key before.
    pub(super) comment: &'static str,
    /// The key and value without which this one has no effect.
    pub(super) needs: Option<(&'static str, &'static str)>,
    /// The value as TOML, if the rules have one.
    pub(super) get: Box<Getter>,
    pub(super) set: Box<Setter>,
}

impl Key {
    pub(super) fn new(
        name: impl Into<String>,
        comment: &'static str,
        get: impl Fn(&RuleSpec) -> Option<String> + Send + Sync + 'static,
        set: impl Fn(&mut RuleSpec, &Node) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), comment, needs: None, get: Box::new(get), set: Box::new(set) }
    }

    /// A value to show in a comment where the rules have none.
    pub(super) fn example(&self) -> Option<String> {
        (self.get)(modern())
    }
}

fn modern() -> &'static RuleSpec {
    Preset::Modern.rules().spec()
}

/// A key for a field, read by its type or as a number within a range.
macro_rules! key {
    ($name:literal, $($field:ident).+, $comment:literal) => {
        key!($name, $($field).+, Toml::read, $comment)
    };
    ($name:literal, $($field:ident).+ in $range:expr, $comment:literal) => {
        key!($name, $($field).+, |node: &Node| node.number($range), $comment)
    };
    ($name:literal, $($field:ident).+, $read:expr, $comment:literal) => {
        Key::new($name, $comment, |spec| Some(spec.$($field).+.write()), |spec, node| {
            $read(node).map(|value| spec.$($field).+ = value)
        })
    };
}

/// A key for a field of the garbage table, which rules may lack.
macro_rules! garbage {
    ($name:literal, $($field:ident).+, $comment:literal) => {
        Key {
            needs: Some(("garbage", "true")),
            ..Key::new($name, $comment, |spec| spec.garbage.map(|attack| attack.$($field).+.write()), |spec, node| {
                Toml::read(node).map(|value| spec.garbage.iter_mut().for_each(|attack| attack.$($field).+ = value))
            })
        }
    };
}

/// A key for a field of the lock delay, which rules may lack.
macro_rules! lock_delay {
    ($name:literal, $field:ident, $comment:literal) => {
        Key {
            needs: Some(("lock", "\"delay\"")),
            ..Key::new(
                $name,
                $comment,
                |spec| match spec.locking {
                    Locking::Delay { $field, .. } => Some($field.write()),
                    _ => None,
                },
                |spec, node| {
                    let value = Toml::read(node)?;
                    if let Locking::Delay { $field, .. } = &mut spec.locking {
                        *$field = value;
                    }
                    Ok(())
                },
            )
        }
    };
}

#[rustfmt::skip]
pub(super) static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let mut keys = vec![
        key!("width", width in 4..=16, "The field: 4 to 16 columns, 4 to 40 visible rows, and hidden rows above them up to 40 in all."),
        key!("height", height in 4..=40, ""),
        hidden_rows(),
        key!("randomizer", randomizer, "\"bag\" (each piece once, then again), \"uniform\", \"reroll\" (a repeat is drawn once more),\nor \"history\" (drawn up to four times, until it is not among the last four)."),
        key!("random_colours", random_colours in 0..=7, "1 to 7 gives each piece a random one of so many colours; 0 gives it its own."),
        key!("previews", previews in 0..=6, "The help that a player gets: 0 to 6 previews, and the rest on or off."),
        key!("hold", hold, ""),
        key!("ghost", ghost, ""),
        key!("hard_drop", hard_drop, ""),
        key!("ghost_below", ghost_below, "The ghost shows only below this level. With \"none\" it shows at every level."),
        key!("start_column", start.column, "Where a piece's box starts: \"centre-left\", \"centre-right\", \"middle\" (its left edge on the\nmiddle column), \"random\", or the number of the column for its left edge."),
        key!("start_row", start.row, "On the top visible row is the piece's lowest cell (\"above\") or its highest (\"inside\")."),
        key!("start_lift", start.lift, "How many rows higher a blocked piece may start."),
        key!("start_lift_after_clear", start.lift_after_clear, "Whether a piece that cannot start after a clear is raised until it fits."),
        key!("random_rotation", start.random_rotation, "Whether a piece starts pointing a random way."),
        key!("gravity", gravity, "The time a row takes; 0 is instant. One time, or a list by level whose last entry holds on,\nor { start, step, floor } for `step` less each level, or { start, floor, points } for\nfloor + (start - floor) * exp(-score / points), or a list of [from level, time], or\n{ start, after_seconds, growth } to gain `growth` rows a second, each second from then on."),
        lock(),
        lock_delay!("lock_delay", delay, "The lock delay, and how often moves and turns may restart it on one row. Only lock = \"delay\" uses them."),
        lock_delay!("lock_resets", resets, ""),
        key!("lock_out", lock_out, "Whether locking wholly above the visible rows ends the game."),
        key!("repeat_delay", handling.repeat_delay, "A held left or right repeats after the delay (DAS), at the rate (ARR); 0 is instant."),
        key!("repeat_rate", handling.repeat_rate, ""),
        key!("repeat_cut", handling.repeat_cut, "After a turn or a new piece, a held direction waits at least this long (DAS cut)."),
        key!("soft_drop_speed", handling.soft_drop_speed, "{ factor = N } times gravity, or a row { every = TIME }."),
        key!("soft_drop_style", handling.soft_drop_style, "Soft drop lasts while \"held\", while held but \"per-piece\", or is \"latched\" until the lock."),
        key!("soft_drop_locks", soft_drop_locks, "Whether soft drop locks at once on the ground, despite a lock delay."),
        key!("initial_turn", handling.initial_turn, "Whether a turn (IRS) or a hold (IHS) whose button is down acts as a piece starts."),
        key!("initial_hold", handling.initial_hold, ""),
        key!("entry_delay", delays.entry, "The wait after a lock in the lowest two rows; what each four rows higher add to it, up to\nfour times; and what a clear adds."),
        key!("entry_delay_step", delays.entry_step, ""),
        key!("clear_delay", delays.clear, ""),
        key!("first_level", levels.first in 0..=1, "Levels count from 0 or 1, and rise every { lines = N }, every { pieces = N }, or \"never\".\nWith { sections_to = N } each piece and each line adds one up to level N, but only a line ends\na section of 100."),
        key!("level_up", levels.up, ""),
        key!("late_first_rise", levels.late_first_rise, "Whether a game started at a high level stays there longer, as on the 1989 console."),
        key!("points", scoring.clears.plain, "Points for 0 to 5 lines."),
        key!("t_spins", scoring.t_spins, "Whether T-spins count, and the points for a mini and a full one of 0 to 3 lines."),
        key!("points_mini", scoring.clears.mini, ""),
        key!("points_spin", scoring.clears.spin, ""),
        key!("half_turn_upgrades", scoring.half_turn_upgrades, "Whether the fifth try of a half turn makes a mini a full T-spin, as that of a quarter turn does."),
        key!("back_to_back", scoring.back_to_back, "Whether a spin or a clear of four earns half as much again after another."),
        key!("points_combo", scoring.combo, "Added for each clear straight before this one."),
        key!("points_perfect_clear", scoring.perfect_clear, "Added for emptying the board with 0 to 5 lines, or with four or more back-to-back."),
        key!("points_perfect_clear_back_to_back", scoring.perfect_clear_back_to_back, ""),
        key!("multiplier", scoring.multiplier, "Multiplies all of those: \"none\", \"level\" (before the clear) or \"new-level-plus-one\".\nWith \"arcade\" it is (ceil((level + lines) / 4) + frames of soft drop) * the arcade's combo."),
        key!("points_soft_drop", scoring.soft_drop, "Points for each row dropped, never multiplied."),
        key!("points_hard_drop", scoring.hard_drop, ""),
        garbage_switch(),
        garbage!("garbage_rows", clears.plain, "Rows sent for 0 to 5 lines, and for a mini and a full T-spin of 0 to 3."),
        garbage!("garbage_mini", clears.mini, ""),
        garbage!("garbage_spin", clears.spin, ""),
        garbage!("garbage_back_to_back", back_to_back, "Added when back-to-back, and for the first, second, .. clear in a row."),
        garbage!("garbage_combo", combo, ""),
        garbage!("garbage_back_to_back_steps", back_to_back_steps, "One more row from each of these counts of back-to-back bonuses in a row, or \"none\"."),
        garbage!("garbage_combo_quarters", combo_quarters, "Each clear straight before this one adds so many quarters of the rows."),
        garbage!("garbage_combo_floor_steps", combo_floor_steps, "The least that a clear sends is one more row from each of these combos, or \"none\"."),
        garbage!("garbage_perfect_clear", perfect_clear, "Rows for emptying the board, in all or added to the clear's own; 0 treats it as any other clear."),
        garbage!("garbage_perfect_clear_adds", perfect_clear_adds, ""),
        garbage!("garbage_delay", delay, "How long garbage that has arrived cannot rise. It can be cancelled meanwhile."),
        garbage!("garbage_most_at_once", most_at_once, "The most rows that rise on one lock, or \"none\" for no limit."),
        key!("turning", turning, "Pieces turn about the \"centre\" of their box, or are pushed into its top-left \"corner\",\nor rest on its \"floor\"."),
        key!("half_turn", half_turn, ""),
        key!("middle_stops_kicks", middle_stops_kicks, "Whether a piece with four orientations in a box of 3 is denied its kicks when the first blocked\ncell, read from the top left, is in the middle column."),
        pieces(),
    ];
    keys.extend(kicks("kicks", |spec| &mut spec.kicks, "The [right, up] offsets that each turn tries, up to 8. For a whole table, write instead:\nkicks = \"srs\", \"srs-long\" or \"none\"."));
    keys.extend(kicks("long_kicks", |spec| &mut spec.long_kicks, "The same for pieces with kicks = \"long\"."));
    keys
});

/// The core takes any number, and uses as many as fit above the lowest field.
fn hidden_rows() -> Key {
    const MOST: u8 = 36;
    Key::new(
        "hidden_rows",
        "",
        |spec| Some(spec.hidden_rows.min(MOST).write()),
        |spec, node| node.number(0..=MOST).map(|rows| spec.hidden_rows = rows),
    )
}

fn lock() -> Key {
    Key::new(
        "lock",
        "A piece locks at its first blocked step (\"immediate\"), its \"second-step\", or after a \"delay\".",
        |spec| match spec.locking {
            Locking::Immediate => Some("\"immediate\"".into()),
            Locking::SecondStep => Some("\"second-step\"".into()),
            Locking::Delay { .. } => Some("\"delay\"".into()),
            other => Some(unwritable(&other)),
        },
        |spec, node| {
            let options = [
                ("immediate", Locking::Immediate),
                ("second-step", Locking::SecondStep),
                ("delay", modern().locking),
            ];
            node.choice(&options).map(|locking| spec.locking = locking)
        },
    )
}

fn garbage_switch() -> Key {
    Key::new(
        "garbage",
        "Whether clears send garbage in a battle.",
        |spec| Some(spec.garbage.is_some().write()),
        |spec, node| {
            bool::read(node)
                .map(|on| spec.garbage = spec.garbage.or(modern().garbage).filter(|_| on))
        },
    )
}

fn pieces() -> Key {
    Key::new(
        "pieces",
        "1 to 32 pieces. Only `shape` is needed: rows joined by \"/\". With a `box` (1 to 5) the shape\n\
         stays where it is drawn in it. `orientations` is 1, 2, \"2-clockwise\" or 4, and `colour` 1 to 9.",
        |spec| Some(write_pieces(&spec.pieces)),
        |spec, node| read_pieces(node).map(|pieces| spec.pieces = pieces),
    )
}

/// A key that sets a whole table by name, and one for each of its twelve turns.
fn kicks(
    table: &'static str,
    field: fn(&mut RuleSpec) -> &mut Kicks,
    comment: &'static str,
) -> Vec<Key> {
    let named = [("srs", Kicks::SRS), ("srs-long", Kicks::SRS_LONG), ("none", Kicks::NONE)];
    let whole = Key::new(
        table,
        comment,
        |_| None,
        move |spec, node| node.choice(&named).map(|kicks| *field(spec) = kicks),
    );
    let turns = Rotation::ALL.into_iter().flat_map(|from| Turn::ALL.map(|turn| (from, turn))).map(
        |(from, turn)| {
            Key::new(
                format!("{table}.{}_to_{}", WAYS[from as usize], WAYS[from.turned(turn) as usize]),
                "",
                move |spec| Some(field(&mut { *spec }).get(from, turn).write()),
                move |spec, node| {
                    KickList::read(node).map(|kicks| field(spec).set(from, turn, kicks))
                },
            )
        },
    );
    std::iter::once(whole).chain(turns).collect()
}
