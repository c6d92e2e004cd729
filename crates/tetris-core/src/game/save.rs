//! Saves a game as bytes, and loads it again. Each part is checked as it is read, for all that the
//! rest of the engine relies on.

use super::{Extra, Game};
use crate::dealer::{Deal, Dealer};
use crate::extended::EXTENDED;
use crate::fnv::Fnv;
use crate::garbage::{Holes, Waiting};
use crate::random::Random;
use crate::rules::{LevelUp, Tables};
use crate::saved::{Reader, require};
use crate::{
    Chain, ColourLayer, Colours, Ending, Garbage, LoadError, Mode, Rotation, RuleSource, Saved,
    Supply,
};

/// In the order of their numbers.
const ENDINGS: [Ending; 5] =
    [Ending::ToppedOut, Ending::GoalReached, Ending::TimeUp, Ending::OutOfPieces, Ending::Resigned];

impl<R: RuleSource> Game<R> {
    /// The game that [saved](Self::save) these bytes, without any colours.
    ///
    /// # Errors
    ///
    /// If the bytes are not those of an untimed game under these rules, with this queue.
    pub fn load(rules: R, bytes: &[u8]) -> Result<Self, LoadError> {
        Reader::unframing(bytes, false, |reader| Self::read(rules, reader))
    }
}

impl<R: RuleSource> Game<R, Colours> {
    /// The same with its colours. If it had none, its cells count as garbage.
    ///
    /// # Errors
    ///
    /// As for [`load`](Game::load).
    pub fn load_with_colours(rules: R, bytes: &[u8]) -> Result<Self, LoadError> {
        Reader::unframing(bytes, false, |reader| Self::read(rules, reader))
    }
}

impl<R: RuleSource, C: ColourLayer> Game<R, C> {
    /// The whole game but for its rules, as bytes that are the same on every machine, and that
    /// every later version loads.
    ///
    /// ```
    /// use tetris_core::{Game, LoadError, Preset};
    ///
    /// let mut game = Game::new(Preset::Modern, 7);
    /// game.hard_drop();
    /// let saved = game.save();
    /// assert!(saved.len() < 100);
    /// assert_eq!(Game::load(Preset::Modern, &saved), Ok(game));
    /// assert_eq!(Game::load(Preset::Versus, &saved), Err(LoadError::OtherRules));
    /// ```
    pub fn save(&self) -> Saved {
        Saved::framing(false, |out| self.write(out))
    }

    pub(crate) fn write(&self, out: &mut Saved) {
        out.put(rule!(self.rules, index.fingerprint).to_le_bytes());
        self.dealer.write(out);
        out.put(self.queue_fingerprint().to_le_bytes());

        out.put([self.mode as u8]);
        out.put_option(self.ending.map(|ending| [ending as u8]));
        [self.score, self.lines, self.pieces].iter().for_each(|count| out.put(count.to_le_bytes()));
        [self.level, self.until_level].iter().for_each(|count| out.put(count.to_le_bytes()));
        out.put(self.chain.to_bytes());

        let rows = 0..self.board.stack_height();
        out.put_list(rows.clone().map(|y| self.board.row(y).to_le_bytes()));
        out.put([self.garbage_rows, self.colours.has_colours().into()]);
        for y in rows.filter(|_| self.colours.has_colours()) {
            let cells = self.colours.row(y).to_le_bytes();
            cells[..self.colour_bytes()].iter().for_each(|&two| out.put([two]));
        }
        out.put_list(self.garbage().map(|attack| [attack.rows, attack.hole]));

        out.put(self.deal.to_bytes());
        out.put_option(self.piece.map(|piece| [piece.rotation as u8, piece.x, piece.y]));
        out.put_option(self.last_kick.map(|kick| [kick]));
        out.put([self.landed.into(), self.hold_used.into()]);
        out.put_option(self.held.map(Deal::to_bytes));
        out.put_list(self.queue.iter().map(|deal| deal.to_bytes()));

        let extra = self.extra.get().cloned().unwrap_or_else(|| self.basic_extra());
        [extra.goal, extra.rows_raised].iter().for_each(|count| out.put(count.to_le_bytes()));
        out.put({ extra.holes.random }.0.to_le_bytes());
        out.put([extra.holes.last, extra.supply as u8, extra.is_starved.into()]);
        out.put([extra.combo_growth, extra.soft_frames]);
    }

    pub(crate) fn read(rules: R, from: &mut Reader<'_>) -> Result<Self, LoadError> {
        if from.u32()? != rule!(rules, index.fingerprint) {
            return Err(LoadError::OtherRules);
        }
        if !EXTENDED && rule!(rules, index.is_extended) {
            return Err(LoadError::BasicBuild);
        }
        let mut game = Game::blank(rules, 0).with_layer::<C>();
        game.dealer = Dealer::read(&game.rules, from)?;
        if from.u32()? != game.queue_fingerprint() {
            return Err(LoadError::OtherQueue);
        }
        game.read_progress(from)?;
        game.read_field(from)?;
        game.read_pieces(from)?;
        game.read_extra(from)?;
        Ok(game)
    }

    fn read_progress(&mut self, from: &mut Reader<'_>) -> Result<(), LoadError> {
        self.mode = from.one_of(Mode::ALL, "mode")?;
        self.ending = from.option(|from| from.one_of(&ENDINGS, "ending"))?;
        (self.score, self.lines, self.pieces) = (from.u32()?, from.u32()?, from.u32()?);
        (self.level, self.until_level) = (from.u16()?, from.u16()?);
        let levels = rule!(self.rules, spec.levels);
        let can_rise = match levels.up {
            LevelUp::Lines(_) | LevelUp::Pieces(_) => self.until_level > 0,
            LevelUp::Sections { last } => self.level <= last,
            LevelUp::Never => true,
        };
        require(self.level >= levels.first.into() && can_rise, "level")?;
        self.chain = Chain::from_bytes(from.take()?);
        let has_bonus = rule!(self.rules, spec.scoring.back_to_back);
        require(has_bonus || !self.chain.is_back_to_back(), "back-to-back bonus")
    }

    fn read_field(&mut self, from: &mut Reader<'_>) -> Result<(), LoadError> {
        let rows = from.u8()?;
        for y in 0..rows {
            let cells = from.u16()?;
            require(cells < self.board.full_row(), "board")?;
            self.board.set_row(y, cells);
        }
        self.garbage_rows = from.u8()?;
        require(
            self.board.stack_height() == rows && self.garbage_rows <= self.board.height(),
            "board",
        )?;

        for y in 0..if from.flag()? { rows } else { 0 } {
            let mut cells = [0; 8];
            for two in &mut cells[..self.colour_bytes()] {
                *two = from.u8()?;
            }
            let cells = u64::from_le_bytes(cells);
            let most = |x| if self.board.is_filled(x, y) { 9 } else { 0 };
            require((0..16).all(|x| cells >> (4 * x) & 15 <= most(x)), "colours")?;
            self.colours.set_row(y, cells);
        }

        let has_garbage = rule!(self.rules, index.has_garbage);
        self.waiting = Waiting(from.list("garbage", |from| {
            let [rows, hole] = from.take()?;
            require(has_garbage && rows > 0 && hole < self.board.width(), "garbage")?;
            Ok(Garbage::new(rows, hole))
        })?);
        Ok(())
    }

    fn read_pieces(&mut self, from: &mut Reader<'_>) -> Result<(), LoadError> {
        let read_deal = |from: &mut Reader<'_>| Deal::from_bytes(from.take()?).checked(&self.rules);
        // With no piece in play this is never used, and may never have been dealt.
        self.deal = Deal::from_bytes(from.take()?);
        self.piece = from.option(|from| {
            let dealt = self.deal.checked(&self.rules)?.piece(&self.rules);
            let rotation = from.one_of(&Rotation::ALL, "piece")?;
            let mut piece = Tables(&self.rules).piece(dealt.kind, rotation);
            (piece.x, piece.y, piece.colour) = (from.u8()?, from.u8()?, dealt.colour);
            require(self.board.fits(&piece) && !self.is_over(), "piece").map(|()| piece)
        })?;
        self.last_kick = from.option(Reader::u8)?;
        (self.landed, self.hold_used) = (from.flag()?, from.flag()?);
        self.held = from.option(read_deal)?;
        require(self.held.is_none() || rule!(self.rules, spec.hold), "hold")?;
        self.queue = from.list("previews", read_deal)?;
        Ok(())
    }

    fn read_extra(&mut self, from: &mut Reader<'_>) -> Result<(), LoadError> {
        let extra = Extra {
            goal: from.u16()?,
            rows_raised: from.u16()?,
            holes: Holes { random: Random(from.u32()?), last: from.u8()? },
            supply: from.one_of(Supply::ALL, "supply of pieces")?,
            is_starved: from.flag()?,
            combo_growth: from.u8()?,
            soft_frames: from.u8()?,
        };
        require((extra.goal > 0) == self.mode.usual_goal().is_some(), "goal")?;
        require(extra.holes.last < self.board.width(), "holes")?;
        let previews = usize::from(rule!(self.rules, spec.previews));
        let may_run_short =
            extra.supply != Supply::Randomizer && self.dealer.is_past_queue(&self.rules);
        require(
            self.queue.len() == previews || may_run_short && self.queue.len() < previews,
            "previews",
        )?;
        let could_wait = extra.supply == Supply::Caller && !self.is_over() && self.piece.is_none();
        require(
            !extra.is_starved || could_wait && self.coming().next().is_none(),
            "wait for a piece",
        )?;

        // The holes of a usual dig are all in the board by now.
        let is_basic = Extra { holes: Holes::default(), ..extra } == self.basic_extra()
            && !self.mode.is_extended();
        match self.extra.get_mut() {
            Some(own) => *own = extra,
            None if !is_basic => return Err(LoadError::BasicBuild),
            None => {}
        }
        Ok(())
    }

    /// What a basic build's lack of extra state stands for.
    fn basic_extra(&self) -> Extra {
        let goal = self.mode.usual_goal().unwrap_or(0);
        Extra {
            goal,
            rows_raised: if self.mode == Mode::Dig { goal } else { 0 },
            ..Extra::default()
        }
    }

    fn queue_fingerprint(&self) -> u32 {
        let mut hash = Fnv::START;
        self.dealer.still_queued(&self.rules).for_each(|kind| hash.byte(kind.0));
        hash.0
    }

    /// Those of a row, at two cells a byte.
    fn colour_bytes(&self) -> usize {
        self.board.width().div_ceil(2).into()
    }
}
