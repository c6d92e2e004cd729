//! Rows that change a setting.

use super::context::Context;
use super::page::{Action, Row};
use crate::storage::settings::Settings;
use crate::words::Word;

/// `change` gets -1 or 1.
pub(super) fn setting<P>(
    word: Word,
    value: impl Into<String>,
    context: &Context,
    change: impl FnOnce(&mut Settings, isize) + 'static,
) -> Row<P> {
    let row = Row::named(word, context).value(value);
    row.adjust(|_, step| Action::change_settings(move |settings| change(settings, step)))
}

pub(super) fn switch<P>(
    word: Word,
    context: &Context,
    field: fn(&mut Settings) -> &mut bool,
) -> Row<P> {
    let value = on_or_off(*field(&mut context.settings.clone()), context);
    setting(word, value, context, move |settings, _| *field(settings) ^= true)
}

pub(super) fn on_or_off(is_on: bool, context: &Context) -> &'static str {
    context.say(if is_on { Word::On } else { Word::Off })
}
