//! Judges one move, a little at a time.
//!
//! One search finds the bot's move. Then that and the player's each get a search of their own, of
//! the same size, since a search of both would soon drop the worse and so never learn its worth.

use tetris_core::{Button, Choice, ColourLayer, Ending, Input, Mode, RuleSource, Rules, TimedGame};

use super::missed_clear::MissedClear;
use super::missed_spin::missed_spin;
use super::{Remark, Severity};
use crate::Bot;
use crate::evaluation::{Judge, Weights};
use crate::playable::sealed::Sealed;

/// The boards for finding the bot's move, and for valuing each of the two.
const TO_CHOOSE: u64 = 24_000;
const TO_VALUE: u64 = 18_000;
/// What it costs to take up a position, in boards.
const WORK_OF_ROUTES: u64 = 2000;
/// That of a move that loses the game.
const GREATEST_LOSS: f32 = 10.0;

/// A game as a piece came, and a move that could be played there.
#[derive(Debug)]
pub(super) struct Position<R, C> {
    game: TimedGame<R, C>,
    played: Choice,
}

impl<R: RuleSource + Clone, C: ColourLayer + Clone> Position<R, C> {
    /// `None` if there is nothing to judge: the move reached the goal, or it came of what the
    /// player could not see yet.
    pub(super) fn new(mut game: TimedGame<R, C>, played: Choice) -> Option<Self> {
        // A button that is down could not be pressed.
        Button::ALL.iter().for_each(|&button| game.apply(Input::Release(button), |_| {}));
        let mut after = game.game().clone();
        after.place(played).ok()?;
        let was_shown = !played.hold || game.piece_after_hold().is_some();
        (was_shown && after.ending() != Some(Ending::GoalReached)).then_some(Self { game, played })
    }
}

#[derive(Debug)]
enum Stage {
    Waiting,
    Choosing,
    ValuingBest(Choice),
    /// With the bot's move and its value.
    ValuingPlayed(Choice, f32),
    Solving(Box<MissedClear>),
}

#[derive(Debug)]
pub(super) struct Critic {
    bot: Bot,
    /// What makes a loss of a difference in the bot's values.
    scale: f32,
    /// Whether the game rewards spins and perfect clears.
    is_for_points: bool,
    stage: Stage,
    /// All the work but the bot's, in boards.
    work: u64,
}

impl Critic {
    pub(super) fn new(rules: &Rules, mode: Mode) -> Self {
        let (usual, stacking) =
            (Judge::new(rules), Judge::by_weights(rules, Weights::for_stacking()));
        let (judge, scale, is_for_points) = match mode {
            Mode::Sprint => (stacking, 1.0, false),
            Mode::Dig | Mode::Survival | Mode::Master => (Judge::careful(rules), 0.5, false),
            // The careful weights would find fault with every well that waits for an I.
            _ if usual.is_careful() => (stacking, 1.0, false),
            _ => (usual, 1.0, true),
        };
        let bot = Bot::with_judge(rules, judge).in_battle();
        Self { bot, scale, is_for_points, stage: Stage::Waiting, work: 0 }
    }

    pub(super) const fn work(&self) -> u64 {
        self.work + self.bot.nodes()
    }

    /// Takes one small step with a position, and returns whether its `remark` is finished.
    pub(super) fn advance<R: RuleSource + Clone, C: ColourLayer + Clone>(
        &mut self,
        position: &Position<R, C>,
        remark: &mut Remark,
    ) -> bool {
        let Position { game, played } = position;
        let is_hold_full = game.held().is_some();
        self.stage = match self.stage {
            Stage::Waiting => {
                self.bot.begin(game, TO_CHOOSE);
                self.work += WORK_OF_ROUTES;
                Stage::Choosing
            }
            Stage::Solving(ref mut clear) => {
                self.work += MissedClear::WORK_OF_A_STEP;
                if !clear.advance() {
                    return false;
                }
                remark.missed_perfect_clear = clear.missed.take();
                Stage::Waiting
            }
            _ if !self.bot.think(1) => return false,
            Stage::Choosing => match self.bot.best().map(|route| route.choice()) {
                Some(best) if !is_same(best, *played) => {
                    self.bot.begin_after(best, is_hold_full, TO_VALUE);
                    Stage::ValuingBest(best)
                }
                _ => self.solving(position),
            },
            Stage::ValuingBest(best) => {
                let value = self.bot.value();
                self.bot.begin_after(*played, is_hold_full, TO_VALUE);
                Stage::ValuingPlayed(best, value)
            }
            Stage::ValuingPlayed(best, value) => {
                if value > self.bot.value() {
                    remark.loss = (self.scale * (value - self.bot.value())).min(GREATEST_LOSS);
                    remark.better = Some(best);
                }
                if self.is_for_points && remark.severity() > Severity::Good {
                    remark.missed_spin = missed_spin(game, self.bot.routes(), *played);
                }
                self.solving(position)
            }
        };
        matches!(self.stage, Stage::Waiting)
    }

    /// The solver knows nothing of gravity or of garbage.
    fn solving<R: RuleSource + Clone, C: ColourLayer + Clone>(
        &self,
        Position { game, played }: &Position<R, C>,
    ) -> Stage {
        if self.is_for_points && game.garbage_waiting() == 0 && !game.lands_at_once() {
            Stage::Solving(Box::new(MissedClear::new(game, *played)))
        } else {
            Stage::Waiting
        }
    }
}

fn is_same(a: Choice, b: Choice) -> bool {
    (a.hold, a.spin) == (b.hold, b.spin) && a.piece.cells().eq(b.piece.cells())
}
