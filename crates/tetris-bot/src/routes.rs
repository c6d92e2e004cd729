//! The plain search: every placement with the buttons that get there, found by pressing them.
//!
//! It is far slower than the [generator](crate::generator), but it starts from wherever the piece
//! is, and knows whatever the game does, such as instant gravity.

use std::collections::{HashSet, VecDeque};

use tetris_core::{Button, Choice, ColourLayer, Game, Input, Lock, Piece, RuleSource, Shape, Spin};

use crate::Playable;

/// A way to lock the piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    lock: Lock,
    buttons: Vec<Button>,
    /// Whether the rules have the button for its last tap.
    has_hard_drop: bool,
}

impl Route {
    /// What the game will report: where the piece locks, its spin, its lines and its attack.
    pub const fn lock(&self) -> &Lock {
        &self.lock
    }

    /// The fewest [taps](Playable::tap) that do it, with no time between them. The last is the hard
    /// drop, under any rules.
    pub fn buttons(&self) -> &[Button] {
        &self.buttons
    }

    /// The same as inputs, to apply to a timed game or to record, all at one moment. Under rules
    /// without a hard drop, the last places the piece where that would.
    ///
    /// ```
    /// use tetris_core::{Game, Preset, TimedGame};
    ///
    /// let mut game = TimedGame::new(Game::new(Preset::Classic, 1));
    /// tetris_bot::routes(&game)[5].inputs().for_each(|input| game.apply(input, |_| {}));
    /// assert_eq!(game.pieces(), 1);
    /// ```
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.buttons.iter().map(|&button| match button {
            Button::HardDrop if !self.has_hard_drop => {
                Input::Place(Choice::new(self.lock.piece(), self.lock.spin(), false))
            }
            button => Input::Tap(button),
        })
    }

    /// The same in one step, for [`Game::place`].
    pub fn choice(&self) -> Choice {
        Choice::new(self.lock.piece(), self.lock.spin(), self.buttons[0] == Button::Hold)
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
    search(game, None)
}

/// Every route, or only the first to the `target`.
fn search<G: Playable>(game: &G, target: Option<(Piece, Spin)>) -> Vec<Route> {
    let buttons =
        [Button::Left, Button::Right, Button::RotateCw, Button::RotateCcw, Button::SoftDrop];
    let Some(piece) = game.untimed().piece() else { return Vec::new() };
    let mut found = Found { target, ..Found::default() };
    found.try_drop(game.untimed(), None);
    let mut seen = Places::default();
    seen.insert(&piece);
    let mut open = VecDeque::from([(game.clone(), None)]);
    while !found.has_target()
        && let Some((game, step)) = open.pop_front()
    {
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

/// The route that locks the piece in play on the cells of `piece` as that kind of spin, if there is
/// one. It is the one that [`routes`] has, but the search stops there.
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
    search(game, Some((*piece, spin))).into_iter().next()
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
    target: Option<(Piece, Spin)>,
    routes: Vec<Route>,
    /// Each step tried: the one before it, and its button.
    steps: Vec<(Option<usize>, Button)>,
    /// The ghosts that have been dropped to from the air, which is never a spin.
    dropped: Places,
    endings: HashSet<(u8, u8, Shape, Spin)>,
}

impl Found {
    fn has_target(&self) -> bool {
        self.target.is_some() && !self.routes.is_empty()
    }

    fn try_drop<R: RuleSource + Clone, C: ColourLayer + Clone>(
        &mut self,
        game: &Game<R, C>,
        last: Option<usize>,
    ) {
        let Some(ghost) = game.ghost() else { return };
        let is_elsewhere = |target: Piece| {
            (target.x(), target.y()) != (ghost.x(), ghost.y()) || !target.cells().eq(ghost.cells())
        };
        if self.target.is_some_and(|(target, _)| is_elsewhere(target))
            || (!game.is_grounded() && !self.dropped.insert(&ghost))
        {
            return;
        }
        let Some(&lock) = game.clone().hard_drop().lock() else { return };
        let piece = lock.piece();
        let is_wanted = match self.target {
            Some((_, spin)) => spin == lock.spin(),
            None => self.endings.insert((piece.x(), piece.y(), piece.shape(), lock.spin())),
        };
        if is_wanted {
            let steps = std::iter::successors(last, |&step| self.steps[step].0);
            let mut buttons: Vec<_> = [Button::HardDrop]
                .into_iter()
                .chain(steps.map(|step| self.steps[step].1))
                .collect();
            buttons.reverse();
            self.routes.push(Route { lock, buttons, has_hard_drop: game.rules().spec().hard_drop });
        }
    }
}
