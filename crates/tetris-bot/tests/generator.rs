//! Holds the fast generator, its portable twin and the plain search equal, and checks them against
//! published counts.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use tetris_bot::generator::{Batch, Generator};
use tetris_bot::{Playable, perft, routes};
use tetris_core::rules::{KickList, PieceSet};
use tetris_core::{
    Board, Game, Mode, Piece, Preset, Queued, Rotation, RuleSource, Rules, Setup, Shape, Spin,
    TimedGame, Turn,
};

const POSITIONS: &str = include_str!("../../tetris-core/tests/data/positions.txt");

fn modern(names: &str) -> Vec<Piece> {
    let rules = Preset::Modern.rules();
    names
        .chars()
        .map(|name| Piece::new(rules, rules.kind_named(name).unwrap(), Rotation::Up).unwrap())
        .collect()
}

type Endings = BTreeSet<(Vec<(u8, u8)>, Spin)>;

fn generated(generator: &mut Generator, boards: &[Board], start: &Piece) -> Vec<Endings> {
    let mut batch = Batch::new();
    assert!(boards.iter().all(|board| batch.push(board)));
    let mut placements = generator.placements(&batch, start);
    let mut visited = 0;
    let endings = (0..boards.len()).map(|board| {
        let mut endings = Endings::new();
        placements.for_each(board, |placement| {
            visited += 1;
            let spins = [Spin::None, Spin::Mini, Spin::Full]
                .into_iter()
                .filter(|&spin| placement.can_be(spin));
            assert_eq!(spins.clone().max(), Some(placement.spin()));
            spins.for_each(|spin| {
                assert!(endings.insert((placement.piece().cells().collect(), spin)))
            });
        });
        endings
    });
    let endings = endings.collect();
    assert_eq!(placements.count(), visited);
    endings
}

#[test]
fn perft_from_the_empty_board_matches_the_published_counts_on_any_number_of_threads() {
    let (generator, empty) = (Generator::new(Preset::Modern.rules()), Board::new(10, 40).unwrap());
    for threads in [1, 3] {
        let count = |depth| {
            perft(&generator, &empty, &modern("IOLJS")[..depth], threads.try_into().unwrap())
        };
        assert_eq!([0, 1, 2, 3, 4, 5].map(count), [1, 17, 153, 5266, 188_374, 3_497_187]);
    }
}

/// The benchmark checks the longer counts.
#[test]
fn all_150_boards_match_in_placements_spins_and_the_shorter_perfts() {
    let mut generator = Generator::new(Preset::Modern.rules());
    let mut perfts = 0;
    for line in POSITIONS.lines().filter(|line| !line.starts_with('#')) {
        let fields: Vec<_> = line.split(' ').collect();
        let board: Board = fields[1].parse().unwrap();
        let by_piece: Vec<_> = modern("IOTLJSZ")
            .iter()
            .map(|piece| generated(&mut generator, &[board], piece).remove(0))
            .collect();
        let cells = by_piece
            .iter()
            .map(|endings| BTreeSet::from_iter(endings.iter().map(|ending| &ending.0)).len());
        let spins = [Spin::Mini, Spin::Full]
            .map(|spin| by_piece[2].iter().filter(|ending| ending.1 == spin).count());
        assert_eq!(
            cells.chain(spins).map(|count| count.to_string()).collect::<Vec<_>>(),
            fields[2..11],
            "{line}"
        );

        let nodes: u64 = fields[12].parse().unwrap();
        if nodes < 2_000_000 {
            perfts += 1;
            assert_eq!(
                perft(&generator, &board, &modern(fields[11]), NonZeroUsize::MIN),
                nodes,
                "{line}"
            );
        }
    }
    assert!(perfts > 50);
}

#[test]
fn a_spin_counts_even_when_its_cells_can_be_reached_more_simply() {
    let surface = "....#.#.../##......../...#....../......##../.........#";
    let board: Board = format!("{surface}{}", "/.#########".repeat(11)).parse().unwrap();
    let mut generator = Generator::new(Preset::Modern.rules());
    let endings = generated(&mut generator, &[board], &modern("T")[0]).remove(0);
    let cells = vec![(0, 10), (0, 11), (1, 11), (0, 12)];
    assert!(endings.contains(&(cells.clone(), Spin::None)));
    assert!(endings.contains(&(cells, Spin::Full)));
}

/// A preset, often with another size, other pieces or other kicks.
fn any_rules() -> impl Strategy<Value = Rules> {
    let shape = prop_oneof![
        select(&[0x4E00u16, 0xE400, 0x8C80]).prop_map(Shape::from),
        prop::collection::vec((0..5u8, 0..5u8), 1..6).prop_map(|cells| cells
            .into_iter()
            .fold(Shape::EMPTY, |shape, (x, y)| shape.with_cell(x, y).unwrap())),
    ];
    let size = prop::option::of((4..=16u8, 5..=40u8, 0..6u8, 0..4u8));
    let kicks = prop::option::of(prop::collection::vec((-7..=7i8, -7..=7i8), 1..=8));
    let preset = prop_oneof![Just(Preset::Modern), select(Preset::ALL)];
    (preset, size, prop::option::weighted(0.3, shape), kicks).prop_filter_map(
        "refused",
        |(preset, size, shape, kicks)| {
            let mut spec = *preset.rules().spec();
            if let Some(size) = size {
                (spec.width, spec.height, spec.hidden_rows, spec.start.lift) = size;
                spec.scoring.t_spins = true;
                kicks.iter().for_each(|kicks| {
                    spec.kicks.set(Rotation::Up, Turn::Clockwise, KickList::new(kicks).unwrap())
                });
            }
            spec.pieces =
                shape.map_or(spec.pieces, |shape| PieceSet::from_shapes(&[shape]).unwrap());
            Rules::new(spec).ok()
        },
    )
}

fn any_stack() -> impl Strategy<Value = Vec<u16>> {
    let row = prop_oneof![any::<(u16, u16)>().prop_map(|(a, b)| a & b), any::<u16>(), Just(0)];
    prop_oneof![prop::collection::vec(row.clone(), 0..9), prop::collection::vec(row, 0..24)]
}

fn board_of(rules: &Rules, stack: &[u16]) -> Board {
    let mut board = Board::new(rules.spec().width, rules.spec().total_height()).unwrap();
    (0..).zip(stack).for_each(|(y, row)| board.set_row(y, row & !(1 << (y % board.width()))));
    board
}

/// A stack with caves and overhangs, whose top is near the row where pieces start.
fn any_tall_stack() -> impl Strategy<Value = Vec<u16>> {
    let row = any::<(u16, u16, u16)>().prop_map(|(a, b, c)| a & (b | c));
    (9..16usize, prop::collection::vec(row, 4..8))
        .prop_map(|(solid, top)| [vec![u16::MAX; solid], top].concat())
}

/// What the plain search finds for the first piece of a game on each board.
fn searched(source: impl RuleSource + Copy, seed: u64, boards: &[Board]) -> Vec<Endings> {
    let endings = |&board| {
        let setup = Setup::new(Mode::Endless, seed).with_board(board);
        let routes = routes(&Game::with_setup(source, &setup).unwrap());
        let locks = routes.iter().map(|route| route.lock());
        locks.map(|lock| (lock.piece().cells().collect(), lock.spin())).collect()
    };
    boards.iter().map(endings).collect()
}

/// Perft with one board at a time, each made by the core.
fn plain_perft(generator: &mut Generator, board: &Board, queue: &[Piece]) -> u64 {
    let Some((first, rest)) = queue.split_first() else { return 1 };
    let (mut batch, mut children) = (Batch::new(), Vec::new());
    batch.push(board);
    generator.placements(&batch, first).for_each_piece(0, |piece| {
        let mut child = *board;
        child.place(&piece).unwrap();
        children.push(child);
    });
    children.iter().map(|child| plain_perft(generator, child, rest)).sum()
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn perft_makes_the_same_boards_as_the_core(rules in any_rules(), stack in any_stack(), seeds: [u64; 4], threads in 1..4usize) {
        let queue = seeds.map(|seed| Game::new(&rules, seed).piece().unwrap());
        let (mut generator, mut board) = (Generator::new(&rules), board_of(&rules, &stack));
        // A row that is full from the start is never cleared.
        board.set_row(2, u16::MAX);
        let count = perft(&generator, &board, &queue, threads.try_into()?);
        prop_assert_eq!(count, plain_perft(&mut generator, &board, &queue));
    }
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_path_finds_the_same_placements_and_spins(
        rules in any_rules(),
        stacks in prop_oneof![3 => prop::collection::vec(any_stack(), 1..3), 1 => prop::collection::vec(any_stack(), 16)],
        seed: u64,
        prefer_t: bool,
    ) {
        let queue = if prefer_t && rules.kind_named('T').is_some() { "T" } else { "" };
        let source = Queued::new(&rules, queue)?;
        let start = Game::new(source, seed).piece().unwrap();
        let boards: Vec<_> = stacks.iter().map(|stack| board_of(&rules, stack)).collect();
        let plain = searched(source, seed, &boards);
        prop_assert_eq!(&generated(&mut Generator::new(&rules), &boards, &start), &plain);
        prop_assert_eq!(&generated(&mut Generator::portable(&rules), &boards, &start), &plain);
    }

    #[test]
    fn one_generator_serves_high_and_low_stacks_in_turn(
        turns in prop::collection::vec((select(&["I", "O", "T", "T", "S", "Z", "J", "L"]), prop_oneof![3 => any_tall_stack(), 1 => any_stack()]), 4),
    ) {
        let rules = Preset::Modern.rules();
        let mut generator = Generator::new(rules);
        for (name, stack) in turns {
            let boards = [board_of(rules, &stack)];
            let plain = searched(Queued::new(rules, name)?, 0, &boards);
            prop_assert_eq!(generated(&mut generator, &boards, &modern(name)[0]), plain);
        }
    }

    #[test]
    fn every_route_does_what_it_says_in_the_real_game(rules in any_rules(), stack in any_stack(), seed: u64, level in select(&[1, 20u16])) {
        let setup = Setup::new(Mode::Endless, seed).with_level(level).with_board(board_of(&rules, &stack));
        let game = TimedGame::new(Game::with_setup(&rules, &setup)?);
        for route in routes(&game) {
            let mut played = game.clone();
            let (_, moves) = route.buttons().split_last().unwrap();
            moves.iter().for_each(|&button| played.tap(button));
            prop_assert_eq!(played.game().clone().hard_drop().lock().copied(), Some(*route.lock()));
        }
    }
}

#[test]
fn the_command_prints_the_count_first_and_refuses_bad_arguments() {
    let run = |args: &[&str]| {
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_tetris-bot"))
            .arg("perft")
            .args(args)
            .output()
            .unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    for (args, status, text) in [
        (&["iol", "--threads", "2"][..], 0, "5266\n"),
        (&["T", "--board", "####....../###...####/####.#####"], 0, "37\n"),
        (&["IOX"], 2, "no piece 'X'"),
        (&["I", "--board", "##.#"], 2, "4 cells wide"),
        (&["I", "--threads", "0"], 2, "zero"),
    ] {
        let (code, printed) = run(args);
        assert!(
            code == Some(status)
                && if status == 0 { printed.starts_with(text) } else { printed.contains(text) },
            "{printed}"
        );
    }
}
