//! A seat's field on the screen: one that is played here as it is played, and any other a little
//! behind, so that it moves smoothly however its lines come.

use std::time::Duration;

use tetris_core::{Millis, Seat};
use tetris_net::Client;
use tetris_net::client::{Followed, Stream};

use crate::playing::{Apart, Level};

/// The least and the most that another's field runs behind.
const DELAYS: [Duration; 2] = [Duration::from_millis(120), Duration::from_millis(1200)];
/// A delay that is no longer needed shrinks by a part in so many of the time that passes.
const EASING: u32 = 50;
/// Others' fields are drawn no more often than this.
const FRAME: Duration = Duration::from_millis(16);

pub(crate) struct Field {
    pub(crate) seat: Seat,
    pub(crate) shown: Apart,
    /// Whether the person here steers it.
    pub(crate) is_steered: bool,
    pub(super) edition: u32,
    pub(super) is_own: bool,
    /// Whether it has taken a key yet, or been told of those that were down already.
    pub(super) has_begun: bool,
    /// How many of the seat's lines it has played.
    played: usize,
    delay: Duration,
}

impl Field {
    /// A field that has caught up with its seat in silence. `bot` plays it, if it is played here.
    pub(super) fn new(
        followed: &Followed,
        seat: Seat,
        bot: Option<Level>,
        now: Duration,
    ) -> Option<Self> {
        let stream = followed.stream(seat);
        let mut field = Self {
            seat,
            shown: Apart::new(followed.header(), seat, followed.seed()).ok()?,
            is_steered: stream.is_own && bot.is_none(),
            edition: stream.edition,
            is_own: stream.is_own,
            has_begun: false,
            played: 0,
            delay: 2 * DELAYS[0],
        };
        field.follow(stream, stream.lane.clock(), now);
        field.shown.calm();
        bot.filter(|_| stream.is_own)
            .into_iter()
            .for_each(|level| field.shown.seat_bot(level, seat));
        Some(field)
    }

    /// Lengthens the delay if the lines have not kept up with it, and otherwise eases it. It is
    /// called before new lines are taken, when they are furthest behind.
    pub(super) fn pace(&mut self, stream: Stream, round_time: Duration, passed: Duration) {
        let lag = round_time.saturating_sub(stream.lane.clock().into());
        let lag = if stream.lane.game().is_over() { Duration::ZERO } else { lag };
        self.delay =
            self.delay.saturating_sub(passed / EASING).max(lag).clamp(DELAYS[0], DELAYS[1]);
    }

    /// Brings it up to date. Without a `round_time` the round is over, and it shows all that is known.
    pub(super) fn show(&mut self, stream: Stream, round_time: Option<Duration>, now: Duration) {
        let behind =
            round_time.filter(|_| !stream.is_own).map(|time| time.saturating_sub(self.delay));
        let until = behind.map_or(Millis(u32::MAX), Millis::from_duration);
        self.follow(stream, until.min(stream.lane.clock()), now);
    }

    /// Lets its bot do all that is due by `now`, each thing at its own moment.
    pub(super) fn run_bot(&mut self, client: &mut Client, now: Duration) {
        let Some(horizon) = client.horizon(self.seat, now) else { return };
        while let Some(due) = self.shown.bot_due().filter(|&due| due <= horizon) {
            if let Some(input) = self.shown.let_bot_act(now) {
                client.play(self.seat, due, input, now);
                let stream = client.followed().map(|followed| followed.stream(self.seat));
                stream.into_iter().for_each(|stream| self.show(stream, None, now));
            }
        }
    }

    /// How long until it looks different or its bot is due, unless that waits for the network.
    pub(super) fn until_deadline(&self, stream: Stream, round_time: Duration) -> Option<Duration> {
        let game = self.shown.game();
        let timer = Millis(game.time().0.saturating_add(game.next_deadline()?.0));
        let line = stream.lines.get(self.played).map(|line| line.time);
        let due = [Some(timer), line, self.shown.bot_due()].into_iter().flatten().min()?;
        let wait = |delay| (Duration::from(due) + delay).saturating_sub(round_time);
        match stream.is_own {
            true => Some(wait(Duration::ZERO)),
            false => (due <= stream.lane.clock()).then(|| wait(self.delay).max(FRAME)),
        }
    }

    fn follow(&mut self, stream: Stream, until: Millis, now: Duration) {
        for line in stream.lines.iter().skip(self.played).take_while(|line| line.time <= until) {
            line.input.into_iter().for_each(|input| self.shown.apply(line.time, input, now));
            self.played += 1;
        }
        self.shown.advance_to(until, now);
    }
}
