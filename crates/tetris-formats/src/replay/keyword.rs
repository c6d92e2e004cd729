//! The words that open the lines of a header.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Keyword {
    Rules,
    Set,
    Mode,
    Seed,
    Duel,
    Level,
    Board,
    Queue,
    // Those from here on are of version 2.
    Goal,
    Hold,
    Combo,
    BackToBack,
    Garbage,
    Supply,
    Untimed,
    Seats,
    FirstTo,
    Seat,
    Apart,
}

impl Keyword {
    pub(super) const ALL: [(&str, Self); 19] = [
        ("rules", Self::Rules),
        ("set", Self::Set),
        ("mode", Self::Mode),
        ("seed", Self::Seed),
        ("duel", Self::Duel),
        ("level", Self::Level),
        ("board", Self::Board),
        ("queue", Self::Queue),
        ("goal", Self::Goal),
        ("hold", Self::Hold),
        ("combo", Self::Combo),
        ("back-to-back", Self::BackToBack),
        ("garbage", Self::Garbage),
        ("supply", Self::Supply),
        ("untimed", Self::Untimed),
        ("seats", Self::Seats),
        ("first-to", Self::FirstTo),
        ("seat", Self::Seat),
        ("apart", Self::Apart),
    ];

    /// The first version of the format that has it.
    pub(super) fn version(self) -> u32 {
        if self < Self::Goal { 1 } else { 2 }
    }
}
