//! The settings for what a held key does.

use super::context::Context;
use super::page::Row;
use super::setting_rows::{setting, switch};
use crate::storage::settings::Settings;
use crate::words::Word;

/// Times in ms, most of them whole or half frames.
const DELAYS: &[u16] = &[
    0, 17, 33, 50, 58, 67, 75, 83, 92, 100, 108, 117, 125, 133, 142, 150, 167, 183, 200, 233, 267,
    300, 400, 500,
];
const RATES: &[u16] = &[0, 5, 10, 17, 25, 33, 42, 50, 67, 83, 100, 150];
const CUTS: &[u16] = &[0, 8, 17, 25, 33, 50, 67, 83, 100, 133, 167];
/// Instant, which is 0 in the file, comes after the fastest.
const SOFT_DROPS: &[u16] = &[1, 2, 4, 6, 10, 15, 20, 30, 40, 60, INSTANT];
const INSTANT: u16 = 256;
/// Players count in frames of a 60 Hz screen.
const FRAMES_A_MILLISECOND: f32 = 0.06;

pub(super) fn rows<P>(context: &Context) -> [Row<P>; 7] {
    use Word::*;
    let timed = |word, zero, steps, field| time(word, zero, steps, field, context);
    let rows = [
        (
            timed(RepeatDelay, Instant, DELAYS, |settings| &mut settings.repeat_delay).gap(),
            AboutHandling,
        ),
        (timed(RepeatRate, Instant, RATES, |settings| &mut settings.repeat_rate), AboutHandling),
        (timed(RepeatCut, Off, CUTS, |settings| &mut settings.repeat_cut), AboutRepeatCut),
        (soft_drop(context), AboutHandling),
        (
            switch(SoftDropCarries, context, |settings| &mut settings.soft_drop_carries),
            AboutCarrying,
        ),
        (switch(InitialTurn, context, |settings| &mut settings.initial_turn), AboutInitialTurn),
        (switch(InitialHold, context, |settings| &mut settings.initial_hold), AboutInitialHold),
    ];
    rows.map(|(row, about)| {
        // An instant soft drop needs no more than a tap.
        let is_by_a_tap =
            row.item.label == context.say(SoftDropSpeed) && context.settings.soft_drop == 0;
        if context.host.key_releases || is_by_a_tap {
            return row.about(context.say(about));
        }
        let value = context.language.fill(NoEffect, &[&row.item.value.as_deref().unwrap_or("")]);
        row.value(value).about(context.say(AboutNoEffect))
    })
}

/// A time in ms and in frames, which is called `zero` when it is none.
fn time<P>(
    word: Word,
    zero: Word,
    steps: &'static [u16],
    field: fn(&mut Settings) -> &mut u16,
    context: &Context,
) -> Row<P> {
    let value = match *field(&mut context.settings.clone()) {
        0 => context.say(zero).into(),
        millis => {
            let frames = format!("{:.1}", f32::from(millis) * FRAMES_A_MILLISECOND);
            context.language.fill(Word::MillisAndFrames, &[&millis, &frames])
        }
    };
    setting(word, value, context, move |settings, step| {
        *field(settings) = step_through(steps, *field(settings), step);
    })
}

fn soft_drop<P>(context: &Context) -> Row<P> {
    let value = match context.settings.soft_drop {
        0 => context.say(Word::Instant).into(),
        factor => format!("{factor}x"),
    };
    setting(Word::SoftDropSpeed, value, context, |settings, step| {
        let speed = if settings.soft_drop == 0 { INSTANT } else { settings.soft_drop.into() };
        settings.soft_drop = step_through(SOFT_DROPS, speed, step).try_into().unwrap_or(0);
    })
}

/// The next of `steps` above or below `value`, which need not be one of them.
fn step_through(steps: &[u16], value: u16, step: isize) -> u16 {
    let next = if step > 0 {
        steps.iter().find(|&&next| next > value)
    } else {
        steps.iter().rfind(|&&next| next < value)
    };
    next.copied().unwrap_or(value)
}
