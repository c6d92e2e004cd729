//! All that a game's turn can be, hold included.

use std::slice;

use tetris_core::{Choice, ColourLayer, Game, Piece, RuleSource, Spin};

use super::{Batch, Generator};

/// Where the piece of one game sets out from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Start {
    piece: Piece,
    /// The spin that it would make if it locked there.
    spin: Spin,
    game: usize,
}

impl Start {
    /// The same for all that can share a batch.
    fn key(&self) -> u64 {
        let Self { piece, spin, .. } = self;
        let (kind, rotation) = (piece.kind().index() as u8, piece.rotation() as u8);
        u64::from_le_bytes([kind, rotation, piece.x(), piece.y(), *spin as u8, 0, 0, 0])
    }
}

impl Generator {
    /// Replaces `choices` with every way to play the turn of `game`, which is under the generator's
    /// rules: each placement of the piece in play, from where it is, as each kind of spin that it
    /// can be, and then the same after a hold. A position always gives the same order.
    ///
    /// It allocates only while the list grows. A game with no piece in play has no choices.
    ///
    /// ```
    /// use tetris_bot::generator::Generator;
    /// use tetris_core::{Game, Preset, Queued};
    ///
    /// let mut game = Game::new(Queued::new(Preset::Modern, "OI")?, 0);
    /// let (mut generator, mut choices) = (Generator::new(game.rules()), Vec::new());
    /// generator.choices(&game, &mut choices);
    /// assert_eq!(choices.len(), 9 + 17);
    /// game.place(choices[9])?;
    /// assert_eq!(game.board().to_string(), "####......");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choices<R, C>(&mut self, game: &Game<R, C>, choices: &mut Vec<Choice>)
    where
        R: RuleSource + Clone,
        C: ColourLayer + Clone,
    {
        self.choices_of_each(&[game], slice::from_mut(choices));
    }

    /// The [`choices`](Self::choices) of many games, each in its own list. Games with the same
    /// piece share a batch, so with a hundred or more it takes much less time for each.
    ///
    /// # Panics
    ///
    /// If there are not as many lists as games.
    pub fn choices_of_each<R, C>(&mut self, games: &[&Game<R, C>], lists: &mut [Vec<Choice>])
    where
        R: RuleSource + Clone,
        C: ColourLayer + Clone,
    {
        assert_eq!(games.len(), lists.len(), "each game needs one list for its choices");
        lists.iter_mut().for_each(Vec::clear);
        let (mut order, mut batch) = (std::mem::take(&mut self.order), Batch::new());
        for hold in [false, true] {
            order.clear();
            order.extend(games.iter().enumerate().filter_map(|(index, game)| {
                let piece = if hold { game.piece_after_hold() } else { game.piece() }?;
                let spin = if hold { Spin::None } else { spin_in_place(game) };
                Some(Start { piece, spin, game: index })
            }));
            order.sort_unstable_by_key(Start::key);
            let alike = order.chunk_by(|a, b| a.key() == b.key());
            for starts in alike.flat_map(|alike| alike.chunks(Batch::CAPACITY)) {
                batch.clear();
                starts.iter().for_each(|start| _ = batch.push(games[start.game].board()));
                self.list(&batch, starts, hold, lists);
            }
        }
        self.order = order;
    }

    fn list(&mut self, batch: &Batch, starts: &[Start], hold: bool, lists: &mut [Vec<Choice>]) {
        let Start { piece: from, spin: made, .. } = starts[0];
        let mut placements = self.placements(batch, &from);
        if made != Spin::None {
            // Staying where it is, which is otherwise no spin, is one.
            placements.generator.maps.start_way = None;
        }
        for (board, start) in starts.iter().enumerate() {
            let list = &mut lists[start.game];
            placements.for_each(
                board,
                #[inline(always)]
                |mut placement| {
                    let piece = placement.piece;
                    if made != Spin::None && piece.cells().eq(from.cells()) {
                        placement.spins |= 1 << made as u8;
                    }
                    for spin in [Spin::None, Spin::Mini, Spin::Full] {
                        if placement.can_be(spin) {
                            list.push(Choice::new(piece, spin, hold));
                        }
                    }
                },
            );
        }
    }
}

fn spin_in_place<R: RuleSource + Clone, C: ColourLayer + Clone>(game: &Game<R, C>) -> Spin {
    let lock = game.is_grounded().then(|| game.clone().hard_drop().lock().copied());
    lock.flatten().map_or(Spin::None, |lock| lock.spin())
}
