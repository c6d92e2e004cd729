//! Checks the modern rules against counts from other engines, with a plain search that uses only
//! the game's public moves.

use std::collections::{HashMap, HashSet};

use tetris_core::{Direction, DropOutcome, Game, Mode, Preset, Queued, Setup, Spin, Turn};

type Position<'a> = Game<Queued<Preset, &'a str>>;

/// The games that follow from locking the piece in one set of cells, by the spin that it made.
type Endings<'a> = HashMap<Spin, Position<'a>>;

const MOVES: [fn(&mut Position) -> bool; 5] = [
    |game| game.shift(Direction::Left),
    |game| game.shift(Direction::Right),
    |game| game.rotate(Turn::Clockwise),
    |game| game.rotate(Turn::CounterClockwise),
    |game| !game.is_grounded() && game.step_down() == DropOutcome::Fell,
];

fn placements<'a>(start: &Position<'a>) -> Vec<Endings<'a>> {
    let mut found: HashMap<_, Endings> = HashMap::new();
    let mut seen = HashSet::from([start.piece()]);
    let mut open = vec![start.clone()];
    while let Some(game) = open.pop() {
        // Every arrival at a resting place is tried, since each may make another kind of spin.
        let arrivals = MOVES.iter().filter_map(|make| {
            let mut next = game.clone();
            make(&mut next).then_some(next)
        });
        for next in arrivals.chain((game.piece() == start.piece()).then(|| start.clone())) {
            if next.is_grounded() {
                let mut after = next.clone();
                let lock = *after.hard_drop().lock().unwrap();
                let cells = (lock.piece().x(), lock.piece().y(), lock.piece().shape());
                found.entry(cells).or_default().insert(lock.spin(), after);
            }
            if seen.insert(next.piece()) {
                open.push(next);
            }
        }
    }
    found.into_values().collect()
}

fn perft(game: &Position, depth: usize) -> usize {
    let placements = placements(game);
    if depth == 1 {
        return placements.len();
    }
    placements
        .iter()
        .filter_map(|endings| endings.values().next())
        .map(|after| perft(after, depth - 1))
        .sum()
}

fn position(queue: &str, setup: Setup) -> Position<'_> {
    Game::with_setup(Queued::new(Preset::Modern, queue).unwrap(), &setup).unwrap()
}

#[test]
fn perft_from_the_empty_board_matches_the_published_counts() {
    let game = position("IOL", Setup::new(Mode::Endless, 0));
    assert_eq!([1, 2, 3].map(|depth| perft(&game, depth)), [17, 153, 5266]);
}

#[test]
fn all_150_boards_match_in_placements_and_spins() {
    let lines: Vec<_> =
        include_str!("data/positions.txt").lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(lines.len(), 150);
    for line in lines {
        let fields: Vec<_> = line.split(' ').collect();
        let setup = Setup::new(Mode::Endless, 0).with_board(fields[1].parse().unwrap());
        let expected: Vec<usize> =
            fields[2..11].iter().map(|count| count.parse().unwrap()).collect();

        let by_piece =
            ["I", "O", "T", "L", "J", "S", "Z"].map(|piece| placements(&position(piece, setup)));
        let spins = [Spin::Mini, Spin::Full]
            .map(|spin| by_piece[2].iter().filter(|endings| endings.contains_key(&spin)).count());
        let counts: Vec<_> = by_piece.iter().map(Vec::len).chain(spins).collect();
        assert_eq!(counts, expected, "{line}");
    }
}
