//! What must hold whenever a piece turns. It is meant to be read from top to bottom.
//!
//! 1. A model says what a turn is, in a few lines on sets of cells.
//! 2. In open space, turns obey the laws of geometry.
//! 3. In a crowd, the engine does what the model does, by each of the three ways to turn a piece.
//! 4. The model takes its kicks from the rules, so the tables are checked by themselves: those of the
//!    Super Rotation System against two other ways of writing them down, then `versus` and `arcade`.
//! 5. Last comes how the cases are made up.
//!
//! A property is a test that takes arguments. Proptest makes up hundreds of them, and shrinks any
//! that fails to the smallest that still does. The seed is fixed, so every run tries the same cases.
//! Each says what bug it would catch, and `cargo xtask mutants --turning` plants bugs to see.

mod support;

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use support::{Drive, any_shape, changed, seeded};
use tetris_core::Rotation::{Down, Left, Right, Up};
use tetris_core::Turn::{Clockwise, CounterClockwise, Half};
use tetris_core::rules::{
    KickList, KickTable, Locking, Orientations, PieceSet, PieceSpec, StartColumn, Turning,
};
use tetris_core::{
    Board, Button, Choice, Direction, Event, Game, Millis, Mode, Piece, Preset, Rotation, Rules,
    Setup, Shape, Span, Spin, TimedGame, Turn,
};

// 1. The model. It is slow and obvious, and shares no code with the engine, which works on bits.

/// Each is `(right, up)`.
type Cells = BTreeSet<(i8, i8)>;

/// A piece is drawn in a square box, and turns within it. These are its cells in that box.
fn in_box(drawn: &PieceSpec, turning: Turning, rotation: Rotation) -> Cells {
    let last = drawn.box_size as i8 - 1;
    let mut cells: Cells =
        drawn.shape.cells().map(|(x, row)| (x as i8, last - row as i8)).collect();
    let quarter_turns = match drawn.orientations {
        Orientations::One => 0,
        Orientations::Two => [0, 3, 0, 3][rotation as usize],
        Orientations::TwoClockwise => [0, 1, 0, 1][rotation as usize],
        _ => rotation as u8,
    };
    let bottom = |cells: &Cells| cells.iter().map(|cell| cell.1).min().unwrap();
    let floor = bottom(&cells);
    for _ in 0..quarter_turns {
        cells = cells.iter().map(|&(x, y)| (y, last - x)).collect();
    }
    if turning == Turning::Corner {
        let left = cells.iter().map(|cell| cell.0).min().unwrap();
        let top = cells.iter().map(|cell| cell.1).max().unwrap();
        cells = moved(&cells, (-left, last - top));
    } else if turning == Turning::Floor && quarter_turns == 2 {
        cells = moved(&cells, (0, floor - bottom(&cells)));
    }
    cells
}

/// Turn the piece in its box, then try the box at each kick in order, and take the first that fits.
/// Returns the number of that kick and the cells, or `None` if the turn is refused.
fn model(rules: &Rules, board: &Board, piece: Piece, turn: Turn) -> Option<(u8, Cells)> {
    let (spec, from) = (rules.spec(), piece.rotation());
    let drawn = &spec.pieces[piece.kind().index()];
    let to = Rotation::ALL[(from as usize + turn as usize) % 4];
    let (on_board, boxed) = (*cells(piece).first()?, *in_box(drawn, spec.turning, from).first()?);
    let corner = minus(on_board, boxed);
    let turned = moved(&in_box(drawn, spec.turning, to), corner);

    // Under arcade rules, J, L and T get no kick if the first cell in their way, read as a page is
    // read, is in the middle column of the box.
    let in_the_way = turned.iter().filter(|&&cell| !is_free(board, cell));
    let is_stopped = spec.middle_stops_kicks
        && (drawn.box_size, drawn.orientations) == (3, Orientations::Four)
        && in_the_way.min_by_key(|(x, y)| (-y, x)).is_some_and(|(x, _)| *x == corner.0 + 1);

    let kicks = kicks(rules, piece, turn).iter().take(if is_stopped { 1 } else { usize::MAX });
    let tries = kicks.map(|&kick| moved(&turned, kick));
    let fits = |cells: &Cells| cells.iter().all(|&cell| is_free(board, cell));
    (0..).zip(tries).find(|(_, cells)| is_allowed(rules, piece, turn) && fits(cells))
}

fn kicks(rules: &Rules, piece: Piece, turn: Turn) -> &[(i8, i8)] {
    let spec = rules.spec();
    let is_long = spec.pieces[piece.kind().index()].kicks == KickTable::Long;
    if is_long { &spec.long_kicks } else { &spec.kicks }.get(piece.rotation(), turn)
}

fn is_allowed(rules: &Rules, piece: Piece, turn: Turn) -> bool {
    rules.spec().pieces[piece.kind().index()].orientations != Orientations::One
        && (turn != Half || rules.spec().half_turn)
}

fn is_free(board: &Board, (x, y): (i8, i8)) -> bool {
    let inside = (0..board.width() as i8).contains(&x) && (0..board.height() as i8).contains(&y);
    inside && !board.is_filled(x as u8, y as u8)
}

fn cells(piece: Piece) -> Cells {
    piece.cells().map(|(x, y)| (x as i8, y as i8)).collect()
}

fn moved(cells: &Cells, (right, up): (i8, i8)) -> Cells {
    cells.iter().map(|(x, y)| (x + right, y + up)).collect()
}

fn minus(a: (i8, i8), b: (i8, i8)) -> (i8, i8) {
    (a.0 - b.0, a.1 - b.1)
}

// 2. Open space: any piece, under any preset's way of turning, far from every wall.

/// The piece after the game has been asked for these turns.
fn after(game: &Game<Rules>, turns: &[Turn]) -> Piece {
    let mut game = game.clone();
    turns.iter().for_each(|&turn| _ = game.rotate(turn));
    game.piece().unwrap()
}

proptest! {
    #![proptest_config(seeded(256))]

    /// Catches an engine that refuses to turn, which would satisfy each of the laws after this one.
    #[test]
    fn a_turn_that_the_rules_allow_succeeds(mut game in open_space(), turn in any_turn()) {
        let before = game.piece().unwrap();
        prop_assert_eq!(game.rotate(turn), is_allowed(game.rules(), before, turn));
    }

    /// Catches a piece that drifts as it spins, as one does whose box is off centre by a cell.
    #[test]
    fn four_turns_change_nothing(game in open_space(), turn in quarter_turn()) {
        prop_assert_eq!(after(&game, &[turn; 4]), after(&game, &[]));
    }

    /// Catches both buttons turning the same way.
    #[test]
    fn a_turn_and_the_turn_back_change_nothing(game in open_space(), turn in any_turn()) {
        prop_assert_eq!(after(&game, &[turn, turn.reversed()]), after(&game, &[]));
    }

    /// Catches a half turn that flips the piece over, which for J, L, S and Z is another shape.
    #[test]
    fn a_half_turn_is_two_quarter_turns(game in open_space(), turn in quarter_turn()) {
        let same = if game.rules().spec().half_turn { &[turn, turn][..] } else { &[] };
        prop_assert_eq!(after(&game, &[Half]), after(&game, same));
    }

    /// Catches a bare shape that loses cells when it is turned in a box too small or too large.
    #[test]
    fn a_box_grows_to_hold_its_shape_and_is_at_most_five_wide(shape in any_shape(), size in 0..8u8) {
        let last = size.max(shape.width()).max(shape.height()).min(5) - 1;
        let expected = BTreeSet::from_iter(shape.cells().map(|(column, row)| (last - row, column)));
        prop_assert_eq!(BTreeSet::from_iter(shape.turned_clockwise(size).cells()), expected);
        prop_assert_eq!(Shape::EMPTY.turned_clockwise(size), Shape::EMPTY);
    }
}

/// Catches clockwise and counter-clockwise swapped everywhere, the model included. No law can see
/// that, so one picture has to say which is which.
#[test]
fn clockwise_is_the_way_that_a_clock_goes() {
    let mut game = support::game_with("T", "");
    assert_eq!(support::looks(&game), ".#./###");
    game.rotate(Clockwise);
    assert_eq!(support::looks(&game), "#./##/#.");
}

// 3. A crowd: a piece hemmed in by walls, floor and scattered cells, sometimes with made-up kicks.

proptest! {
    #![proptest_config(seeded(1024))]

    /// Catches kicks that are tried in the wrong order, the wrong way or from the wrong table, and a
    /// piece that turns through a wall or into the stack.
    #[test]
    fn a_piece_turns_as_the_model_does(game in crowd(any_rules()), turn in any_turn()) {
        let (rules, board, piece) = (game.rules(), game.board(), game.piece().unwrap());
        let turned = piece.turned(rules, board, turn);
        prop_assert_eq!(turned.map(|to| (to.kick, cells(to.piece))), model(rules, board, piece, turn));
    }

    /// Catches a game that takes a way of its own round `Piece::turned`, and gets it wrong; and a
    /// refused turn that leaves a trace.
    #[test]
    fn a_game_turns_as_the_model_does(before in crowd(any_rules()), turn in any_turn()) {
        let (piece, mut game) = (before.piece().unwrap(), before.clone());
        let expected = model(before.rules(), before.board(), piece, turn);
        prop_assert_eq!(game.rotate(turn), expected.is_some());
        match (expected, game.piece().unwrap()) {
            (None, _) => prop_assert_eq!(game, before),
            (Some((_, expected)), turned) => {
                prop_assert_eq!(cells(turned), expected);
                prop_assert_eq!((turned.kind(), turned.colour()), (piece.kind(), piece.colour()));
                prop_assert_eq!(game.board(), before.board());
            }
        }
    }

    /// Catches a button that is wired to the wrong turn, and a turn that is not reported.
    #[test]
    fn a_timed_game_turns_as_the_model_does(
        game in crowd(any_rules()),
        (button, turn) in select(&[
            (Button::RotateCw, Clockwise),
            (Button::RotateCcw, CounterClockwise),
            (Button::Rotate180, Half),
        ]),
    ) {
        let piece = game.piece().unwrap();
        let expected = model(game.rules(), game.board(), piece, turn).map(|(_, cells)| cells);
        let mut timed = TimedGame::new(game);
        prop_assert_eq!(timed.tap(button).contains(&Event::Turned(turn)), expected.is_some());
        prop_assert_eq!(cells(timed.piece().unwrap()), expected.unwrap_or(cells(piece)));
    }

    /// Catches a piece that can be kicked upwards for ever. With no resets left, such a kick starts
    /// the lock delay even in the air; no other does.
    #[test]
    fn an_upward_kick_starts_the_lock_delay(game in crowd(without_resets()), turn in quarter_turn()) {
        let piece = game.piece().unwrap();
        if let Some((kick, _)) = model(game.rules(), game.board(), piece, turn) {
            let (_, up) = kicks(game.rules(), piece, turn)[usize::from(kick)];
            let mut timed = TimedGame::new(game.clone());
            timed.tap(if turn == Clockwise { Button::RotateCw } else { Button::RotateCcw });
            // On the ground the delay runs anyway, and a new lowest row stops it.
            if !game.is_grounded() && !timed.is_grounded() && timed.piece().unwrap().y() >= piece.y() {
                prop_assert_eq!(timed.next_deadline() == Some(Millis(7)), up > 0);
            }
        }
    }

    /// Catches one wrong sign in a kick table, without knowing the table. I is left out: its kicks
    /// are known not to mirror.
    #[test]
    fn a_mirrored_piece_turns_the_other_way_to_the_mirrored_place(
        game in crowd(one_of("JLSZT", Preset::Modern)),
        turn in any_turn(),
    ) {
        let (rules, board, piece) = (Preset::Modern.rules(), game.board(), game.piece().unwrap());
        let name = game.rules().name_of(piece.kind()).unwrap();
        let twin = "LJZST".chars().nth("JLSZT".find(name).unwrap()).unwrap();
        let twin = named(twin, [Up, Left, Down, Right][piece.rotation() as usize]);
        let flip = |piece: Piece| piece.at(board.width() - piece.x() - piece.width(), piece.y());
        let mut mirror = *board;
        for y in 0..board.height() {
            mirror.set_row(y, board.row(y).reverse_bits() >> (16 - board.width()));
        }

        let there = flip(twin.at(piece.x(), piece.y())).turned(rules, &mirror, turn.reversed());
        let here = piece.turned(game.rules(), board, turn);
        let place = |piece: Piece| (piece.x(), piece.y());
        prop_assert_eq!(there.map(|to| place(flip(to.piece))), here.map(|to| place(to.piece)));
    }

    /// Catches a direct placement that takes the wrong spins: each that a turn really makes must be
    /// allowed, and lock alike.
    #[test]
    fn a_spin_that_a_turn_makes_can_be_placed(
        before in crowd(prop_oneof![one_of("T", Preset::Modern), one_of("T", Preset::Versus)]),
        turn in any_turn(),
    ) {
        let (mut turned, mut placed) = (before.clone(), before);
        turned.rotate(turn);
        let lock = *turned.hard_drop().lock().unwrap();
        let outcome = placed.place(Choice::new(lock.piece(), lock.spin(), false))?;
        prop_assert_eq!(outcome.lock().map(|lock| (lock.spin(), lock.points())), Some((lock.spin(), lock.points())));
    }

    /// Catches a T-spin rule that looks at the wrong corners, forgets that walls and floor count,
    /// or gives a spin to a piece that fell after its turn.
    #[test]
    fn a_t_that_turns_in_among_three_corners_has_spun(
        mut game in crowd(prop_oneof![one_of("T", Preset::Modern), one_of("T", Preset::Versus)]),
        turn in any_turn(),
    ) {
        let board = *game.board();
        if let Some((kick, t)) = model(game.rules(), &board, game.piece().unwrap(), turn) {
            // The centre touches the other three cells, and the T points away from its fourth side.
            let sides = |(x, y): (i8, i8)| Cells::from([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            let centre = *t.iter().find(|&&cell| (&sides(cell) & &t).len() == 3).unwrap();
            let flat_side = *(&sides(centre) - &t).first().unwrap();
            let mut corners = moved(&[(-1, -1), (-1, 1), (1, -1), (1, 1)].into(), centre);
            corners.retain(|&cell| !is_free(&board, cell));
            let ahead = &corners - &sides(flat_side);
            let rests = moved(&t, (0, -1)).iter().any(|&cell| !is_free(&board, cell));
            let expected = match (rests && corners.len() >= 3, ahead.len(), kick) {
                (false, _, _) => Spin::None,
                // The fifth kick, number 4, makes a full spin of what would be a mini.
                (true, _, 4) if turn != Half || game.rules().spec().scoring.half_turn_upgrades => Spin::Full,
                (true, 2, _) => Spin::Full,
                (true, _, _) => Spin::Mini,
            };
            game.rotate(turn);
            prop_assert_eq!(game.hard_drop().lock().unwrap().spin(), expected);
        }
    }
}

// 4. The Super Rotation System, as it is usually published: for each turn, five places to try.

type Table = [(Rotation, Turn, [(i8, i8); 5]); 8];

#[rustfmt::skip]
const JLSTZ: Table = [
    (Up,    Clockwise,        [(0, 0), (-1, 0), (-1,  1), ( 0, -2), (-1, -2)]),
    (Right, CounterClockwise, [(0, 0), ( 1, 0), ( 1, -1), ( 0,  2), ( 1,  2)]),
    (Right, Clockwise,        [(0, 0), ( 1, 0), ( 1, -1), ( 0,  2), ( 1,  2)]),
    (Down,  CounterClockwise, [(0, 0), (-1, 0), (-1,  1), ( 0, -2), (-1, -2)]),
    (Down,  Clockwise,        [(0, 0), ( 1, 0), ( 1,  1), ( 0, -2), ( 1, -2)]),
    (Left,  CounterClockwise, [(0, 0), (-1, 0), (-1, -1), ( 0,  2), (-1,  2)]),
    (Left,  Clockwise,        [(0, 0), (-1, 0), (-1, -1), ( 0,  2), (-1,  2)]),
    (Up,    CounterClockwise, [(0, 0), ( 1, 0), ( 1,  1), ( 0, -2), ( 1, -2)]),
];

#[rustfmt::skip]
const I: Table = [
    (Up,    Clockwise,        [(0, 0), (-2, 0), ( 1,  0), (-2, -1), ( 1,  2)]),
    (Right, CounterClockwise, [(0, 0), ( 2, 0), (-1,  0), ( 2,  1), (-1, -2)]),
    (Right, Clockwise,        [(0, 0), (-1, 0), ( 2,  0), (-1,  2), ( 2, -1)]),
    (Down,  CounterClockwise, [(0, 0), ( 1, 0), (-2,  0), ( 1, -2), (-2,  1)]),
    (Down,  Clockwise,        [(0, 0), ( 2, 0), (-1,  0), ( 2,  1), (-1, -2)]),
    (Left,  CounterClockwise, [(0, 0), (-2, 0), ( 1,  0), (-2, -1), ( 1,  2)]),
    (Left,  Clockwise,        [(0, 0), ( 1, 0), (-2,  0), ( 1, -2), (-2,  1)]),
    (Up,    CounterClockwise, [(0, 0), (-1, 0), ( 2,  0), (-1,  2), ( 2, -1)]),
];

/// Catches any wrong kick in the rules, even one that hardly a board ever needs, and a piece that is
/// given the other table.
#[test]
fn the_modern_rules_have_these_tables() {
    let rules = Preset::Modern.rules();
    for (names, table) in [("JLSTZ", JLSTZ), ("I", I)] {
        for name in names.chars() {
            for (from, turn, tries) in table {
                assert_eq!(
                    kicks(rules, named(name, from), turn),
                    tries,
                    "{name} {from:?} {turn:?}"
                );
            }
            // Half turns are no part of the system. Ours try one cell the way the piece pointed.
            for (from, ahead) in [(Up, (0, 1)), (Right, (1, 0)), (Down, (0, -1)), (Left, (-1, 0))] {
                assert_eq!(
                    kicks(rules, named(name, from), Half),
                    [(0, 0), ahead],
                    "{name} {from:?}"
                );
            }
        }
    }
}

/// Catches a slip of the pen in the tables above. The system has a second definition, with five
/// offsets for each rotation: a kick is the offset that the piece leaves, less the one that it takes.
#[test]
fn the_tables_follow_from_the_offsets() {
    #[rustfmt::skip]
    let for_jlstz = [
        [( 0, 0), ( 0, 0), ( 0,  0), ( 0,  0), ( 0,  0)], // up
        [( 0, 0), ( 1, 0), ( 1, -1), ( 0,  2), ( 1,  2)], // right
        [( 0, 0), ( 0, 0), ( 0,  0), ( 0,  0), ( 0,  0)], // down
        [( 0, 0), (-1, 0), (-1, -1), ( 0,  2), (-1,  2)], // left
    ];
    #[rustfmt::skip]
    let for_i = [
        [( 0, 0), (-1, 0), ( 2,  0), (-1,  0), ( 2,  0)],
        [(-1, 0), ( 0, 0), ( 0,  0), ( 0,  1), ( 0, -2)],
        [(-1, 1), ( 1, 1), (-2,  1), ( 1,  0), (-2,  0)],
        [( 0, 1), ( 0, 1), ( 0,  1), ( 0, -1), ( 0,  2)],
    ];
    for (table, offsets) in [(JLSTZ, for_jlstz), (I, for_i)] {
        for (from, turn, tries) in table {
            let (leaves, takes) = (offsets[from as usize], offsets[from.turned(turn) as usize]);
            let kick = |n: usize| minus(leaves[n], takes[n]);
            // There I turns about one of its cells, and its first kick only puts it back in its box.
            assert_eq!(
                [0, 1, 2, 3, 4].map(|n| minus(kick(n), kick(0))),
                tries,
                "{from:?} {turn:?}"
            );
        }
    }
}

/// Catches a right table that the engine reads wrongly, in an entry that no crowd happened to need.
/// For each kick, the board is solid but for the piece and the place where that kick would put it.
#[test]
fn every_kick_leads_where_the_model_says() {
    let open = Board::new(16, 16).unwrap();
    for rules in [Preset::Modern, Preset::Versus, Preset::Arcade].map(Preset::rules) {
        for (piece, turn) in every_turn(rules) {
            let Some((_, in_place)) = model(rules, &open, piece, turn) else { continue };
            for &kick in kicks(rules, piece, turn) {
                let room = &cells(piece) | &moved(&in_place, kick);
                let mut board = open;
                for y in 0..16 {
                    let solid = (0..16).filter(|&x| !room.contains(&(x, y as i8)));
                    board.set_row(y, solid.map(|x| 1 << x).sum());
                }
                let turned = piece.turned(rules, &board, turn).map(|to| (to.kick, cells(to.piece)));
                assert!(turned.is_some() || rules.spec().middle_stops_kicks, "there is room");
                assert_eq!(turned, model(rules, &board, piece, turn));
            }
        }
    }
}

/// Each piece, pointing each way, with each turn.
fn every_turn(rules: &Rules) -> impl Iterator<Item = (Piece, Turn)> {
    let pieces =
        rules.kinds().flat_map(|kind| Rotation::ALL.map(|way| Piece::new(rules, kind, way)));
    pieces.flatten().flat_map(|piece| Turn::ALL.map(|turn| (piece.at(6, 6), turn)))
}

// `versus` keeps the quarter turns of J, L, S, T and Z. Its I kicks the same way to both sides, and
// its half turns have more to try.

#[rustfmt::skip]
const VERSUS_I: Table = [
    (Up,    Clockwise,        [(0, 0), ( 1, 0), (-2, 0), (-2, -1), ( 1,  2)]),
    (Right, CounterClockwise, [(0, 0), (-1, 0), ( 2, 0), (-1, -2), ( 2,  1)]),
    (Right, Clockwise,        [(0, 0), (-1, 0), ( 2, 0), (-1,  2), ( 2, -1)]),
    (Down,  CounterClockwise, [(0, 0), (-2, 0), ( 1, 0), (-2,  1), ( 1, -2)]),
    (Down,  Clockwise,        [(0, 0), ( 2, 0), (-1, 0), ( 2,  1), (-1, -2)]),
    (Left,  CounterClockwise, [(0, 0), ( 1, 0), (-2, 0), ( 1,  2), (-2, -1)]),
    (Left,  Clockwise,        [(0, 0), ( 1, 0), (-2, 0), ( 1, -2), (-2,  1)]),
    (Up,    CounterClockwise, [(0, 0), (-1, 0), ( 2, 0), ( 2, -1), (-1,  2)]),
];

/// From up, right, down and left. I has only the first two of each.
#[rustfmt::skip]
const VERSUS_HALF: [[(i8, i8); 6]; 4] = [
    [(0, 0), ( 0,  1), ( 1,  1), (-1,  1), ( 1, 0), (-1, 0)],
    [(0, 0), ( 1,  0), ( 1,  2), ( 1,  1), ( 0, 2), ( 0, 1)],
    [(0, 0), ( 0, -1), (-1, -1), ( 1, -1), (-1, 0), ( 1, 0)],
    [(0, 0), (-1,  0), (-1,  2), (-1,  1), ( 0, 2), ( 0, 1)],
];

#[test]
fn the_versus_rules_have_these_tables() {
    let rules = Preset::Versus.rules();
    for (names, table, half_turn_tries) in [("JLSTZ", JLSTZ, 6), ("I", VERSUS_I, 2)] {
        for (name, (from, turn, tries)) in names.chars().flat_map(|c| table.map(|row| (c, row))) {
            let piece = named(name, from);
            assert_eq!(kicks(rules, piece, turn), tries, "{name} {from:?} {turn:?}");
            assert_eq!(kicks(rules, piece, Half), &VERSUS_HALF[from as usize][..half_turn_tries]);
        }
    }
}

/// Catches a slip of the pen in that table of I: seen in a mirror, it must be the same table.
#[test]
fn the_versus_i_kicks_the_same_way_to_both_sides() {
    for (from, turn, tries) in VERSUS_I {
        let mirrored = [Up, Left, Down, Right][from as usize];
        let twin = (mirrored, turn.reversed(), tries.map(|(right, up)| (-right, up)));
        assert!(VERSUS_I.contains(&twin), "{from:?} {turn:?}");
    }
}

// `arcade` is defined by pictures: each piece's box as it starts, and after each clockwise turn.

#[rustfmt::skip]
const ARCADE: [(char, [&str; 4]); 7] = [
    ('T', ["... ### .#.", ".#. ##. .#.", "... .#. ###", ".#. .## .#."]),
    ('J', ["... ### ..#", ".#. .#. ##.", "... #.. ###", ".## .#. .#."]),
    ('L', ["... ### #..", "##. .#. .#.", "... ..# ###", ".#. .#. .##"]),
    ('S', ["... .## ##.", "#.. ##. .#.", "... .## ##.", "#.. ##. .#."]),
    ('Z', ["... ##. .##", "..# .## .#.", "... ##. .##", "..# .## .#."]),
    ('I', [".... #### .... ....", "..#. ..#. ..#. ..#.", ".... #### .... ....", "..#. ..#. ..#. ..#."]),
    ('O', ["## ##"; 4]),
];

/// Catches a piece that turns about its centre, and so hovers a row too high when upside down.
#[test]
fn the_arcade_pieces_turn_through_these_pictures() {
    for (name, pictures) in ARCADE {
        let mut game = support::game_under(Preset::Arcade, &name.to_string(), "");
        // The box starts in the middle, with the piece's top cells on row 19.
        let (left, top) = if name == 'O' { (4, 19) } else { (3, 20) };
        for picture in pictures.iter().chain(&pictures[..1]) {
            let rows = (0..=top).rev().zip(picture.split(' '));
            let drawn = rows
                .flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (left + x as i8, y)));
            assert_eq!(cells(game.piece().unwrap()), drawn.collect(), "{name} {picture}");
            game.rotate(Clockwise);
        }
    }
}

#[test]
fn the_arcade_rules_try_right_and_then_left_but_never_for_i() {
    let rules = Preset::Arcade.rules();
    for (piece, turn) in every_turn(rules) {
        let is_i = rules.name_of(piece.kind()) == Some('I');
        let tries = if is_i { &[(0, 0)][..] } else { &[(0, 0), (1, 0), (-1, 0)] };
        assert_eq!(kicks(rules, piece, turn), tries);
    }
}

/// Catches the middle column's rule being wrong in the engine and the model alike.
#[test]
fn a_cell_in_the_middle_stops_an_arcade_kick_unless_one_at_the_side_is_read_first() {
    let rules = Preset::Arcade.rules();
    let column_after = |name, board: &str| {
        let flat = Piece::new(rules, rules.kind_named(name).unwrap(), Up).unwrap().at(3, 0);
        flat.turned(rules, &board.parse().unwrap(), Clockwise).map(|to| to.piece.x())
    };
    assert_eq!(column_after('L', ".........."), Some(3));
    assert_eq!(column_after('L', "....#...../........../.........."), None);
    assert_eq!(column_after('L', "........../........../....#....."), None);
    assert_eq!(column_after('L', "...#....../........../....#....."), Some(4));
    // S has no such rule.
    assert_eq!(column_after('S', "...#....../........../.........."), Some(4));
}

// 5. Strategies: how proptest makes up each kind of value.

fn quarter_turn() -> impl Strategy<Value = Turn> {
    select(&[Clockwise, CounterClockwise])
}

fn any_turn() -> impl Strategy<Value = Turn> {
    select(&Turn::ALL)
}

/// A preset's way of turning, with its own pieces or with one made-up shape.
fn any_preset() -> impl Strategy<Value = Rules> {
    (select(Preset::ALL), prop::option::of(any_shape())).prop_map(|(preset, shape)| {
        let pieces = shape.map(|shape| PieceSet::from_shapes(&[shape]).unwrap());
        changed(preset, |spec| spec.pieces = pieces.unwrap_or(spec.pieces))
    })
}

/// The same, half of the time with up to eight made-up kicks for each turn.
fn any_rules() -> impl Strategy<Value = Rules> {
    let lists = prop::collection::vec(prop::collection::vec((-2..=2i8, -2..=2i8), 1..=8), 24);
    (any_preset(), prop::option::of(lists)).prop_map(|(rules, lists)| {
        let mut spec = *rules.spec();
        for (n, list) in lists.iter().flatten().enumerate() {
            let kicks = if n < 12 { &mut spec.kicks } else { &mut spec.long_kicks };
            kicks.set(Rotation::ALL[n / 3 % 4], Turn::ALL[n % 3], KickList::new(list).unwrap());
        }
        Rules::new(spec).unwrap()
    })
}

/// The same, with a lock delay of 7 ms that no move restarts.
fn without_resets() -> impl Strategy<Value = Rules> {
    any_rules().prop_map(|rules| {
        let mut spec = *rules.spec();
        spec.locking = Locking::Delay { delay: Span::from_millis(7), resets: 0 };
        Rules::new(spec).unwrap()
    })
}

fn one_of(names: &str, preset: Preset) -> impl Strategy<Value = Rules> {
    select(Vec::from_iter(names.chars())).prop_map(move |name| {
        changed(preset, |spec| {
            let drawn = spec.pieces.iter().find(|drawn| drawn.name == name).unwrap();
            spec.pieces = PieceSet::new(&[*drawn]).unwrap();
        })
    })
}

fn named(name: char, rotation: Rotation) -> Piece {
    let rules = Preset::Modern.rules();
    Piece::new(rules, rules.kind_named(name).unwrap(), rotation).unwrap()
}

/// A game whose piece points any way, in the middle of a large empty field.
fn open_space() -> BoxedStrategy<Game<Rules>> {
    let game = |(rules, seed): (Rules, u64)| {
        let mut spec = *rules.spec();
        (spec.width, spec.height, spec.start.column) = (16, 30, StartColumn::CentreLeft);
        spec.start.random_rotation = true;
        let mut game = Game::new(Rules::new(spec).unwrap(), seed);
        (0..10).for_each(|_| _ = game.step_down());
        game
    };
    (any_preset(), any::<u64>()).prop_map(game).boxed()
}

/// A game whose piece points any way and has wandered a little, in a small field with three cells
/// in eight filled: enough to need every kick now and then.
fn crowd(rules: impl Strategy<Value = Rules> + 'static) -> BoxedStrategy<Game<Rules>> {
    let row = any::<[u16; 3]>().prop_map(|[a, b, c]| a & (b | c));
    let steps = prop::collection::vec(select(&['<', '>', 'v', 'v']), 0..12);
    let game = |(rules, seed, rows, steps): (Rules, u64, Vec<u16>, Vec<char>)| {
        let mut spec = *rules.spec();
        (spec.width, spec.height, spec.hidden_rows) = (7, 6, 3);
        (spec.start.column, spec.start.random_rotation) = (StartColumn::Random, true);
        let rules = Rules::new(spec).unwrap();

        // Wander through an empty field, and keep that path clear when the cells are scattered.
        let mut board = Board::new(7, 9).unwrap();
        (0..).zip(rows).for_each(|(y, row)| board.set_row(y, row & !(1 << (y % 7))));
        let mut scout = Game::new(rules.clone(), seed);
        for step in steps.iter().chain(&[' ']) {
            (0..9).for_each(|y| board.set_row(y, board.row(y) & !scout.piece().unwrap().row(y)));
            wander(&mut scout, *step);
        }
        let setup = Setup::new(Mode::Endless, seed).with_board(board);
        let mut game = Game::with_setup(rules, &setup).unwrap();
        steps.iter().for_each(|&step| wander(&mut game, step));
        game
    };
    (rules, any::<u64>(), prop::collection::vec(row, 9), steps).prop_map(game).boxed()
}

fn wander(game: &mut Game<Rules>, step: char) {
    match step {
        '<' => _ = game.shift(Direction::Left),
        '>' => _ = game.shift(Direction::Right),
        'v' if !game.is_grounded() => _ = game.step_down(),
        _ => {}
    }
}
