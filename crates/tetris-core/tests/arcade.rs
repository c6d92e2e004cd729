//! The `arcade` rules and the master mode. Their turns are in `rotation_properties.rs`.

mod support;

use support::{
    Drive, Timed, changed, dealt, game_under, looks, place, play, rows, start, timed_at_level,
};
use tetris_core::{
    Button, Choice, Ending, Game, Grade, Input, Mode, Preset, Setup, SetupError, Span, Spin,
    TimedGame,
};

const ARCADE: Preset = Preset::Arcade;

fn timed(level: u16, queue: &str, board: &str) -> Timed {
    timed_at_level(ARCADE, level, queue, board)
}

/// Waits a millisecond at a time, and returns how many it took.
fn until(game: &mut Timed, has_happened: impl Fn(&Timed) -> bool) -> u32 {
    (1..5000).find(|_| (game.wait(1), has_happened(game)).1).expect("it happens")
}

#[test]
fn the_field_has_one_hidden_row_one_preview_and_no_other_help_but_a_ghost_below_level_100() {
    let mut game = timed(99, "T", "");
    assert_eq!((game.board().height(), game.previews().len(), game.shows_ghost()), (21, 1, true));
    for button in [Button::Hold, Button::HardDrop, Button::Rotate180] {
        assert_eq!(game.tap(button), []);
    }
    assert!(!timed(100, "T", "").shows_ghost());
}

#[test]
fn gravity_follows_the_table_in_256ths_of_a_row_a_frame() {
    let table = "0:4 30:6 35:8 40:10 50:12 60:16 70:32 80:48 90:64 100:80 120:96 140:112 160:128 \
                 170:144 200:4 220:32 230:64 233:96 236:128 239:160 243:192 247:224 251:256 300:512 \
                 330:768 360:1024 400:1280 420:1024 450:768";
    let steps = table.split(' ').filter_map(|step| step.split_once(':'));
    let steps = Vec::from_iter(
        steps.map(|(level, speed)| (level.parse().unwrap(), speed.parse().unwrap())),
    );
    for level in 0..500u16 {
        let (_, speed): &(u16, u32) = steps.iter().rfind(|(from, _)| *from <= level).unwrap();
        assert_eq!(
            timed(level, "", "").gravity(),
            Span::from_micros(256_000_000 / 60 / speed),
            "{level}"
        );
    }
    assert_eq!(place(&timed(500, "T", "")), (3, 0));
}

#[test]
fn the_next_piece_comes_30_frames_after_a_lock_or_71_after_a_clear() {
    for (board, wait) in [("", 500), ("###....###", 1184)] {
        let mut game = timed(500, "II", board);
        game.tap(Button::SoftDrop);
        assert_eq!(until(&mut game, |game| game.piece().is_some()), wait);
    }
}

#[test]
fn the_repeat_takes_16_frames_charges_between_pieces_and_moves_a_cell_a_frame() {
    let mut game = timed(0, "OO", "");
    game.down(Button::Left);
    assert_eq!(until(&mut game, |game| place(game).0 == 2), 267);
    assert_eq!(until(&mut game, |game| place(game).0 == 0), 300 - 267);

    let mut game = timed(500, "OO", "");
    game.tap(Button::SoftDrop);
    game.down(Button::Right);
    game.wait(500 + 50);
    assert_eq!(place(&game), (8, 0));
}

#[test]
fn only_falling_restarts_the_lock_delay_of_30_frames() {
    for (moves, locks_after) in [(1, 100), (2, 500)] {
        let mut game = timed(500, "O", "....##....");
        game.wait(400);
        (0..moves).for_each(|_| drop(game.tap(Button::Left)));
        assert_eq!(until(&mut game, |game| game.pieces() == 1), locks_after);
    }
}

#[test]
fn soft_drop_is_a_row_a_frame_locks_on_the_ground_and_earns_its_frames() {
    let mut game = timed(0, "I", "#........./###....###");
    game.down(Button::SoftDrop);
    // The first of the 19 rows is at once.
    assert_eq!(until(&mut game, |game| game.pieces() == 1), 300);
    assert_eq!(game.score(), 1 + 19);
}

#[test]
fn frames_of_soft_drop_count_only_while_it_is_held() {
    let mut game = timed(0, "I", "#........./###....###");
    game.down(Button::SoftDrop);
    game.wait(100);
    game.up(Button::SoftDrop);
    game.wait(20_000);
    assert_eq!(game.score(), 1 + 7);
}

#[test]
fn an_untimed_soft_drop_is_a_frame_and_its_first_blocked_step_locks() {
    let mut game = game_under(ARCADE, "I", "#........./###....###");
    assert_eq!((1..).find(|_| game.soft_drop().lock().is_some()), Some(20));
    assert_eq!(game.score(), 1 + 20);
}

#[test]
fn a_soft_drop_that_locks_stops_there_if_no_wait_follows() {
    let rules = changed(ARCADE, |spec| spec.delays.entry = Span::ZERO);
    let mut game = TimedGame::new(start(&rules, Setup::new(Mode::Zen, 0).with_level(500), "", ""));
    game.down(Button::SoftDrop);
    assert_eq!(game.pieces(), 1);
}

#[test]
fn a_clear_earns_by_level_lines_and_combo_and_four_times_that_if_it_empties_the_field() {
    let setup = Setup::new(Mode::Endless, 0).with_level(10);
    let mut game = start(ARCADE.rules(), setup, "IIOIO", &rows("#####.####", 12));
    let points = ["x!", "x!", "<<<<!", "x!"].map(|moves| play(&mut game, moves).unwrap().points());
    // The levels before are 10, 15, 20 and 21. The combo is 7, 13, and after the O 7 again.
    assert_eq!(points, [4 * 4 * 7, 5 * 4 * 13, 0, 7 * 4 * 7]);

    let mut game = game_under(ARCADE, "O", &rows("####..####", 2));
    assert_eq!(play(&mut game, "!").unwrap().points(), 2 * 3 * 4);
}

#[test]
fn a_piece_adds_a_level_as_it_starts_but_only_a_line_passes_a_stop() {
    for (level, after) in
        [(0, 1), (98, 99), (99, 99), (100, 101), (899, 899), (997, 998), (998, 998)]
    {
        let mut game = timed(level, "", "");
        game.down(Button::SoftDrop);
        while game.pieces() == 0 {
            game.wait(1);
        }
        game.up(Button::SoftDrop);
        assert_eq!(game.level(), level);
        game.wait(500);
        assert_eq!(game.level(), after);
    }
    for (level, after, is_new_section) in [(99, 102, true), (50, 53, false), (998, 999, false)] {
        let setup = Setup::new(Mode::Endless, 0).with_level(level);
        let mut game = start(ARCADE.rules(), setup, "O", &rows("####..####", 2));
        let lock = play(&mut game, "!").unwrap();
        assert_eq!((game.level(), lock.is_level_up()), (after, is_new_section));
    }
}

#[test]
fn a_game_can_start_at_any_level_but_the_last() {
    assert_eq!(
        (ARCADE.rules().start_levels(), Preset::Modern.rules().start_levels()),
        (0..=998, 1..=99)
    );
    let error = Game::with_setup(ARCADE, &Setup::new(Mode::Master, 0).with_level(999));
    assert_eq!(error, Err(SetupError::SectionLevel { first: 0, last: 998 }));
}

#[test]
fn a_turn_button_that_is_down_turns_the_next_piece_once_before_it_falls() {
    let mut game = timed(500, "OT", "");
    game.tap(Button::SoftDrop);
    game.down(Button::RotateCw);
    game.wait(600);
    assert_eq!((looks(&game), place(&game)), (".#/##/.#".into(), (3, 2)));
}

#[test]
fn that_turn_takes_no_kick_but_can_save_a_piece_that_could_not_start() {
    let after_an_o = |board: String, button| {
        let mut game = timed(0, "OT", &board);
        game.input(Input::Place(Choice::new(game.piece().unwrap().at(8, 0), Spin::None, false)));
        game.down(button);
        game.wait(500);
        game.piece().map(|_| looks(&game))
    };
    let column_3 = rows("...#......", 20);
    assert_eq!(after_an_o(column_3.clone(), Button::RotateCcw), Some("#./##/#.".into()));
    assert_eq!(after_an_o(column_3, Button::RotateCw), None);
}

#[test]
fn the_first_piece_is_never_s_z_or_o_and_repeats_are_rare() {
    let names = |seed| {
        let pieces = dealt(ARCADE.rules(), seed, 50).into_iter();
        Vec::from_iter(pieces.filter_map(|piece| ARCADE.rules().name_of(piece.kind())))
    };
    let games = Vec::from_iter((0..400).map(names));
    let firsts = std::collections::BTreeSet::from_iter(games.iter().map(|game| game[0]));
    assert_eq!(String::from_iter(firsts), "IJLT");
    // Four draws all fall among four pieces of seven 10.7% of the time, and a little less often
    // where the four hold a repeat. Three draws would give over 15%, and five under 6%.
    let repeats =
        games.iter().flat_map(|game| game.windows(5)).filter(|five| five[..4].contains(&five[4]));
    assert!((80..107).contains(&(repeats.count() * 1000 / (400 * 46))));
    // The history starts with Zs, so a second piece is Z only if four draws fail.
    assert!(games.iter().filter(|game| game[1] == 'Z').count() < 6);
    assert_eq!(String::from_iter(&games[1][..14]), "ISLJOTSILZOTSJ");
}

#[test]
fn master_ends_at_level_999_with_a_grade_by_points() {
    let setup = Setup::new(Mode::Master, 0).with_level(998);
    let mut game = TimedGame::new(start(ARCADE.rules(), setup, "O", &rows("####..####", 2)));
    assert_eq!(game.grade().map(|grade| grade.to_string()), Some("9".into()));
    game.tap(Button::SoftDrop);
    assert_eq!((game.ending(), game.score()), (Some(Ending::GoalReached), (250 + 1) * 2 * 3 * 4));
    assert_eq!(game.grade().map(|grade| grade.to_string()), Some("3".into()));
    assert_eq!(timed(0, "", "").grade(), None);
}

#[test]
fn the_grades_are_earned_at_these_points() {
    let names = Vec::from_iter(Grade::all().map(|grade| grade.to_string()));
    assert_eq!(names.join(" "), "9 8 7 6 5 4 3 2 1 S1 S2 S3 S4 S5 S6 S7 S8 S9 GM");
    let hundreds =
        Vec::from_iter(Grade::all().map_while(Grade::next_points).map(|points| points / 100));
    assert_eq!(
        hundreds,
        [4, 8, 14, 20, 35, 55, 80, 120, 160, 220, 300, 400, 520, 660, 820, 1000, 1200]
    );
}

#[test]
fn a_fast_game_of_perfect_clears_earns_gm_and_a_slow_one_s9() {
    // Each I clears the field, and with the next piece makes two levels.
    for (entry_delay, grade) in [(500, "GM"), (1100, "S9")] {
        let rules = changed(ARCADE, |spec| {
            (spec.width, spec.delays.entry) = (4, Span::from_millis(entry_delay))
        });
        let mut game =
            TimedGame::new(start(&rules, Setup::new(Mode::Master, 0), &"I".repeat(999), ""));
        game.down(Button::SoftDrop);
        game.wait(1_000_000);
        assert_eq!((game.level(), game.grade().unwrap().to_string()), (999, grade.into()));
    }
}
