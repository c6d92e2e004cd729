//! What the bot knows of a game: only what a player could see, or count.

use tetris_core::rules::Randomizer;
use tetris_core::{Board, Chain, ColourLayer, Game, Piece, RuleSource, Supply};

use crate::Playable;

/// All that the bot knows of a game, other than how the piece in play can move.
#[derive(Clone, Debug)]
pub(crate) struct Outlook {
    pub(crate) board: Board,
    /// The spare piece, and then the queue; or only the queue under rules without a hold.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) has_spare: bool,
    /// Whether no piece will come after these.
    pub(crate) is_last: bool,
    /// A bit for each kind that is left in the bag after `pieces`. With none, any may come.
    pub(crate) bag: u32,
    pub(crate) chain: Chain,
    pub(crate) garbage_waiting: u16,
    /// Of those rows, the ones that can rise when the piece in play locks.
    pub(crate) garbage_ready: u16,
    /// Whether gravity is so fast that a piece can only be moved along the stack.
    pub(crate) lands_at_once: bool,
    /// Whether garbage has come, so that more may.
    pub(crate) is_under_attack: bool,
}

impl Outlook {
    pub(crate) fn of(playable: &impl Playable) -> Self {
        let game = playable.untimed();
        let (rules, board) = (game.rules(), game.board());
        // The piece in play may come back out of the hold, and it will then be at its start.
        let in_play =
            game.piece().and_then(|piece| Piece::new(rules, piece.kind(), Default::default()));
        let pieces: Vec<_> =
            game.held().into_iter().chain(in_play).chain(game.previews()).collect();
        // Cells that the game's own pieces do not account for are garbage.
        let on_board: u32 = (0..board.stack_height()).map(|y| board.row(y).count_ones()).sum();
        let cells = u64::from(on_board) + u64::from(board.width()) * u64::from(game.lines());
        Self {
            board: *board,
            has_spare: rules.spec().hold,
            is_last: game.supply() == Supply::Nothing
                && game.coming().nth(game.previews().len()).is_none(),
            bag: left_in_bag(game, &pieces),
            pieces,
            chain: game.chain(),
            garbage_waiting: game.garbage_waiting(),
            garbage_ready: game.garbage_waiting() - playable.garbage_on_its_way(),
            lands_at_once: playable.lands_at_once(),
            is_under_attack: game.garbage_waiting() > 0 || cells != 4 * u64::from(game.pieces()),
        }
    }
}

/// Counts from the start of the game. A piece that was dealt by hand can put the count out, which
/// shows as a kind that comes twice from one bag.
fn left_in_bag<R: RuleSource, C: ColourLayer>(game: &Game<R, C>, seen: &[Piece]) -> u32 {
    let spec = game.rules().spec();
    let kinds = spec.pieces.len();
    let from_this_bag = (game.pieces() as usize + seen.len()) % kinds;
    let drawn = seen.iter().rev().take(from_this_bag);
    let drawn = drawn.fold(0u32, |kinds, piece| kinds | 1 << piece.kind().index());
    let is_known = game.supply() == Supply::Randomizer
        && spec.randomizer == Randomizer::Bag
        && drawn.count_ones() as usize == from_this_bag;
    if is_known { u32::MAX >> (32 - kinds) & !drawn } else { 0 }
}
