//! Deals for a game that is taken over from a program which dealt its own pieces.

use tetris_core::{Input, Kind, Seat};
use tetris_formats::replay::{Match, Replay};

/// The piece to deal to a seat, if its game wants one. They come as from a bag.
pub(super) fn next_piece(replay: &Replay, play: &Match, seat: Seat) -> Option<Kind> {
    let game = &play.games()[seat.index()];
    if !game.wants_piece() || game.is_over() || play.decision().is_some() {
        return None;
    }
    let own = replay.entries().iter().filter(|entry| entry.seat() == seat);
    let dealt = Vec::from_iter(own.filter_map(|entry| match entry.input {
        Input::Deal(kind) => Some(kind),
        _ => None,
    }));
    let mut bag = Vec::from_iter(game.rules().kinds());
    let drawn = dealt.chunks_exact(bag.len()).remainder();
    bag.retain(|kind| !drawn.contains(kind));
    // The hash is as good as a die, and leaves nothing more to save.
    Some(bag[(game.state_hash() >> 8) as usize % bag.len()])
}
