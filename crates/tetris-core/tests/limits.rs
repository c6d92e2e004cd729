//! Rules and set-ups are accepted right up to each limit, and refused one step past it.

use tetris_core::rules::{
    Gravity, KickList, LevelUp, List, Locking, Multiplier, PieceSet, QueueError, RuleSpec,
    RulesError, Scoring, SoftDropSpeed, StartColumn, StartRow,
};
use tetris_core::{
    Board, Button, Game, Garbage, Millis, Mode, Preset, Queued, Rotation, Rules, Setup, SetupError,
    Shape, Span, TimedGame, Turn,
};

fn changed(change: impl FnOnce(&mut RuleSpec)) -> Result<Rules, RulesError> {
    let mut spec = *Preset::Modern.rules().spec();
    change(&mut spec);
    Rules::new(spec)
}

#[track_caller]
fn limit<T>(set: impl Fn(&mut RuleSpec, T), last: T, past: T, error: RulesError) {
    assert_eq!(changed(|spec| set(spec, last)).err(), None);
    assert_eq!(changed(|spec| set(spec, past)).err(), Some(error));
}

fn only(picture: &str) -> PieceSet {
    PieceSet::from_shapes(&[picture.parse().unwrap()]).unwrap()
}

#[test]
fn each_number_in_the_rules_has_its_range() {
    limit(|spec, n| spec.width = n, 4, 3, RulesError::Width);
    limit(|spec, n| spec.width = n, 16, 17, RulesError::Width);
    limit(|spec, n| spec.height = n, 4, 3, RulesError::Height);
    limit(|spec, n| spec.height = n, 40, 41, RulesError::Height);
    limit(|spec, n| spec.previews = n, 6, 7, RulesError::Previews);
    limit(|spec, n| spec.random_colours = n, 7, 8, RulesError::RandomColours);
    limit(|spec, x| spec.start.column = StartColumn::At(x), 9, 10, RulesError::StartColumn);
    limit(|spec, n| spec.levels.first = n, 1, 2, RulesError::FirstLevel);
    limit(|spec, n| spec.levels.up = LevelUp::Lines(n), 1, 0, RulesError::LevelUp);
    limit(|spec, n| spec.levels.up = LevelUp::Pieces(n), 1, 0, RulesError::LevelUp);
    let factor = |spec: &mut RuleSpec, n| spec.handling.soft_drop_speed = SoftDropSpeed::Factor(n);
    limit(factor, 1, 0, RulesError::SoftDrop);
    let delay = |spec: &mut RuleSpec, micros| {
        spec.locking = Locking::Delay { delay: Span::from_micros(micros), resets: 0 };
    };
    limit(delay, 1000, 999, RulesError::LockDelay);
}

#[test]
fn a_kick_in_either_table_goes_at_most_seven_cells() {
    let list = |kick| KickList::new(&[(0, 0), kick]).unwrap();
    let normal = |spec: &mut RuleSpec, kick| spec.kicks.set(Rotation::Left, Turn::Half, list(kick));
    let long =
        |spec: &mut RuleSpec, kick| spec.long_kicks.set(Rotation::Up, Turn::Half, list(kick));
    limit(normal, (7, -7), (8, 0), RulesError::Kick);
    limit(normal, (-7, 7), (-8, 0), RulesError::Kick);
    limit(long, (7, -7), (0, -8), RulesError::Kick);
}

#[test]
fn gravity_never_slows_down() {
    let start = Span::from_millis(500);
    let linear = |spec: &mut RuleSpec, floor| {
        spec.gravity = Gravity::Linear { start, step: Span::ZERO, floor: Span::from_millis(floor) };
    };
    limit(linear, 500, 501, RulesError::GravityFloor);
    let decay =
        |spec: &mut RuleSpec, points| spec.gravity = Gravity::Decay { start, floor: start, points };
    limit(decay, 1, 0, RulesError::GravityPoints);
    limit(decay, 1000, 1001, RulesError::GravityPoints);
}

#[test]
fn steps_and_sections_have_their_ranges() {
    let gravity = |spec: &mut RuleSpec, levels: [u16; 2]| {
        spec.gravity = Gravity::Steps(List::new(&levels.map(|level| (level, Span::MAX))).unwrap());
    };
    limit(gravity, [1, 2], [2, 3], RulesError::GravitySteps);
    limit(gravity, [1, 2], [1, 1], RulesError::GravitySteps);
    limit(|spec, last| spec.levels.up = LevelUp::Sections { last }, 2, 1, RulesError::LastLevel);
    fn attack(spec: &mut RuleSpec) -> &mut tetris_core::rules::Attack {
        spec.garbage.as_mut().unwrap()
    }
    let steps = |last| List::new(&[3, last]).ok();
    limit(
        |spec, last| attack(spec).back_to_back_steps = steps(last),
        1,
        0,
        RulesError::AttackSteps,
    );
    limit(|spec, last| attack(spec).combo_floor_steps = steps(last), 1, 0, RulesError::AttackSteps);
    limit(|spec, rows| attack(spec).most_at_once = Some(rows), 1, 0, RulesError::GarbageAtOnce);
}

#[test]
fn a_piece_has_a_name_of_its_own_and_lies_in_its_box() {
    let last = |spec: &mut RuleSpec, (name, box_size)| {
        let mut pieces = spec.pieces.to_vec();
        (pieces[6].name, pieces[6].box_size) = (name, box_size);
        spec.pieces = PieceSet::new(&pieces).unwrap();
    };
    limit(last, ('9', 3), ('l', 3), RulesError::PieceName('l'));
    limit(last, ('A', 3), ('T', 3), RulesError::PieceName('T'));
    limit(last, ('L', 3), ('L', 2), RulesError::PieceBox('L'));
    limit(last, ('L', 5), ('L', 6), RulesError::PieceBox('L'));
    limit(|spec, picture| spec.pieces = only(picture), "#", ".", RulesError::PieceBox('A'));
}

#[test]
fn a_piece_must_be_able_to_start() {
    let error = RulesError::CannotStart('A');
    let (flat, upright) = (only("#####"), only("#/#/#/#/#"));
    limit(|spec, width| (spec.pieces, spec.width) = (flat, width), 5, 4, error);
    limit(|spec, n| (spec.pieces, spec.height, spec.hidden_rows) = (upright, 4, n), 1, 0, error);
    let row =
        |spec: &mut RuleSpec, row| (spec.pieces, spec.height, spec.start.row) = (upright, 4, row);
    limit(row, StartRow::Above, StartRow::Inside, error);
    let turned = |spec: &mut RuleSpec, is_random| {
        (spec.pieces, spec.width, spec.start.random_rotation) = (upright, 4, is_random);
    };
    limit(turned, false, true, error);
}

#[test]
fn the_most_points_that_rules_may_give_are_given_in_full() {
    // Every piece clears a line, and leaves the board empty.
    let rules = changed(|spec| {
        spec.width = 4;
        spec.pieces = PieceSet::from_shapes(&[Shape::from(0xF000)]).unwrap();
        spec.scoring.clears.plain[1] = u16::MAX - 800 - 255 * 50;
        spec.scoring.multiplier = Multiplier::None;
    });
    let mut game = Game::new(rules.unwrap(), 0);
    let points = (0..300).filter_map(|_| Some(game.hard_drop().lock()?.points()));
    assert_eq!(points.max(), Some(u16::MAX.into()));
}

#[test]
fn rules_that_could_give_one_point_more_are_refused() {
    type Setter = fn(&mut Scoring, u16);
    // The most that each may be beside modern's other points, and a combo of 255 at 50 each.
    let limits: [(Setter, u16); 7] = [
        (|scoring, points| scoring.clears.plain[1] = points, 52_785 - 800),
        (|scoring, points| scoring.clears.plain[4] = points, (52_785 - 3200) / 3 * 2 + 1),
        (|scoring, points| scoring.clears.mini[1] = points, (52_785 - 800) / 3 * 2 + 1),
        (|scoring, points| scoring.clears.spin[1] = points, (52_785 - 800) / 3 * 2 + 1),
        (|scoring, points| scoring.perfect_clear[3] = points, 52_785 - 1600 * 3 / 2),
        (|scoring, points| scoring.perfect_clear_back_to_back = points, 52_785 - 1200 * 3 / 2),
        (|s, points| (s.back_to_back, s.clears.plain[4]) = (false, points), 52_785 - 2000),
    ];
    for (set, most) in limits {
        limit(|spec, points| set(&mut spec.scoring, points), most, most + 1, RulesError::Points);
    }
    limit(|spec, points| spec.scoring.combo = points, 237, 238, RulesError::Points);
    let spins = |spec: &mut RuleSpec, are_on| {
        (spec.scoring.t_spins, spec.scoring.clears.spin) = (are_on, [u16::MAX; 4]);
    };
    limit(spins, false, true, RulesError::Points);
}

#[test]
fn a_board_leaves_room_for_what_is_to_be_dug() {
    let refusal = |height, mode, rows| {
        let rules = changed(|spec| (spec.height, spec.hidden_rows) = (height, 0)).unwrap();
        let mut board = Board::new(10, 40).unwrap();
        (0..rows).for_each(|y| board.set_row(y, 1));
        Game::with_setup(rules, &Setup::new(mode, 0).with_board(board)).err()
    };
    assert_eq!(refusal(4, Mode::Zen, 4), None);
    assert_eq!(refusal(14, Mode::Dig, 4), None);
    assert_eq!(refusal(14, Mode::Dig, 5), Some(SetupError::BoardHeight { found: 5, room: 4 }));
    assert_eq!(refusal(13, Mode::Dig, 0), Some(SetupError::TooLowToDig));
}

#[test]
fn rules_with_every_list_at_its_longest_are_read_to_their_ends() {
    let rules = changed(|spec| {
        spec.width = 4;
        spec.pieces = PieceSet::from_shapes(&[Shape::from(0xF000); 32]).unwrap();
        spec.kicks.set(Rotation::Up, Turn::Half, KickList::new(&[(0, 0); 8]).unwrap());
        spec.gravity = Gravity::Table(List::new(&[Span::MAX; 32]).unwrap());
        let attack = spec.garbage.as_mut().unwrap();
        attack.combo = List::new(&Vec::from_iter(1..=16)).unwrap();
        // Each of these clears empties the board, which then counts for nothing special.
        attack.perfect_clear = 0;
    });
    let mut game = Game::new(rules.unwrap(), 0);
    let attacks = Vec::from_iter((0..18).map(|_| game.hard_drop().lock().unwrap().attack()));
    assert_eq!(attacks, Vec::from_iter((1..=16).chain([16, 16])));
}

#[test]
fn the_longest_queue_is_dealt_whole() {
    let queue = |length| Queued::new(Preset::Modern, "O".repeat(length));
    assert_eq!(queue(65_536).err(), Some(QueueError::TooLong));
    let mut game = Game::with_setup(queue(65_535).unwrap(), &Setup::new(Mode::Zen, 0)).unwrap();
    let mut deal = || game.hard_drop().lock().unwrap().piece().kind().index();
    assert!((0..65_535).all(|_| deal() == 1));
    assert_eq!((0..7).map(|_| 1 << deal()).sum::<u32>(), 0b111_1111);
}

#[test]
fn soft_drop_locks_at_its_own_pace_down_to_a_millisecond() {
    let locks_after = |micros| {
        let rules = changed(|spec| {
            spec.locking = Locking::Immediate;
            spec.handling.soft_drop_speed = SoftDropSpeed::Every(Span::from_micros(micros));
        });
        let mut game = Game::new(rules.unwrap(), 0);
        (0..18).for_each(|_| _ = game.step_down());
        let mut timed = TimedGame::new(game);
        timed.press(Button::SoftDrop, |_| {});
        timed.next_deadline().filter(|_| timed.is_grounded())
    };
    // Anything quicker could play a whole game in no time, and waits for gravity instead.
    assert_eq!([1000, 999].map(locks_after), [Some(Millis(1)), Some(Millis(1000))]);
}

#[test]
fn garbage_stays_within_the_walls_and_what_it_pushes_out_is_gone() {
    let mut board = Board::new(10, 40).unwrap();
    board.set_row(20, 1);
    let setup = Setup::new(Mode::Endless, 0).with_board(board);
    let mut game = Game::with_setup(changed(|spec| spec.hidden_rows = 1).unwrap(), &setup).unwrap();
    game.receive_garbage(Garbage::new(1, 10));
    game.hard_drop();
    assert!(game.is_over());
    assert_eq!([0, 20, 21].map(|y| game.board().row(y)), [0b01_1111_1111, 0, 0]);
}
