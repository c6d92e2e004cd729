//! Saves a timed game as bytes, and loads it again: the game inside, and then its clock.

use super::alarms::Arrival;
use super::{Extra, TimedGame};
use crate::grade::Course;
use crate::saved::{Reader, require};
use crate::time::Timer;
use crate::{Button, ColourLayer, Colours, Game, LoadError, Millis, RuleSource, Saved, Span};

const SLIDING: [Option<Button>; 3] = [None, Some(Button::Left), Some(Button::Right)];
const COURSES: [Course; 5] =
    [Course::Passed(0), Course::Passed(1), Course::Passed(2), Course::Passed(3), Course::Missed];

fn place_in<T: PartialEq>(all: &[T], value: &T) -> u8 {
    all.iter().position(|each| each == value).unwrap_or(0) as u8
}

fn read_time(from: &mut Reader<'_>) -> Result<Millis, LoadError> {
    from.u32().map(Millis)
}

impl<R: RuleSource> TimedGame<R> {
    /// The game that [saved](Self::save) these bytes, without any colours. The handling of `rules`
    /// may differ from what it was.
    ///
    /// # Errors
    ///
    /// If the bytes are not those of a timed game under these rules, with this queue.
    pub fn load(rules: R, bytes: &[u8]) -> Result<Self, LoadError> {
        Self::read(rules, bytes)
    }
}

impl<R: RuleSource> TimedGame<R, Colours> {
    /// The same with its colours. If it had none, its cells count as garbage.
    ///
    /// # Errors
    ///
    /// As for [`load`](TimedGame::load).
    pub fn load_with_colours(rules: R, bytes: &[u8]) -> Result<Self, LoadError> {
        Self::read(rules, bytes)
    }
}

impl<R: RuleSource, C: ColourLayer> TimedGame<R, C> {
    /// What [`Game::save`] saves, with the clock, the timers and the buttons that are down.
    pub fn save(&self) -> Saved {
        Saved::framing(true, |out| {
            self.game.write(out);
            out.put(self.now.0.to_le_bytes());
            for timer in Timer::ALL {
                out.put_option(self.timers.left(timer).map(|left| left.0.to_le_bytes()));
            }
            out.put([self.pressed, place_in(&SLIDING, &self.sliding), self.soft_dropping.into()]);
            out.put([self.lowest, self.resets_left, self.overdue.into()]);

            let extra = self.extra.get().cloned().unwrap_or_default();
            out.put([extra.is_untimed.into(), place_in(&COURSES, &extra.course)]);
            for time in [extra.next_row, extra.soft_since] {
                out.put_option(time.map(|time| time.0.to_le_bytes()));
            }
            out.put_list(extra.arrivals.iter().map(|arrival| {
                let ([a, b, c, d], [e, f]) =
                    (arrival.ready_at.0.to_le_bytes(), arrival.rows.to_le_bytes());
                [a, b, c, d, e, f]
            }));
        })
    }

    pub(crate) fn read(rules: R, bytes: &[u8]) -> Result<Self, LoadError> {
        Reader::unframing(bytes, true, |from| {
            let mut timed = Self::unsettled(Game::read(rules, from)?);
            timed.read_clock(from)?;
            timed.read_extra(from)?;
            require(timed.is_over() || timed.can_run(), "timers").map(|()| timed)
        })
    }

    fn read_clock(&mut self, from: &mut Reader<'_>) -> Result<(), LoadError> {
        self.now = read_time(from)?;
        for timer in Timer::ALL {
            if let Some(left) = from.option(Reader::u32)? {
                require(left <= Span::MAX.0 && (left > 0 || self.is_over()), "timers")?;
                self.timers.start(timer, Span(left));
            }
        }
        (self.pressed, self.sliding) = (from.u8()?, from.one_of(&SLIDING, "buttons")?);
        require(self.sliding.is_none_or(|side| self.is_pressed(side)), "buttons")?;
        (self.soft_dropping, self.lowest) = (from.flag()?, from.u8()?);
        (self.resets_left, self.overdue) = (from.u8()?, from.flag()?);
        Ok(())
    }

    fn read_extra(&mut self, from: &mut Reader<'_>) -> Result<(), LoadError> {
        let extra = Extra {
            alarm: None,
            is_untimed: from.flag()?,
            course: from.one_of(&COURSES, "grade")?,
            next_row: from.option(read_time)?,
            soft_since: from.option(read_time)?,
            arrivals: from.list("garbage", |from| {
                Ok(Arrival { ready_at: read_time(from)?, rows: from.u16()? })
            })?,
        };
        require(extra.arrivals.iter().all(|arrival| arrival.ready_at > self.now), "garbage")?;
        match self.extra.get_mut() {
            Some(own) => *own = extra,
            None if extra != Extra::default() => return Err(LoadError::BasicBuild),
            None => {}
        }
        self.set_alarm();
        Ok(())
    }

    /// Whether the timers that are running suit the game, so that its clock can go on.
    fn can_run(&self) -> bool {
        let [lock, fall, repeat] = Timer::ALL.map(|timer| self.timers.left(timer));
        if !self.has_timers() {
            let is_whole = |span: Span| span == Span::from_millis(span.millis_rounded_up());
            return (lock, repeat) == (None, None)
                && fall.is_some_and(is_whole)
                && self.pressed == 0;
        }
        let is_in_time = self.mode().time_limit().is_none_or(|limit| self.now < limit);
        is_in_time
            && if self.piece().is_some() {
                lock.or(fall).is_some()
            } else {
                lock.is_none() && fall.is_some()
            }
    }
}
