//! What `examples/train` needs, since an example is outside the crate. It may change with any version.

use std::sync::Arc;

use tetris_core::{Board, Choice, Game, Rules};

use crate::beam::{Beam, Move};
pub use crate::evaluation::inputs::{INPUTS, shared};
use crate::evaluation::network::ROW;
pub use crate::evaluation::network::{INPUT_ONE, Network, Style, UNIT_ONE, UNITS};
use crate::evaluation::{Judge, States};
use crate::generator::{Batch, Generator};
use crate::outlook::Outlook;

/// The bot's search with any network, showing what it saw and thought.
#[derive(Debug)]
pub struct Pupil {
    judge: Judge,
    beam: Beam,
    generator: Generator,
}

/// A position as the network sees it.
#[derive(Clone, Debug)]
pub struct View {
    /// What the weights make of the board, in rows. The network learns what to add.
    pub counted: f32,
    /// The inputs that hold, other than the [`shared`] ones.
    pub inputs: Vec<u16>,
    /// The kinds in sight after the spare one.
    pub queue: Vec<usize>,
    /// A bit for each kind that is left in the bag after those.
    pub bag: u32,
}

/// A search of one position.
#[derive(Debug)]
pub struct Study {
    /// The position, and its mirror image.
    pub views: [View; 2],
    /// What the best line is worth, in rows beyond one a piece, and its first move. `None` if all lose.
    pub best: Option<(f32, Choice)>,
    /// The moves that look best before any search.
    pub tempting: Vec<Choice>,
}

impl Pupil {
    /// For `modern` or `versus`.
    pub fn new(rules: &Rules, network: Arc<Network>) -> Self {
        let judge = Judge::by_network(rules, network);
        let beam = Beam::new(rules, judge.clone(), Outlook::of(&Game::new(rules, 0)));
        Self { judge, beam, generator: Generator::new(rules) }
    }

    /// Searches about so many boards of a game that is not over.
    pub fn study(&mut self, game: &Game, style: Style, nodes: u64) -> Study {
        let outlook = Outlook { is_under_attack: style != Style::Alone, ..Outlook::of(game) };
        let mut choices = Vec::new();
        self.generator.choices(game, &mut choices);
        // Swapping two alike changes nothing.
        choices.retain(|choice| {
            !choice.hold || Some(choice.piece.kind()) != game.piece().map(|piece| piece.kind())
        });
        let step = |&Choice { piece, spin, hold, .. }| Move {
            piece,
            spin,
            uses_spare: hold == game.held().is_some(),
        };
        let moves = Vec::from_iter(choices.iter().map(step));
        self.beam.start(&outlook, &moves, nodes);
        let tempting = self.beam.leading().map(|first| choices[first]).collect();
        while !self.beam.is_done() {
            self.beam.advance();
        }
        let best = Some(self.beam.value()).filter(|value| value.is_finite()).zip(self.beam.best());
        Study {
            views: [false, true].map(|is_mirrored| self.view(game.rules(), &outlook, is_mirrored)),
            best: best.map(|(value, first)| (value, choices[first])),
            tempting,
        }
    }

    fn view(&self, rules: &Rules, outlook: &Outlook, is_mirrored: bool) -> View {
        // The kinds are I, O, T, S, Z, J and L.
        let image = |kind: usize| if is_mirrored { [0, 1, 2, 4, 3, 6, 5][kind] } else { kind };
        let mut kinds = outlook.pieces.iter().map(|piece| image(piece.kind().index()));
        let (mut batch, mut states) = (Batch::new(), States::default());
        batch.push(&if is_mirrored { mirrored(outlook.board) } else { outlook.board });
        if let Some(spare) = kinds.next().and_then(|spare| rules.kinds().nth(spare)) {
            states.set(0, spare, outlook.chain, outlook.garbage_waiting.min(40) as u8);
        }
        let (counted, inputs) = self.judge.describe(&batch, &states);
        let bag = (0..7).map(|kind| (outlook.bag >> kind & 1) << image(kind)).sum();
        View { counted: counted as f32 / ROW as f32, inputs, queue: kinds.collect(), bag }
    }
}

fn mirrored(mut board: Board) -> Board {
    for y in 0..board.stack_height() {
        board.set_row(y, board.row(y).reverse_bits() >> (16 - board.width()));
    }
    board
}
