//! A simple player that makes long, ordinary replays: it keeps the stack low and flat.

use tetris_core::{Board, Button, Direction, Input, Millis, Player, Turn};
use tetris_formats::replay::{Entry, Header, Match, MatchGame, Replay};

/// Plays at about ten presses a second, until the match ends or `time` is up.
pub fn autoplay(header: Header, time: Millis) -> Replay {
    let mut played = Match::new(&header).unwrap();
    let mut replay = Replay::new(header);
    for player in Player::BOTH[..played.games().len()].iter().copied().cycle() {
        if played.is_over() || played.time() >= time {
            break;
        }
        let mut send = |played: &mut Match, input, wait| {
            replay.push(Entry::new(played.time(), player, input));
            played.apply(player, input, |_, _| {});
            played.advance_to(Millis(played.time().0 + wait), |_, _| {});
        };
        let game = |played: &Match| played.games()[player.index()].clone();
        let start = game(&played);
        for button in best_buttons(&start) {
            send(&mut played, Input::Press(button), 40);
            send(&mut played, Input::Release(button), 50);
        }
        // Without a hard drop, the piece is held down until it locks and the next has come.
        let waiting = |played: &Match| !played.is_over() && !game(played).is_over();
        if game(&played).pieces() == start.pieces() {
            send(&mut played, Input::Press(Button::SoftDrop), 0);
            while waiting(&played) && game(&played).pieces() == start.pieces() {
                played.advance_to(Millis(played.time().0 + 10), |_, _| {});
            }
            send(&mut played, Input::Release(Button::SoftDrop), 0);
        }
        while waiting(&played) && game(&played).piece().is_none() {
            played.advance_to(Millis(played.time().0 + 10), |_, _| {});
        }
        played.advance_to(Millis(played.time().0 + 1), |_, _| {});
    }
    replay.close(&played);
    replay
}

fn best_buttons(game: &MatchGame) -> Vec<Button> {
    let sides = [(Direction::Left, Button::Left), (Direction::Right, Button::Right)];
    let plans = (0..4).flat_map(|turns| {
        sides.into_iter().flat_map(move |side| (0..10).map(move |shifts| (turns, side, shifts)))
    });
    let scored = plans.filter_map(|(turns, (direction, button), shifts)| {
        let mut tried = game.game().clone();
        let works = (0..turns).all(|_| tried.rotate(Turn::Clockwise))
            && (0..shifts).all(|_| tried.shift(direction));
        let row = works.then(|| tried.hard_drop().lock().map(|lock| lock.piece().y()))??;
        let buttons =
            [vec![Button::RotateCw; turns], vec![button; shifts], vec![Button::HardDrop]].concat();
        Some((untidiness(tried.board()) + 2 * u32::from(row), buttons))
    });
    scored.min_by_key(|(cost, _)| *cost).map(|(_, buttons)| buttons).unwrap_or_default()
}

/// Covered holes, and edges between filled and empty cells along each row.
fn untidiness(board: &Board) -> u32 {
    let (mut cover, mut cost) = (0, 0);
    for y in (0..board.stack_height()).rev() {
        let walled = u32::from(board.row(y)) << 1 | 1 | u32::MAX << (board.width() + 1);
        cost += 12 * (cover & !board.row(y)).count_ones()
            + 2 * ((walled ^ walled >> 1) << 1).count_ones();
        cover |= board.row(y);
    }
    cost
}
