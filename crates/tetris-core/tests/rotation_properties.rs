//! What must hold whenever a piece turns, tried on random boards, shapes and positions.
//!
//! Each property is one `#[test]`. Proptest makes up the cases from the strategies at the bottom of
//! this file, and when one fails it shrinks it to the smallest case that still does. The seed is
//! fixed, so every run tries the same cases.

mod support;

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use support::{changed, seeded};
use tetris_core::rules::{KickTable, Orientations, PieceSet, PieceSpec};
use tetris_core::{Board, Game, Mode, Piece, Preset, Rotation, Rules, Setup, Shape, Turn};

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn four_turns_in_open_space_are_the_identity(scene in open_scene(), turn in quarter_turn()) {
        let after = (0..4).fold(scene.piece, |piece, _| scene.turn(piece, turn));
        prop_assert_eq!(after, scene.piece);
    }

    #[test]
    fn a_turn_and_the_turn_back_are_the_identity_in_open_space(scene in open_scene(), turn in any_turn()) {
        let after = scene.turn(scene.turn(scene.piece, turn), turn.reversed());
        prop_assert_eq!(after, scene.piece);
    }

    #[test]
    fn a_half_turn_is_two_quarter_turns_in_open_space(scene in open_scene(), turn in quarter_turn()) {
        let twice = scene.turn(scene.turn(scene.piece, turn), turn);
        if scene.rules.spec().half_turn {
            prop_assert_eq!(scene.turn(scene.piece, Turn::Half), twice);
        } else {
            prop_assert_eq!(scene.turn(scene.piece, Turn::Half), scene.piece);
        }
    }

    /// Not only their number: the cells after a turn are the cells before it, turned.
    #[test]
    fn cells_are_conserved(scene in crowded_scene(), turn in any_turn()) {
        let after = scene.turn(scene.piece, turn);
        prop_assert_eq!(after.cells().count(), scene.piece.cells().count());
        prop_assert_eq!((after.kind(), after.colour()), (scene.piece.kind(), scene.piece.colour()));
        if after != scene.piece {
            let turned = (0..turn as u8).fold(scene.piece.shape(), |shape, _| shape.turned_clockwise(5));
            prop_assert_eq!(after.shape(), turned.cropped());
        }
    }

    #[test]
    fn a_turn_lands_on_free_cells_or_changes_nothing(
        rules in any_rules(),
        noise in noise(),
        seed: u64,
        moves in prop::collection::vec((any_turn(), 0..4u8), 1..30),
    ) {
        // This one plays through a whole game, to see that nothing else changes either.
        let board = noisy_board(&rules, &noise, rules.spec().height - 5);
        let mut game = Game::with_setup(&rules, &Setup::new(Mode::Endless, seed).with_board(board))?;
        for (turn, rows) in moves {
            let before = game.clone();
            if game.rotate(turn) {
                prop_assert!(is_free(game.board(), &cells(&game.piece().unwrap())));
                prop_assert_eq!(game.board(), before.board());
            } else {
                prop_assert_eq!(&game, &before);
            }
            for _ in 0..rows {
                game.step_down();
            }
        }
    }

    /// The slow and obvious way to turn, cell by cell, gives the same answer as the engine.
    #[test]
    fn the_kick_taken_is_the_first_that_fits(scene in crowded_scene(), turn in any_turn()) {
        let Scene { rules, board, piece } = &scene;
        let (spec, from) = (rules.spec(), piece.rotation());
        let drawn = scene.drawn();
        let allowed = drawn.orientations != Orientations::One && (turn != Turn::Half || spec.half_turn);

        // Find the piece's box from one of its cells, and put the turned shape in that box.
        let in_box = |rotation| box_cells(drawn.oriented(spec.turning, rotation));
        let (on_board, within) = (*cells(piece).first().unwrap(), *in_box(from).first().unwrap());
        let in_place = moved(&in_box(from.turned(turn)), on_board.0 - within.0, on_board.1 - within.1);

        let kicks = if drawn.kicks == KickTable::Long { &spec.long_kicks } else { &spec.kicks };
        let tries = kicks.get(from, turn).iter().map(|&(dx, dy)| moved(&in_place, dx.into(), dy.into()));
        let expected = (0..).zip(tries).find(|(_, cells)| allowed && is_free(board, cells));

        let taken = piece.turned(rules, board, turn).map(|turned| (turned.kick, cells(&turned.piece)));
        prop_assert_eq!(taken, expected);
    }

    /// I is left out: its kicks are known not to mirror. Nor do classic and corner turns.
    #[test]
    fn under_srs_and_pivot_mirrored_boards_give_mirrored_results(
        preset in select(&[Preset::Modern, Preset::Squares, Preset::Pivot]),
        (name, twin) in select(&[('J', 'L'), ('L', 'J'), ('S', 'Z'), ('Z', 'S'), ('T', 'T')]),
        placing in placing(),
        noise in noise(),
        turn in any_turn(),
    ) {
        let rules = preset.rules();
        // Pivot draws J and L half a turn apart.
        let apart = if preset == Preset::Pivot && "JL".contains(name) { 2 } else { 0 };
        let scene = Scene::crowded(rules.clone(), name, placing, &noise);
        let (piece, width) = (scene.piece, rules.spec().width);

        let rotation = Rotation::ALL[(4 + apart - piece.rotation() as usize) % 4];
        let mirror = Scene {
            rules: rules.clone(),
            board: mirrored_board(&scene.board),
            piece: named(rules, twin, rotation).at(width - piece.x() - piece.width(), piece.y()),
        };
        prop_assert_eq!(cells(&mirror.piece), mirrored(&cells(&piece), width));
        prop_assert_eq!(
            cells(&mirror.turn(mirror.piece, turn.reversed())),
            mirrored(&cells(&scene.turn(piece, turn)), width)
        );
    }

    #[test]
    fn a_shape_comes_back_after_four_turns_of_any_box(shape in any_shape(), size in 0..=6u8) {
        let size = size.max(shape.width()).max(shape.height());
        let once = shape.turned_clockwise(size);
        prop_assert_eq!(once.cells().count(), shape.cells().count());
        prop_assert_eq!((0..3).fold(once, |shape, _| shape.turned_clockwise(size)), shape);
    }

    #[test]
    fn a_u16_is_a_shape_with_its_top_left_cell_in_the_highest_bit(bits: u16) {
        let shape = Shape::from(bits);
        for (x, y) in (0..4).flat_map(|x| (0..4).map(move |y| (x, y))) {
            prop_assert_eq!(shape.contains(x, y), bits & (0x8000 >> (4 * y + x)) != 0);
        }
        prop_assert_eq!(u16::try_from(shape), Ok(bits));
    }

    #[test]
    fn only_a_shape_within_4x4_is_a_u16(shape in any_shape()) {
        prop_assert_eq!(u16::try_from(shape).is_ok(), shape.cells().all(|(x, y)| x < 4 && y < 4));
    }

    /// Corner rules define their turn on the bits: (x, y) goes to (y, 3 - x), then into the corner.
    #[test]
    fn a_corner_turn_is_the_same_on_the_bits_of_a_u16(bits in 1..=u16::MAX) {
        let mut expected = 0u16;
        for (x, y) in Shape::from(bits).cells() {
            expected |= 0x8000 >> (4 * (3 - x) + y);
        }
        while expected & 0xF000 == 0 {
            expected <<= 4;
        }
        while expected & 0x8888 == 0 {
            expected <<= 1;
        }

        let scene = Scene::open(with_shape(Preset::Corner, Shape::from(bits)), 'A', Rotation::Up);
        let after = scene.turn(scene.piece, Turn::CounterClockwise);
        prop_assert_eq!(u16::try_from(after.shape()), Ok(expected));
        let top_left = |piece: Piece| (piece.x(), piece.y() + piece.height());
        prop_assert_eq!(top_left(after), top_left(scene.piece));
    }
}

// Scenes: a piece on a board under some rules.

#[derive(Clone, Debug)]
struct Scene {
    rules: Rules,
    board: Board,
    piece: Piece,
}

impl Scene {
    /// The piece in the middle of an empty board, far from every wall.
    fn open(rules: Rules, name: char, rotation: Rotation) -> Self {
        let piece = named(&rules, name, rotation).at(6, 18);
        Self { rules, board: Board::new(16, 40).unwrap(), piece }
    }

    /// The piece anywhere on a board of scattered cells, with just enough room carved out for it.
    fn crowded(rules: Rules, name: char, (rotation, x, y): Placing, noise: &[u16]) -> Self {
        let mut board = noisy_board(&rules, noise, rules.spec().total_height());
        let piece = named(&rules, name, rotation);
        let pick = |index: Index, spare: u8| index.index(usize::from(spare) + 1) as u8;
        let piece = piece
            .at(pick(x, board.width() - piece.width()), pick(y, board.height() - piece.height()));
        for y in 0..board.height() {
            board.set_row(y, board.row(y) & !piece.row(y));
        }
        Self { rules, board, piece }
    }

    /// The piece after `turn`, or as it was if the turn is refused.
    fn turn(&self, piece: Piece, turn: Turn) -> Piece {
        piece.turned(&self.rules, &self.board, turn).map_or(piece, |turned| turned.piece)
    }

    fn drawn(&self) -> PieceSpec {
        self.rules.spec().pieces[self.piece.kind().index()]
    }
}

fn named(rules: &Rules, name: char, rotation: Rotation) -> Piece {
    Piece::new(rules, rules.kind_named(name).unwrap(), rotation).unwrap()
}

fn with_shape(preset: Preset, shape: Shape) -> Rules {
    changed(preset, |spec| spec.pieces = PieceSet::from_shapes(&[shape]).unwrap())
}

/// One cell of each row stays free, since a set-up board may have no full row.
fn noisy_board(rules: &Rules, noise: &[u16], rows: u8) -> Board {
    let mut board = Board::new(rules.spec().width, rules.spec().total_height()).unwrap();
    for (y, &cells) in (0..rows).zip(noise) {
        board.set_row(y, cells & !(1 << (y % board.width())));
    }
    board
}

// Plain geometry on sets of cells, which shares no code with the engine.

type Cells = BTreeSet<(i16, i16)>;

fn cells(piece: &Piece) -> Cells {
    piece.cells().map(|(x, y)| (x.into(), y.into())).collect()
}

/// A shape counts its rows downwards, and a board upwards.
fn box_cells(shape: Shape) -> Cells {
    shape.cells().map(|(column, row)| (column.into(), -i16::from(row))).collect()
}

fn moved(cells: &Cells, dx: i16, dy: i16) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

fn mirrored(cells: &Cells, width: u8) -> Cells {
    cells.iter().map(|&(x, y)| (i16::from(width) - 1 - x, y)).collect()
}

fn mirrored_board(board: &Board) -> Board {
    let mut mirror = *board;
    for y in 0..board.height() {
        mirror.set_row(y, board.row(y).reverse_bits() >> (16 - board.width()));
    }
    mirror
}

fn is_free(board: &Board, cells: &Cells) -> bool {
    cells.iter().all(|&(x, y)| {
        let inside =
            (0..board.width().into()).contains(&x) && (0..board.height().into()).contains(&y);
        inside && !board.is_filled(x as u8, y as u8)
    })
}

// Strategies: how proptest makes up each kind of value.

/// A rotation, a column and a row.
type Placing = (Rotation, Index, Index);

fn placing() -> impl Strategy<Value = Placing> {
    (select(&Rotation::ALL), any::<Index>(), any::<Index>())
}

fn quarter_turn() -> impl Strategy<Value = Turn> {
    select(&[Turn::Clockwise, Turn::CounterClockwise])
}

fn any_turn() -> impl Strategy<Value = Turn> {
    select(&Turn::ALL)
}

/// Rows with about a quarter of their cells filled: enough to need every kick now and then.
fn noise() -> impl Strategy<Value = Vec<u16>> {
    prop::collection::vec(any::<(u16, u16)>().prop_map(|(a, b)| a & b), 40)
}

/// One to eight cells anywhere within 5x5, joined or not.
fn any_shape() -> impl Strategy<Value = Shape> {
    prop::collection::vec((0..5u8, 0..5u8), 1..=8).prop_map(|cells| {
        cells.into_iter().fold(Shape::EMPTY, |shape, (x, y)| shape.with_cell(x, y).unwrap())
    })
}

/// Each preset's rotation system, with its own pieces or with one random shape.
fn any_rules() -> impl Strategy<Value = Rules> {
    (select(Preset::ALL), prop::option::of(any_shape())).prop_map(|(preset, shape)| match shape {
        Some(shape) => with_shape(preset, shape),
        None => preset.rules().clone(),
    })
}

fn any_piece() -> impl Strategy<Value = (Rules, char)> {
    (any_rules(), any::<Index>()).prop_map(|(rules, index)| {
        let name = index.get(&rules.spec().pieces).name;
        (rules, name)
    })
}

fn open_scene() -> BoxedStrategy<Scene> {
    (any_piece(), select(&Rotation::ALL))
        .prop_map(|((rules, name), rotation)| Scene::open(rules, name, rotation))
        .boxed()
}

fn crowded_scene() -> BoxedStrategy<Scene> {
    (any_piece(), placing(), noise())
        .prop_map(|((rules, name), placing, noise)| Scene::crowded(rules, name, placing, &noise))
        .boxed()
}
