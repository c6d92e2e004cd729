//! The timed game: its state, and the passing of time.

mod buttons;
mod listener;
mod timers;

use core::ops::Deref;

use listener::{Listener, listening};
use timers::Timer;

use crate::{
    ColourLayer, Direction, DropOutcome, Ending, Event, Game, Millis, NoColours, Preset,
    RuleSource, Span,
};

/// A [`Game`] with a clock: gravity, lock delay, key repeat and the delays between pieces.
///
/// Time passes only in [`advance`](Self::advance), and advancing by `a` and then `b` is the same as
/// advancing by `a + b`, so the frame rate never changes a game. Each method hands what happens to
/// a closure as it happens, so no event is ever dropped. To read the game, use it as a `&Game`.
///
/// ```
/// use tetris_core::{DropOutcome, Event, Game, Millis, Preset, TimedGame};
///
/// let mut game = TimedGame::new(Game::new(Preset::Modern, 3));
/// let mut locks = 0;
/// game.advance(Millis(3_600_000), |event| {
///     if let Event::Dropped(outcome) = event {
///         locks += u32::from(outcome.lock().is_some());
///     }
/// });
/// assert!(game.is_over());
/// assert_eq!(locks, game.pieces());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
// In this order the timers come first, within an AVR's 63-byte addressing reach.
#[repr(C)]
pub struct TimedGame<R = Preset, C = NoColours> {
    now: Millis,
    /// The lock delay.
    lock: Timer,
    /// The next step down; or, while there is no piece, the end of the entry delay.
    fall: Timer,
    /// The next sideways repeat. While `sliding`, it is off only if the repeat is charged and
    /// waits for room.
    repeat: Timer,
    /// The direction that repeats.
    sliding: Option<Direction>,
    soft_dropping: bool,
    /// A bit for each button that is down.
    pressed: u8,
    /// The lowest row that the piece has reached.
    lowest: u8,
    resets_left: u8,
    /// The lock delay ran out in the air, so the piece locks when it lands or is kicked upwards.
    overdue: bool,
    game: Game<R, C>,
}

impl<R: RuleSource> TimedGame<R> {
    /// Puts `TimedGame::new(Game::new(rules, seed))` in `slot`, building it there. That call
    /// takes room for two more games on the stack, which the smallest chips do not have.
    ///
    /// ```
    /// use tetris_core::{Game, Preset, TimedGame};
    ///
    /// let mut slot = None;
    /// let game = TimedGame::new_in(&mut slot, Preset::Modern, 3);
    /// assert_eq!(*game, TimedGame::new(Game::new(Preset::Modern, 3)));
    /// ```
    #[inline]
    pub fn new_in(slot: &mut Option<Self>, rules: R, seed: u64) -> &mut Self {
        let timed = slot.insert(Self::unsettled(Game::blank(rules, seed)));
        timed.game.begin();
        timed.settle_unheard();
        timed
    }
}

impl<R: RuleSource, C: ColourLayer> TimedGame<R, C> {
    /// Starts the clock on `game`, at time 0.
    #[inline]
    pub fn new(game: Game<R, C>) -> Self {
        let mut timed = Self::unsettled(game);
        timed.settle_unheard();
        timed
    }

    /// Instant gravity acts at time 0. Nothing can lock yet, so the events are only falls.
    #[inline(always)]
    fn settle_unheard(&mut self) {
        let mut ignore = |_: Event| {};
        listening!(R, ignore, self.settle(ignore));
    }

    #[inline(always)]
    const fn unsettled(game: Game<R, C>) -> Self {
        Self {
            now: Millis(0),
            lock: Timer::OFF,
            fall: Timer::OFF,
            repeat: Timer::OFF,
            sliding: None,
            soft_dropping: false,
            pressed: 0,
            lowest: u8::MAX,
            resets_left: 0,
            overdue: false,
            game,
        }
    }

    /// The untimed game inside, to clone for a search or to read.
    pub const fn game(&self) -> &Game<R, C> {
        &self.game
    }

    /// The time since play began. It stops when the game ends, and at `u32::MAX`.
    pub const fn time(&self) -> Millis {
        self.now
    }

    /// How long from now until something happens by itself, at least 1 ms. `None` once the game
    /// is over.
    pub fn next_deadline(&self) -> Option<Millis> {
        (!self.game.is_over()).then(|| Millis(u32::from(self.millis_to_deadline())))
    }

    /// No timer is longer than a minute, so this fits.
    fn millis_to_deadline(&self) -> u16 {
        let timers = self.earliest().whole_millis();
        let limit = self.game.mode().time_limit();
        limit.map_or(timers, |limit| at_most(timers, limit.since(self.now).0))
    }

    /// Lets time pass. Whatever is due by the end of it happens, in order.
    #[inline]
    pub fn advance(&mut self, elapsed: Millis, mut on_event: impl FnMut(Event)) {
        if !(R::FAST && self.pass_quietly(elapsed)) {
            listening!(R, on_event, self.pass(elapsed, on_event));
        }
    }

    /// Lets time pass until `time` since play began. A moment that is past does nothing.
    ///
    /// ```
    /// use tetris_core::{Game, Millis, Preset, TimedGame};
    ///
    /// let mut game = TimedGame::new(Game::new(Preset::Modern, 3));
    /// for now in [16, 33, 20] {
    ///     game.advance_to(Millis(now), |_event| {});
    /// }
    /// assert_eq!(game.time(), Millis(33));
    /// ```
    pub fn advance_to(&mut self, time: Millis, on_event: impl FnMut(Event)) {
        self.advance(time.since(self.now), on_event);
    }

    /// The shortcut for a time in which nothing is due. False, with nothing done, if something is.
    #[inline(always)]
    fn pass_quietly(&mut self, elapsed: Millis) -> bool {
        let Some(now) = self.now.0.checked_add(elapsed.0).map(Millis) else { return false };
        let Some(ticks) = elapsed.0.checked_mul(1 << 16) else { return false };
        if self.game.is_over() || self.game.mode().time_limit().is_some_and(|limit| now >= limit) {
            return false;
        }
        let is_quiet = Timer::after(Span(ticks)) < self.earliest();
        if is_quiet {
            self.now = now;
            self.count_down(ticks);
        }
        is_quiet
    }

    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn pass(&mut self, elapsed: Millis, on_event: &mut (impl Listener + ?Sized)) {
        let mut left = elapsed.0.min(u32::MAX - self.now.0);
        while left > 0 && !self.game.is_over() {
            let stride = at_most(self.millis_to_deadline(), left);
            left -= u32::from(stride);
            self.now.0 += u32::from(stride);
            self.run(u32::from(stride) << 16, on_event);
            if self.game.mode().time_limit() == Some(self.now) && !self.game.is_over() {
                self.game.end(Ending::TimeUp);
                on_event(Event::Dropped(DropOutcome::GameOver(None)));
            }
        }
    }
}

fn at_most(millis: u16, limit: u32) -> u16 {
    u16::try_from(limit).map_or(millis, |limit| millis.min(limit))
}

impl<R, C> Deref for TimedGame<R, C> {
    type Target = Game<R, C>;

    fn deref(&self) -> &Game<R, C> {
        &self.game
    }
}
