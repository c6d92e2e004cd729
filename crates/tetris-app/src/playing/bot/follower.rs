//! Presses a route's buttons one at a time, while gravity goes on.

use std::collections::VecDeque;

use tetris_bot::{Playable, Route, route_to};
use tetris_core::{Button, Lock, Piece, Spin};
use tetris_formats::replay::MatchGame;

use super::thinker::later;

#[derive(Debug)]
pub(super) struct RouteFollower {
    /// Where the piece should lock; `None` once it is only to be dropped.
    target: Option<Lock>,
    /// The height of the stack when that was chosen. Rows that rise under it lift the target.
    stack_height: u8,
    /// Those before the drop.
    buttons: VecDeque<Button>,
    /// A wrong button to press just before the drop.
    slip: Option<Button>,
    /// The time from one press to the next, in ms.
    gap: u32,
}

impl RouteFollower {
    pub(super) fn new(game: &MatchGame, route: &Route, slip: Option<Button>, gap: u32) -> Self {
        let stack_height = game.board().stack_height();
        Self { target: Some(*route.lock()), stack_height, buttons: moves(route), slip, gap }
    }

    /// How long the presses that are left will take.
    pub(super) fn time_needed(&self) -> u32 {
        self.buttons.iter().map(|&button| self.gap_after(button)).sum()
    }

    /// The button to press now, and how long to wait before the next.
    pub(super) fn press(&mut self, game: &MatchGame) -> (Button, u32) {
        if let Some(button) = self.buttons.pop_front() {
            let mut after = game.clone();
            after.tap(button);
            return (button, self.wait_up_to(&after, self.gap_after(button)));
        }
        self.target = None;
        let button = self.slip.take().unwrap_or_else(|| drop_button(game));
        (button, if button == Button::HardDrop { 1 } else { self.gap_after(button) })
    }

    /// Returns as much of `wanted` ms as can pass without losing the target, and changes the
    /// route to suit where the piece will be by then.
    pub(super) fn wait_up_to(&mut self, game: &MatchGame, wanted: u32) -> u32 {
        if let Some(then) = later(game, wanted)
            && (self.arrives(&then) || self.reroute(&then))
        {
            return wanted;
        }
        let mut halves = std::iter::successors(Some(wanted / 2), |wait| Some(wait / 2));
        let is_safe = |&wait: &u32| later(game, wait).is_some_and(|then| self.arrives(&then));
        halves.find(|wait| *wait == 0 || is_safe(wait)).unwrap_or(0)
    }

    /// A row of soft drop is much quicker than a press, as it is for a player who holds the key.
    fn gap_after(&self, button: Button) -> u32 {
        if button == Button::SoftDrop { self.gap.div_ceil(6) } else { self.gap }
    }

    fn arrives(&self, game: &MatchGame) -> bool {
        let mut tried = game.clone();
        self.buttons.iter().for_each(|&button| tried.tap(button));
        let ending = tried.untimed().clone().hard_drop();
        tried.pieces() == game.pieces()
            && ending.lock().is_some_and(|lock| self.is_target(game, lock))
    }

    fn reroute(&mut self, game: &MatchGame) -> bool {
        let route = self.target_in(game).and_then(|(piece, spin)| route_to(game, &piece, spin));
        route.map(|route| self.buttons = moves(&route)).is_some()
    }

    fn is_target(&self, game: &MatchGame, lock: &Lock) -> bool {
        self.target_in(game).is_none_or(|(piece, spin)| {
            spin == lock.spin() && piece.cells().eq(lock.piece().cells())
        })
    }

    fn target_in(&self, game: &MatchGame) -> Option<(Piece, Spin)> {
        let risen = game.board().stack_height().saturating_sub(self.stack_height);
        let (piece, spin) = self.target.map(|lock| (lock.piece(), lock.spin()))?;
        Some((piece.at(piece.x(), piece.y() + risen), spin))
    }
}

/// The button that gets a piece down under the game's rules.
pub(super) fn drop_button(game: &MatchGame) -> Button {
    if game.rules().spec().hard_drop { Button::HardDrop } else { Button::SoftDrop }
}

fn moves(route: &Route) -> VecDeque<Button> {
    route.buttons().iter().copied().filter(|&button| button != Button::HardDrop).collect()
}
