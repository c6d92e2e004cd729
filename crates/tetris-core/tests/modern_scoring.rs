//! The modern rules for spins, points and garbage.

mod support;

use support::*;
use tetris_core::{Colour, Direction, Garbage, Lock, Mode, Preset, Setup, Spin, Turn};

/// Keeps a clear from emptying the board.
const FLOOR: &str = ".#########";
const WELL: &str = "#####.####";
const COVERED_SLOT: &str = "
    ####......
    ###...####
    ####.#####";

fn last_lock(queue: &str, board: &str, moves: &str) -> Lock {
    play(&mut game_with(queue, board), moves).unwrap()
}

/// The spin, the lines, the points and the garbage.
fn earned(queue: &str, board: &str, moves: &str) -> (Spin, u8, u32, u8) {
    let lock = last_lock(queue, board, moves);
    (lock.spin(), lock.lines(), lock.points(), lock.attack())
}

#[test]
fn plain_clears_earn_their_points_and_garbage() {
    for (lines, points, garbage) in [(0, 0, 0), (1, 100, 0), (2, 300, 1), (3, 500, 2), (4, 800, 4)]
    {
        let board = rows(WELL, lines.into()) + FLOOR;
        assert_eq!(earned("I", &board, "x!"), (Spin::None, lines, points, garbage));
    }
}

#[test]
fn a_t_turned_into_a_covered_slot_is_a_spin() {
    assert_eq!(earned("T", COVERED_SLOT, "xvx!"), (Spin::Full, 2, 1200, 4));
    assert_eq!(earned("T", "####....../.##...####/####.#####", "xvx!"), (Spin::Full, 1, 800, 2));
    assert_eq!(earned("T", "####....../.##...####/.###.#####", "xvx!"), (Spin::Full, 0, 400, 0));
}

#[test]
fn a_t_kicked_into_a_shaft_clears_three() {
    let board = "
        ##........
        #.........
        #.########
        #..#######
        #.########";
    assert_eq!(earned("T", board, "v<<x!"), (Spin::Full, 3, 1600, 6));
}

#[test]
fn a_spin_with_an_open_corner_ahead_is_a_mini() {
    assert_eq!(earned("T", ".########.", "<<<vx!"), (Spin::Mini, 0, 100, 0));
    assert_eq!(earned("T", ".#########", "<<<vx!"), (Spin::Mini, 1, 200, 0));
}

#[test]
fn a_mini_can_clear_two() {
    let board = "
        #####.....
        ###.......
        ####......
        ####..####
        ####.#####";
    assert_eq!(earned("T", board, "a>>>v<<<z!"), (Spin::Mini, 2, 400, 1));
}

#[test]
fn the_fifth_kick_makes_a_full_spin_of_a_mini() {
    let board = "
        ##........
        #.........
        #.########
        #..#######
        #..#######";
    assert_eq!(earned("T", board, "v<<x!"), (Spin::Full, 2, 1200, 4));
}

#[test]
fn a_spin_needs_the_turn_to_be_the_last_movement() {
    assert_eq!(last_lock("T", COVERED_SLOT, "x!").spin(), Spin::None);

    // A blocked shift or step is no movement.
    let mut game = game_with("T", COVERED_SLOT);
    play(&mut game, "xv");
    game.rotate(Turn::Clockwise);
    assert!(!game.shift(Direction::Left));
    game.step_down();
    assert_eq!(game.step_down().lock().unwrap().spin(), Spin::Full);
}

#[test]
fn a_spin_needs_three_corners() {
    assert_eq!(earned("T", "###...####/####.#####/.#########", "xvx!"), (Spin::None, 2, 300, 1));
}

#[test]
fn emptying_the_board_adds_points_and_sends_ten_rows_in_all() {
    for (queue, board, moves, points) in [
        ("I", "###....###", "!", 100 + 800),
        ("O", "####..####/####..####", "!", 300 + 1200),
        ("J", "####..####/####.#####/####.#####", "x!", 500 + 1800),
        ("I", &rows(WELL, 4), "x!", 800 + 2000),
    ] {
        let lock = last_lock(queue, board, moves);
        assert_eq!((lock.is_perfect_clear(), lock.points(), lock.attack()), (true, points, 10));
    }
    let lock = last_lock("II", &rows(WELL, 8), "x! x!");
    assert_eq!((lock.points(), lock.attack()), (1200 + 3200 + 50, 10));
}

#[test]
fn back_to_back_earns_half_as_much_again_and_a_row_across_locks_that_clear_nothing() {
    let lock = last_lock("IOI", &(rows(WELL, 8) + FLOOR), "x! <<<! x!");
    assert_eq!((lock.is_back_to_back(), lock.points(), lock.attack()), (true, 1200, 5));

    let board = format!("{COVERED_SLOT}/{}{FLOOR}", rows("#########.", 4));
    let lock = last_lock("TOI", &board, "xvx! ! x>>>>!");
    assert_eq!((lock.is_back_to_back(), lock.points()), (true, 1200));
}

#[test]
fn a_plain_clear_breaks_back_to_back() {
    let board = rows("###....###", 1) + &rows(WELL, 8) + FLOOR;
    let lock = last_lock("III", &board, "x! ! x!");
    assert_eq!((lock.lines(), lock.is_back_to_back()), (4, false));
}

#[test]
fn the_nth_clear_in_a_row_adds_50n_points_and_rows_from_the_table() {
    let rules = changed(Preset::Modern, |spec| spec.levels.up = tetris_core::rules::LevelUp::Never);
    let board = rows("###....###", 14) + FLOOR;
    let mut game = start(&rules, Setup::new(Mode::Endless, 0), &"I".repeat(14), &board);
    for (n, garbage) in (0..).zip([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]) {
        let lock = play(&mut game, "!").unwrap();
        assert_eq!(
            (lock.combo(), lock.points(), lock.attack()),
            (n, 100 + 50 * u32::from(n), garbage)
        );
    }
}

#[test]
fn a_lock_without_a_clear_ends_the_combo() {
    let lock = last_lock("IOI", &(rows("###....###", 2) + FLOOR), "! <<<<! !");
    assert_eq!((lock.lines(), lock.combo()), (1, 0));
}

#[test]
fn levels_rise_every_ten_lines_and_points_use_the_level_before_the_clear() {
    let setup = Setup::new(Mode::Endless, 0).with_level(3);
    let mut game = start(Preset::Modern.rules(), setup, "III", &(rows(WELL, 12) + FLOOR));
    play(&mut game, "x! x!");
    assert_eq!(game.level(), 3);
    let lock = play(&mut game, "x!").unwrap();
    assert_eq!((lock.is_level_up(), game.level(), lock.points()), (true, 4, 3 * (1200 + 100)));
}

#[test]
fn soft_drop_adds_one_a_row_and_hard_drop_two_unmultiplied() {
    let mut game =
        start(Preset::Modern.rules(), Setup::new(Mode::Endless, 0).with_level(7), "O", "");
    game.step_down();
    game.soft_drop();
    game.soft_drop();
    game.hard_drop();
    assert_eq!(game.score(), 2 + 2 * 16);
}

#[test]
fn garbage_sent_first_cancels_garbage_waiting() {
    for (waiting, sent, left) in [(1, 3, 0), (4, 0, 0), (6, 0, 2)] {
        let mut game = game_with("I", &(rows(WELL, 4) + FLOOR));
        game.receive_garbage(Garbage::new(waiting, 0));
        let lock = play(&mut game, "x!").unwrap();
        assert_eq!((lock.sent(), lock.risen(), game.garbage_waiting()), (sent, 0, left));
    }
}

#[test]
fn what_waits_rises_when_a_piece_locks_without_a_clear_each_attack_with_one_hole() {
    let mut game = game_with("I", "").with_colours();
    game.receive_garbage(Garbage::new(2, 1));
    game.receive_garbage(Garbage::new(1, 8));
    assert_eq!(game.hard_drop().lock().unwrap().risen(), 3);
    assert_eq!(game.board().to_string(), "...####...\n#.########\n#.########\n########.#");
    let colours = [(3, 3), (3, 2), (1, 2)].map(|(x, y)| game.colour_at(x, y));
    assert_eq!(colours, [Colour::new(1), Some(Colour::GARBAGE), None]);
}

#[test]
fn no_garbage_is_lost_however_many_attacks_wait() {
    let mut game = game_with("I", "");
    (0..12).for_each(|hole| game.receive_garbage(Garbage::new(1, hole)));
    assert_eq!(play(&mut game, "!").unwrap().risen(), 12);
}

#[test]
fn colours_fall_with_their_cells() {
    let mut game = game_with("T", "###...####").with_colours();
    game.hard_drop();
    assert_eq!(
        (game.board().to_string().as_str(), game.colour_at(4, 0)),
        ("....#.....", Colour::new(3))
    );
}
