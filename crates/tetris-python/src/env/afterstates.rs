//! What is observed of each of a turn's choices: where it is, and the board that it leaves.

use tetris_core::{Board, Choice, Piece};

use super::actions::Offer;
use super::arrays::{Arrays, stretch};
use super::episode::Episode;
use super::features::{FEATURES, Gauge};
use super::prefetch::prefetch;
use super::settings::{Afterstates, Settings};
use crate::cells::{Picture, Stack};

/// The columns of the observation's `choices`.
pub const CHOICE_COLUMNS: [&str; 8] =
    ["piece", "rotation", "x", "y", "spin", "hold", "lines", "attack"];

/// One game, and all the ways to play its turn.
pub struct Turn<'a> {
    pub settings: &'a Settings,
    pub episode: &'a Episode,
    pub choices: &'a [Choice],
    pub offer: &'a mut Offer,
}

/// What a choice leaves.
enum After<'a> {
    /// The board as it was, with these rows from the piece's lowest up.
    Stacked(&'a [u16; 8]),
    /// Another board, after so many lines have cleared.
    Cleared(&'a Board, u8),
}

/// The room in which choices are tried.
pub struct Trials {
    picture: Picture,
    gauge: Gauge,
    /// 1 for each action whose row in the afterstates may not be zero.
    written: Vec<i8>,
}

impl Trials {
    pub fn new(settings: &Settings, episode: &Episode) -> Self {
        Self {
            picture: episode.sight.picture.clone(),
            gauge: Gauge::new(&settings.header.rules),
            written: vec![0; settings.action_count().into()],
        }
    }

    /// Fills the turn's offer, and writes it as game `index` of `out`, whose arrays are `reused` if
    /// they still hold the last turn.
    pub fn observe(&mut self, turn: Turn<'_>, index: usize, out: &mut Arrays<'_>, reused: bool) {
        let Self { picture, gauge, written } = self;
        let (settings, game, count) = (turn.settings, &*turn.episode.game, written.len());
        out.choices
            .chunks(count * CHOICE_COLUMNS.len())
            .nth(index + 1)
            .into_iter()
            .for_each(prefetch);
        let mask = stretch(out.action_mask, index, count);
        let table = stretch(out.choices.as_chunks_mut().0, index, count);
        if reused {
            written.iter_mut().zip(turn.offer.legal()).for_each(|(was, legal)| *was = legal.into());
        }
        out.illegal[index] = turn.episode.illegal;
        let stack = Stack::new(game.board());
        out.left_out[index] = match settings.afterstates() {
            None => try_each(turn, &stack, mask, table, |_, _, _| {}),
            Some(Afterstates::Features) => {
                let features = stretch(out.features, index, count * FEATURES.len());
                if !reused {
                    features.fill(0.0);
                }
                let left_out = try_each(
                    turn,
                    &stack,
                    mask,
                    table,
                    #[inline(always)]
                    |action, piece, after| {
                        gauge.add(&stack, action, piece);
                        match after {
                            After::Stacked(rows) => gauge.stack(piece, rows),
                            After::Cleared(board, lines) => {
                                gauge.clear(&stack, piece, board, lines)
                            }
                        }
                        if gauge.is_full() {
                            gauge.flush(features);
                        }
                    },
                );
                gauge.flush(features);
                if reused {
                    let rows = features.as_chunks_mut().0;
                    each_stale(written, mask, |action| rows[action] = [0.0; FEATURES.len()]);
                }
                left_out
            }
            Some(Afterstates::Boards) => {
                let cells = turn.episode.sight.picture.cells();
                let boards = stretch(out.boards, index, count * cells.len());
                if !reused {
                    boards.fill(0);
                }
                let left_out = try_each(
                    turn,
                    &stack,
                    mask,
                    table,
                    #[inline(always)]
                    |action, piece, after| {
                        let board = stretch(boards, action, cells.len());
                        if let After::Cleared(after, _) = after {
                            picture.draw(after);
                            board.copy_from_slice(picture.cells());
                        } else {
                            board.copy_from_slice(cells);
                            settings.stamps.stamp(piece, 1, board);
                        }
                    },
                );
                if reused {
                    each_stale(written, mask, |action| {
                        stretch(boards, action, cells.len()).fill(0)
                    });
                }
                left_out
            }
        };
    }
}

/// Writes the mask and the table, and passes what each action leaves to `visit`. Returns the number
/// of choices that have no action.
#[inline(always)]
fn try_each(
    Turn { settings, episode, choices, offer }: Turn<'_>,
    stack: &Stack,
    mask: &mut [i8],
    table: &mut [[u8; CHOICE_COLUMNS.len()]],
    mut visit: impl FnMut(usize, &Piece, After<'_>),
) -> i64 {
    let (game, rules) = (&*episode.game, &*settings.header.rules);
    table.fill([0; _]);
    let left_out = offer.fill(
        rules,
        choices,
        #[inline(always)]
        |action, &Choice { ref piece, spin, hold, .. }| {
            let (kind, rotation) = (piece.kind().index() as u8 + 1, piece.rotation() as u8);
            table[action] = [kind, rotation, piece.x(), piece.y(), spin as u8, hold.into(), 0, 0];
            let (rows, fills_one) = stack.with(piece, &settings.stamps);
            if !fills_one {
                return visit(action, piece, After::Stacked(&rows));
            }
            std::hint::cold_path();
            let mut board = *game.board();
            let lines = board.place(piece).unwrap_or(0);
            let clear = game.chain().lock(rules, lines, spin, board.stack_height() == 0);
            [table[action][6], table[action][7]] = [lines, clear.attack(rules)];
            visit(action, piece, After::Cleared(&board, lines));
        },
    );
    mask.iter_mut().zip(offer.legal()).for_each(|(mask, legal)| *mask = legal.into());
    left_out as i64
}

/// Visits the actions that were `written` and are no longer in the `mask`, eight to a branch.
#[inline(always)]
fn each_stale(written: &mut [i8], mask: &[i8], mut visit: impl FnMut(usize)) {
    written.iter_mut().zip(mask).for_each(|(was, is)| *was &= !is);
    let (eights, rest) = written.as_chunks::<8>();
    for (eight, flags) in eights.iter().enumerate() {
        let mut flags = u64::from_le_bytes(flags.map(i8::cast_unsigned));
        while flags != 0 {
            visit(8 * eight + flags.trailing_zeros() as usize / 8);
            flags &= flags - 1;
        }
    }
    (8 * eights.len()..).zip(rest).filter(|(_, was)| **was != 0).for_each(|(at, _)| visit(at));
}
