//! A quick, middling player, who puts each piece where the stack stays lowest and most whole.

use tetris_core::{Board, Button, Input};
use tetris_formats::replay::MatchGame;

/// The buttons for the piece in play, the last first.
pub fn plan(game: &MatchGame) -> Vec<Button> {
    let mut best = (u32::MAX, vec![Button::HardDrop]);
    for turns in [&[][..], &[Button::RotateCw], &[Button::RotateCcw], &[Button::RotateCw; 2]] {
        for way in [Button::Left, Button::Right] {
            let (mut tried, mut buttons) = (game.game().clone(), turns.to_vec());
            turns.iter().for_each(|&turn| tried.apply(Input::Tap(turn), |_| {}));
            loop {
                let (mut dropped, before) = (tried.clone(), tried.piece());
                dropped.hard_drop();
                if cost(dropped.board()) < best.0 {
                    let backwards =
                        [Button::HardDrop].into_iter().chain(buttons.iter().rev().copied());
                    best = (cost(dropped.board()), backwards.collect());
                }
                tried.apply(Input::Tap(way), |_| {});
                buttons.push(way);
                if tried.piece() == before {
                    break;
                }
            }
        }
    }
    best.1
}

/// Each cell costs its height, and each covered gap much more.
fn cost(board: &Board) -> u32 {
    let (mut above, mut cost) = (0, 0);
    for y in (0..board.stack_height()).rev() {
        let row = board.row(y);
        cost += row.count_ones() * u32::from(y) + (above & !row).count_ones() * 14;
        above |= row;
    }
    cost
}
