//! How a replay names a piece: by its letter, or by `#` and its index, which is all that a writer
//! without the rules can do.

use tetris_core::{Kind, Rules};

use crate::Error;
use crate::text::quoted;

pub(super) fn by_index(kind: Kind) -> String {
    format!("#{}", kind.index())
}

pub(super) fn name(kind: Kind, rules: &Rules) -> String {
    let letter = rules.name_of(kind).filter(|&letter| rules.kind_named(letter) == Some(kind));
    letter.map_or_else(|| by_index(kind), String::from)
}

pub(super) fn kind(word: &str, rules: &Rules) -> Result<Kind, Error> {
    let kind = match word.strip_prefix('#') {
        Some(index) => index.parse().ok().and_then(|index| rules.kinds().nth(index)),
        None => word.parse().ok().and_then(|letter| rules.kind_named(letter)),
    };
    kind.ok_or_else(|| {
        let letters = String::from_iter(rules.kinds().filter_map(|kind| rules.name_of(kind)));
        Error::new(format!("these rules have no piece {} (one of: {letters})", quoted(word)))
    })
}
