//! Pace: when each line was cleared.

use tetris_core::{ColourLayer, Millis, RuleSource, TimedGame};

/// When a game reached each number of lines, to set beside another game's.
///
/// ```
/// use tetris_bot::finesse::Splits;
/// use tetris_core::{Button, Game, Millis, Mode, Preset, Queued, Setup, TimedGame};
///
/// let setup = Setup::new(Mode::Sprint, 0).with_board("###....###".parse()?);
/// let mut game = TimedGame::new(Game::with_setup(Queued::new(Preset::Modern, "I")?, &setup)?);
/// let mut splits = Splits::default();
/// game.advance(Millis(700), |_event| {});
/// game.press(Button::HardDrop, |_event| {});
/// splits.follow(&game);
/// assert_eq!((splits.time_at(1), splits.time_at(2)), (Some(Millis(700)), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Splits(Vec<Millis>);

impl Splits {
    /// Looks at `game`, which it should at the moment of each lock. Lines that the game no longer
    /// has, after an undo or in a new round, are forgotten.
    pub fn follow<R: RuleSource, C: ColourLayer>(&mut self, game: &TimedGame<R, C>) {
        self.0.resize(game.lines() as usize, game.time());
    }

    /// When so many lines had been cleared, if they have.
    pub fn time_at(&self, lines: u32) -> Option<Millis> {
        lines.checked_sub(1).map_or(Some(Millis(0)), |last| self.0.get(last as usize).copied())
    }

    /// The times at 10 lines, at 20, and so on.
    pub fn by_tens(&self) -> impl ExactSizeIterator<Item = Millis> {
        self.0.iter().copied().skip(9).step_by(10)
    }
}
