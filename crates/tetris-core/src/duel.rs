//! Two games on one clock.

use crate::battle::listen;
use crate::random::{Random, Stream};
use crate::{
    ColourLayer, Event, Game, Garbage, Input, Millis, NoColours, Preset, RuleSource, TimedGame,
};

/// One side of a [`Duel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The player on the left.
    One,
    /// The player on the right.
    Two,
}

impl Player {
    /// Both players.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// 0 or 1.
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// How a [`Duel`] or a [`Battle`](crate::Battle) is won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Contest {
    /// Clears send garbage, and the last one standing wins.
    #[default]
    Battle,
    /// No garbage. All play to the end, and the highest score wins.
    Race,
}

impl Contest {
    /// Every contest.
    pub const ALL: &[Self] = &[Self::Battle, Self::Race];

    /// The contest's name in a replay.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Battle => "battle",
            Self::Race => "race",
        }
    }
}

/// How a [`Duel`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// This player won.
    Won(Player),
    /// Timers put both out in the same millisecond of a battle, or they ended a race level.
    Draw,
}

/// Two timed games played against each other.
///
/// Prefer a [`Battle`](crate::Battle), which is fairer. Stored replays depend on two quirks here: an
/// input is judged at once, so of two players whose inputs put them out in the same millisecond the
/// first loses; and any ending loses a battle, even reaching the mode's goal.
///
/// ```
/// use tetris_core::{Button, Contest, Duel, Game, Input, Player, Preset, Verdict};
///
/// // The same seed deals both players the same pieces.
/// let game = Game::new(Preset::Modern, 9);
/// let mut duel = Duel::new(Contest::Battle, [game.clone(), game], 9);
/// while duel.verdict().is_none() {
///     duel.apply(Player::Two, Input::Tap(Button::HardDrop), |_player, _event| {});
/// }
/// assert_eq!(duel.verdict(), Some(Verdict::Won(Player::One)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Duel<R = Preset, C = NoColours> {
    contest: Contest,
    games: [TimedGame<R, C>; 2],
    /// Each player's nth attack lands in the same column.
    holes: [Random; 2],
}

impl<R: RuleSource, C: ColourLayer> Duel<R, C> {
    /// Starts the clock on two games. `seed` decides where the holes in the garbage are.
    pub fn new(contest: Contest, games: [Game<R, C>; 2], seed: u64) -> Self {
        Self {
            contest,
            games: games.map(TimedGame::new),
            holes: [Random::new(seed, Stream::Garbage); 2],
        }
    }

    /// How the duel is won.
    pub const fn contest(&self) -> Contest {
        self.contest
    }

    /// Both games, in the order of [`Player::index`].
    pub const fn games(&self) -> &[TimedGame<R, C>; 2] {
        &self.games
    }

    /// One player's game.
    pub const fn game(&self, player: Player) -> &TimedGame<R, C> {
        &self.games[player.index()]
    }

    /// The time since play began. It stops when there is a verdict.
    pub fn time(&self) -> Millis {
        self.games[0].time().max(self.games[1].time())
    }

    /// Who has the higher score.
    pub fn leader(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.game(player).score() > self.game(player.other()).score())
    }

    /// How the duel ended, once it has.
    pub fn verdict(&self) -> Option<Verdict> {
        match (self.contest, self.games[0].is_over(), self.games[1].is_over()) {
            (Contest::Battle, true, false) => Some(Verdict::Won(Player::Two)),
            (Contest::Battle, false, true) => Some(Verdict::Won(Player::One)),
            (Contest::Battle, true, true) => Some(Verdict::Draw),
            (Contest::Race, true, true) => Some(self.leader().map_or(Verdict::Draw, Verdict::Won)),
            _ => None,
        }
    }

    /// How long from now until something happens by itself. `None` once there is a verdict.
    pub fn next_deadline(&self) -> Option<Millis> {
        let earliest = self.games.iter().filter_map(TimedGame::next_deadline).min();
        earliest.filter(|_| self.verdict().is_none())
    }

    /// Applies one player's input now. Once there is a verdict nothing more happens.
    pub fn apply(&mut self, player: Player, input: Input, mut on_event: impl FnMut(Player, Event)) {
        if self.verdict().is_none() {
            let mut sent = 0;
            self.games[player.index()].apply(input, listen(player, &mut sent, &mut on_event));
            self.deliver(player.other(), sent);
        }
    }

    /// Lets time pass for both. Garbage sent in one millisecond arrives after both games have
    /// finished it, so neither side is favoured.
    pub fn advance(&mut self, elapsed: Millis, mut on_event: impl FnMut(Player, Event)) {
        let mut left = elapsed.min(Millis(u32::MAX).since(self.time()));
        while left > Millis(0)
            && let Some(deadline) = self.next_deadline()
        {
            let stride = deadline.min(left);
            left = left.since(stride);
            let mut sent = [0; 2];
            for player in Player::BOTH {
                let listener = listen(player, &mut sent[player.index()], &mut on_event);
                self.games[player.index()].advance(stride, listener);
            }
            for player in Player::BOTH {
                self.deliver(player.other(), sent[player.index()]);
            }
        }
    }

    /// Lets time pass for both until `time` since play began. A moment that is past does nothing.
    pub fn advance_to(&mut self, time: Millis, on_event: impl FnMut(Player, Event)) {
        self.advance(time.since(self.time()), on_event);
    }

    fn deliver(&mut self, to: Player, rows: u8) {
        if rows > 0 && self.contest == Contest::Battle {
            let game = &mut self.games[to.index()];
            let hole = self.holes[to.index()].below(game.board().width());
            game.apply(Input::Garbage(Garbage { rows, hole }), |_| {});
        }
    }
}
