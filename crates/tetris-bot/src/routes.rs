//! The plain search: every placement with the buttons that get there, found by pressing them.
//!
//! It is far slower than the [generator](crate::generator), but it starts from wherever the piece
//! is, and knows whatever the game does, such as instant gravity.

use std::collections::{HashSet, VecDeque};

use tetris_core::{
    Button, ColourLayer, Direction, Game, Input, Lock, Piece, RuleSource, Shape, Spin, TimedGame,
    Turn,
};

/// A game whose buttons a search can try on copies of it: a [`Game`] or a [`TimedGame`]. It cannot be
/// implemented for other types.
pub trait Playable: Clone + sealed::Sealed {
    /// How the game holds its rules.
    type Rules: RuleSource + Clone;
    /// Its colour layer.
    type Colours: ColourLayer + Clone;

    /// The untimed game.
    fn untimed(&self) -> &Game<Self::Rules, Self::Colours>;

    /// Presses and releases a button.
    fn tap(&mut self, button: Button);
}

mod sealed {
    pub trait Sealed {}
    impl<R, C> Sealed for tetris_core::Game<R, C> {}
    impl<R, C> Sealed for tetris_core::TimedGame<R, C> {}
}

impl<R: RuleSource + Clone, C: ColourLayer + Clone> Playable for Game<R, C> {
    type Rules = R;
    type Colours = C;

    fn untimed(&self) -> &Self {
        self
    }

    fn tap(&mut self, button: Button) {
        match button {
            Button::Left => _ = self.shift(Direction::Left),
            Button::Right => _ = self.shift(Direction::Right),
            Button::SoftDrop => _ = self.soft_drop(),
            Button::HardDrop => _ = self.hard_drop(),
            Button::RotateCw => _ = self.rotate(Turn::Clockwise),
            Button::RotateCcw => _ = self.rotate(Turn::CounterClockwise),
            Button::Rotate180 => _ = self.rotate(Turn::Half),
            Button::Hold => _ = self.hold(),
            _ => {}
        }
    }
}

impl<R: RuleSource + Clone, C: ColourLayer + Clone> Playable for TimedGame<R, C> {
    type Rules = R;
    type Colours = C;

    fn untimed(&self) -> &Game<R, C> {
        self
    }

    fn tap(&mut self, button: Button) {
        self.apply(Input::Tap(button), |_| {});
    }
}

/// A way to lock the piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    lock: Lock,
    buttons: Vec<Button>,
}

impl Route {
    /// What the game will report: where the piece locks, its spin, its lines and its attack.
    pub const fn lock(&self) -> &Lock {
        &self.lock
    }

    /// The fewest taps that do it, with no time between them. The last is the hard drop; under rules
    /// without that button, soft-drop until the piece locks instead.
    pub fn buttons(&self) -> &[Button] {
        &self.buttons
    }

    pub(crate) fn after_hold(mut self) -> Self {
        self.buttons.insert(0, Button::Hold);
        self
    }
}

/// A route for each placement of the piece in play and each kind of spin that it can be there,
/// shortest first. It uses shifts, quarter turns and soft drop.
///
/// ```
/// use tetris_bot::{Playable, routes};
/// use tetris_core::{Game, Preset, Queued};
///
/// let mut game = Game::new(Queued::new(Preset::Modern, "O")?, 0);
/// let routes = routes(&game);
/// assert_eq!(routes.len(), 9);
/// routes[1].buttons().iter().for_each(|&button| game.tap(button));
/// assert_eq!(game.board().to_string(), "...##.....\n...##.....");
/// # Ok::<(), tetris_core::rules::QueueError>(())
/// ```
pub fn routes<G: Playable>(game: &G) -> Vec<Route> {
    let buttons =
        [Button::Left, Button::Right, Button::RotateCw, Button::RotateCcw, Button::SoftDrop];
    let Some(piece) = game.untimed().piece() else { return Vec::new() };
    let mut found = Found::default();
    found.try_drop(game.untimed(), None);
    let mut seen = Places::default();
    seen.insert(&piece);
    let mut open = VecDeque::from([(game.clone(), None)]);
    while let Some((game, step)) = open.pop_front() {
        let (before, grounded) = (game.untimed(), game.untimed().is_grounded());
        for &button in buttons.iter().filter(|&&button| !(grounded && button == Button::SoftDrop)) {
            let mut next = game.clone();
            next.tap(button);
            let after = next.untimed();
            let moved = after.piece().filter(|&piece| {
                after.pieces() == before.pieces() && Some(piece) != before.piece()
            });
            let Some(piece) = moved else { continue };
            let is_new = seen.insert(&piece);
            // Each arrival on the ground is tried, since each may be another kind of spin.
            if is_new || after.is_grounded() {
                found.steps.push((step, button));
                let step = Some(found.steps.len() - 1);
                // Falling further never changes where a drop ends.
                if button != Button::SoftDrop {
                    found.try_drop(after, step);
                }
                if is_new {
                    open.push_back((next, step));
                }
            }
        }
    }
    found.routes
}

/// The route that locks the piece in play on the cells of `piece` as that kind of spin, if there is one.
///
/// ```
/// use tetris_bot::route_to;
/// use tetris_core::{Button, Game, Preset, Queued, Spin};
///
/// let game = Game::new(Queued::new(Preset::Modern, "O")?, 0);
/// let target = game.ghost().unwrap().at(3, 0);
/// let route = route_to(&game, &target, Spin::None).unwrap();
/// assert_eq!(route.buttons(), [Button::Left, Button::HardDrop]);
/// assert_eq!(route_to(&game, &target, Spin::Full), None);
/// # Ok::<(), tetris_core::rules::QueueError>(())
/// ```
pub fn route_to(game: &impl Playable, piece: &Piece, spin: Spin) -> Option<Route> {
    let arrives = |lock: &Lock| lock.spin() == spin && lock.piece().cells().eq(piece.cells());
    routes(game).into_iter().find(|route| arrives(&route.lock))
}

/// The routes that begin with the hold button; none if it would do nothing.
pub(crate) fn routes_after_hold(game: &impl Playable) -> Vec<Route> {
    if !game.untimed().can_hold() {
        return Vec::new();
    }
    let mut after = game.clone();
    after.tap(Button::Hold);
    routes(&after).into_iter().map(Route::after_hold).collect()
}

/// A bit for each rotation, row and column.
struct Places([[u16; 40]; 4]);

impl Default for Places {
    fn default() -> Self {
        Self([[0; 40]; 4])
    }
}

impl Places {
    fn insert(&mut self, piece: &Piece) -> bool {
        let row = &mut self.0[piece.rotation() as usize][usize::from(piece.y())];
        let is_new = *row >> piece.x() & 1 == 0;
        *row |= 1 << piece.x();
        is_new
    }
}

#[derive(Default)]
struct Found {
    routes: Vec<Route>,
    /// Each step tried: the one before it, and its button.
    steps: Vec<(Option<usize>, Button)>,
    /// The ghosts that have been dropped to from the air, which is never a spin.
    dropped: Places,
    endings: HashSet<(u8, u8, Shape, Spin)>,
}

impl Found {
    fn try_drop<R: RuleSource + Clone, C: ColourLayer + Clone>(
        &mut self,
        game: &Game<R, C>,
        last: Option<usize>,
    ) {
        if !game.is_grounded() && game.ghost().is_some_and(|ghost| !self.dropped.insert(&ghost)) {
            return;
        }
        let Some(&lock) = game.clone().hard_drop().lock() else { return };
        let piece = lock.piece();
        if self.endings.insert((piece.x(), piece.y(), piece.shape(), lock.spin())) {
            let steps = std::iter::successors(last, |&step| self.steps[step].0);
            let mut buttons: Vec<_> = [Button::HardDrop]
                .into_iter()
                .chain(steps.map(|step| self.steps[step].1))
                .collect();
            buttons.reverse();
            self.routes.push(Route { lock, buttons });
        }
    }
}
