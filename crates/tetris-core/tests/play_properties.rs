//! What must hold at every moment of any game, tried on random rules and random streams of input.

mod support;

use proptest::prelude::*;
use support::cases::{Action, any_case};
use support::{Drive, dealt, seeded};
use tetris_core::{
    Board, Button, Contest, DropOutcome, Duel, Event, Game, Input, Millis, Mode, Player, Preset,
    Setup, TimedGame,
};

proptest! {
    #![proptest_config(seeded(200))]

    /// Also the test that any rules which are accepted play without a panic or a hang.
    #[test]
    fn the_piece_never_overlaps_the_stack(case in any_case()) {
        let mut game = case.start();
        for action in &case.actions {
            action.apply(&mut game);
            for (x, y) in game.piece().iter().flat_map(|piece| piece.cells()) {
                prop_assert!(x < game.board().width() && y < game.board().height());
                prop_assert!(!game.board().is_filled(x, y));
            }
        }
    }

    /// A second board is kept from the events alone, as lists of cells. If it always matches, no
    /// event was dropped and no cell was made or lost.
    #[test]
    fn locked_pieces_rest_on_something_and_cells_are_conserved_across_clears(mut case in any_case()) {
        (case.setup.mode, case.setup.goal) = (Mode::Endless, None);
        let mut game = case.start();
        let width = usize::from(game.board().width());
        let mut rows = vec![vec![false; width]; 40];
        for action in case.actions.iter().filter(|action| !matches!(action, Action::Do(Input::Garbage(_)))) {
            for event in action.apply(&mut game) {
                let Event::Dropped(outcome) = event else { continue };
                let Some(lock) = outcome.lock() else { continue };
                let cells = || lock.piece().cells().map(|(x, y)| (usize::from(x), usize::from(y)));
                prop_assert!(cells().all(|(x, y)| !rows[y][x]), "locked over the stack");
                prop_assert!(cells().any(|(x, y)| y == 0 || rows[y - 1][x]), "locked in mid-air");
                cells().for_each(|(x, y)| rows[y][x] = true);

                let full: Vec<u8> = (0..40).filter(|&y| !rows[usize::from(y)].contains(&false)).collect();
                prop_assert_eq!(lock.cleared_rows().collect::<Vec<_>>(), full);
                rows.retain(|row| row.contains(&false));
                prop_assert_eq!(rows.len() + usize::from(lock.lines()), 40);
                rows.resize(40, vec![false; width]);
            }
            prop_assert_eq!(&rows, &grid(game.board()));
        }
    }

    #[test]
    fn the_ghost_is_where_a_hard_drop_lands(case in any_case()) {
        let mut game = case.start();
        for action in &case.actions {
            action.apply(&mut game);
            let dropped = game.game().clone().hard_drop().lock().map(|lock| lock.piece());
            prop_assert_eq!(game.ghost(), dropped);

            let mut stepped = game.game().clone();
            while stepped.piece().is_some() && !stepped.is_grounded() {
                stepped.step_down();
            }
            prop_assert_eq!(game.ghost(), stepped.piece());
        }
    }

    #[test]
    fn every_bag_has_all_seven(seed: u64) {
        for bag in dealt(Preset::Modern.rules(), seed, 70).chunks(7) {
            let mut kinds: Vec<_> = bag.iter().map(|piece| piece.kind().index()).collect();
            kinds.sort_unstable();
            prop_assert_eq!(kinds, [0, 1, 2, 3, 4, 5, 6]);
        }
    }

    #[test]
    fn splitting_an_advance_changes_nothing(case in any_case(), frame in 1..400u32) {
        let (mut whole, mut split) = (case.start(), case.start());
        for action in &case.actions {
            let events = match *action {
                Action::Wait(millis) => {
                    let frames = std::iter::repeat_n(frame, (millis / frame) as usize).chain([millis % frame]);
                    frames.flat_map(|millis| split.wait(millis)).collect()
                }
                _ => action.apply(&mut split),
            };
            prop_assert_eq!(action.apply(&mut whole), events);
            prop_assert_eq!(&whole, &split);
        }
    }

    #[test]
    fn nothing_happens_before_the_next_deadline(case in any_case()) {
        let mut game = case.start();
        for action in &case.actions {
            action.apply(&mut game);
            prop_assert_eq!(game.next_deadline().is_none(), game.is_over());
            if let Some(Millis(deadline)) = game.next_deadline() {
                let mut asleep = game.clone();
                prop_assert_eq!(asleep.wait(deadline - 1), []);
                prop_assert_eq!(asleep.game(), game.game());
            }
        }
    }

    #[test]
    fn the_end_of_a_game_is_reported_once(case in any_case()) {
        let mut game = case.start();
        let events = case.actions.iter().flat_map(|action| action.apply(&mut game));
        let endings = events.filter(|event| matches!(event, Event::Dropped(DropOutcome::GameOver(_)))).count();
        prop_assert_eq!(endings, usize::from(game.is_over()));
    }

    #[test]
    fn a_game_without_timers_plays_as_an_untimed_one(case in any_case()) {
        let (mut untimed, mut shown) = (case.game(), TimedGame::without_timers(case.game()));
        for action in &case.actions {
            let mut events = Vec::new();
            if let Some(input) = action.input(&untimed) {
                untimed.apply(input, |event| events.push(event));
            }
            prop_assert_eq!(action.apply(&mut shown), events);
            prop_assert_eq!(shown.game(), &untimed);
        }
        prop_assert_eq!(shown.wait(200_000), []);
    }

    #[test]
    fn colours_never_change_a_game(case in any_case()) {
        let mut plain = case.start();
        let mut coloured = TimedGame::new(case.game().with_colours());
        for action in &case.actions {
            action.apply(&mut plain);
            action.apply(&mut coloured);
            prop_assert_eq!(plain.state_hash(), coloured.state_hash());
        }
    }

    /// The player sees each move's result, and always takes one that keeps the piece high.
    #[test]
    fn no_sequence_of_inputs_stalls_a_modern_piece(
        seed: u64,
        noise in prop::collection::vec(any::<(u16, u16)>().prop_map(|(a, b)| a & b & !1), 0..18),
    ) {
        let mut board = Board::new(10, 40)?;
        (0..).zip(noise).for_each(|(y, cells)| board.set_row(y, cells));
        let setup = Setup::new(Mode::Endless, seed).with_board(board);
        let mut game = TimedGame::new(Game::with_setup(Preset::Modern, &setup)?);
        let buttons = [Button::Left, Button::Right, Button::RotateCw, Button::RotateCcw, Button::Rotate180];
        while game.pieces() == 0 {
            // 20 rows, each with a second to fall and 16 lock delays.
            prop_assert!(game.time() < Millis(20 * (1000 + 16 * 500)));
            let tries = buttons.iter().flat_map(|&a| buttons.map(|b| [a, b])).map(|pair| {
                let mut tried = game.clone();
                pair.into_iter().for_each(|button| drop(tried.tap(button)));
                tried
            });
            game = tries.max_by_key(|tried| (tried.pieces() == 0, tried.piece().map(|piece| piece.y()))).unwrap();
            game.wait(450);
        }
    }

    #[test]
    fn splitting_an_advance_changes_nothing_in_a_duel(case in any_case(), sides: u64, race: bool) {
        let contest = if race { Contest::Race } else { Contest::Battle };
        let mut whole = Duel::new(contest, [case.game(), case.game()], case.setup.seed);
        let mut split = whole.clone();
        for (index, action) in case.actions.iter().enumerate() {
            match *action {
                Action::Wait(millis) => {
                    whole.advance(Millis(millis), |_, _| {});
                    split.advance(Millis(millis / 3), |_, _| {});
                    split.advance(Millis(millis - millis / 3), |_, _| {});
                }
                _ => {
                    let player = Player::BOTH[(sides >> (index % 64)) as usize & 1];
                    let Some(input) = action.input(whole.game(player)) else { continue };
                    whole.apply(player, input, |_, _| {});
                    split.apply(player, input, |_, _| {});
                }
            }
            prop_assert_eq!(&whole, &split);
        }
    }
}

fn grid(board: &Board) -> Vec<Vec<bool>> {
    (0..40).map(|y| (0..board.width()).map(|x| board.is_filled(x, y)).collect()).collect()
}
