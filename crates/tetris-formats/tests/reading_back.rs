//! Whatever game a program can put together prints as a replay that reads back as the same game.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use tetris_core::record::Recorder;
use tetris_core::rules::{
    Gravity, KickList, KickTable, LevelUp, List, Locking, Orientations, PieceSpec, RuleSpec,
    SoftDropSpeed, StartColumn,
};
use tetris_core::{
    Board, Button, Colour, Contest, Garbage, Input, Millis, Mode, Player, Preset, Rotation, Rules,
    Setup, Shape, Span, Turn,
};
use tetris_formats::replay::{Entry, Header, Replay};

/// Sets one part of the rules from two numbers, to any value that its type can hold.
type Change = fn(&mut RuleSpec, u8, u32);

const CHANGES: &[Change] = &[
    |spec, byte, _| spec.width = byte % 17,
    |spec, byte, _| spec.height = byte % 41,
    |spec, byte, _| spec.hidden_rows = byte,
    |spec, byte, _| spec.start.lift = byte,
    |spec, byte, _| spec.start.column = StartColumn::At(byte % 16),
    |spec, byte, _| (spec.previews, spec.random_colours) = (byte % 7, byte % 8),
    |spec, _, bits| spec.handling.repeat_rate = Span::from_bits(bits),
    |spec, byte, _| spec.handling.repeat_delay = Span::from_frames(u16::from(byte) * 15),
    |spec, byte, _| spec.handling.soft_drop_speed = SoftDropSpeed::Factor(byte),
    |spec, _, bits| spec.delays.entry = Span::from_bits(bits >> 8),
    |spec, resets, bits| spec.locking = Locking::Delay { delay: Span::from_bits(bits), resets },
    |spec, _, _| spec.locking = Locking::SecondStep,
    |spec, byte, _| spec.levels.up = LevelUp::Pieces(byte),
    |spec, byte, bits| {
        let times = vec![Span::from_bits(bits); usize::from(byte % 32) + 1];
        spec.gravity = Gravity::Table(List::new(&times).unwrap());
    },
    |spec, byte, bits| {
        let (start, floor) = (Span::from_bits(bits), Span::from_millis(byte.into()));
        spec.gravity = Gravity::Decay { start, floor, points: u16::from(byte) * 4 };
    },
    |spec, _, bits| spec.scoring.hard_drop = bits as _,
    |spec, byte, bits| {
        let steps = [(0, Span::from_bits(bits)), (u16::from(byte) + 2, Span::ZERO)];
        spec.gravity = Gravity::Steps(List::new(&steps).unwrap());
    },
    |spec, byte, bits| {
        let start = Span::from_bits(bits);
        spec.gravity = Gravity::Rising { start, after: byte.into(), growth: bits as u16 };
    },
    |spec, _, bits| spec.levels.up = LevelUp::Sections { last: bits as u16 },
    |spec, byte, _| spec.ghost_below = Some(byte.into()),
    |spec, _, bits| spec.handling.repeat_cut = Span::from_bits(bits),
    |spec, byte, _| {
        let switches = [
            &mut spec.lock_out,
            &mut spec.soft_drop_locks,
            &mut spec.middle_stops_kicks,
            &mut spec.start.lift_after_clear,
            &mut spec.scoring.half_turn_upgrades,
            &mut spec.handling.initial_turn,
            &mut spec.handling.initial_hold,
        ];
        switches.into_iter().zip(0..).for_each(|(on, bit)| *on ^= byte >> bit & 1 != 0);
    },
    |spec, byte, bits| {
        let Some(attack) = &mut spec.garbage else { return };
        attack.back_to_back_steps = List::new(&[1, 5][..usize::from(byte % 3)]).ok();
        attack.combo_floor_steps = List::new(&[2, 3][..usize::from(byte % 2)]).ok();
        (attack.combo_quarters, attack.perfect_clear_adds) = (byte, byte > 99);
        (attack.delay, attack.most_at_once) = (Span::from_bits(bits), byte.checked_sub(200));
    },
    |spec, _, _| spec.garbage = None,
    |spec, byte, _| spec.garbage.iter_mut().for_each(|attack| attack.perfect_clear = byte),
    |spec, byte, _| {
        let kicks = KickList::new(&vec![((byte % 15) as i8 - 7, 7); usize::from(byte % 8) + 1]);
        spec.kicks.set(Rotation::Left, Turn::Clockwise, kicks.unwrap());
    },
    |spec, byte, bits| {
        let shape = Shape::from_bits(bits as u16);
        let mut piece = PieceSpec::new('7', shape, Colour::new(byte % 9 + 1).unwrap());
        (piece.shape, piece.box_size, piece.kicks) = (shape, 4 + byte % 2, KickTable::Long);
        piece.orientations = [Orientations::One, Orientations::Two, Orientations::TwoClockwise]
            [usize::from(byte % 3)];
        spec.pieces = List::new(&[spec.pieces[0], piece]).unwrap();
    },
];

fn rules() -> impl Strategy<Value = Rules> {
    let changes = vec((select(CHANGES), any::<u8>(), any::<u32>()), 0..5);
    (select(Preset::ALL), changes).prop_filter_map("unplayable", |(preset, changes)| {
        let mut spec = *preset.rules().spec();
        changes.into_iter().for_each(|(change, byte, bits)| change(&mut spec, byte, bits));
        Rules::new(spec).ok()
    })
}

fn header() -> impl Strategy<Value = Header> {
    let setup = (select(Mode::ALL), any::<u64>(), prop::option::of(1..100u16));
    let start = (prop::option::of(vec(any::<u16>(), 0..4)), 0..3usize, any::<bool>());
    (rules(), setup, start, prop::option::of(select(Contest::ALL))).prop_map(
        |(rules, (mode, seed, level), (rows, queued, lower_case), contest)| {
            let mut header = Header::new(rules.clone(), Setup::new(mode, seed));
            (header.setup.level, header.contest) = (level, contest);
            header.setup.board = rows.map(|rows| {
                let mut board = Board::new(rules.spec().width, 4).unwrap();
                (0..).zip(rows).for_each(|(y, cells)| board.set_row(y, cells));
                board
            });
            let queue = rules.spec().pieces[0].name.to_string().repeat(queued);
            header.queue = if lower_case { queue.to_lowercase() } else { queue }.into();
            header
        },
    )
}

fn input() -> impl Strategy<Value = Input> {
    let kinds: [fn(Button) -> Input; 3] = [Input::Press, Input::Release, Input::Tap];
    prop_oneof![
        4 => (select(kinds.to_vec()), select(Button::ALL)).prop_map(|(kind, button)| kind(button)),
        1 => Just(Input::Step),
        1 => (prop_oneof![0..4u8, any::<u8>()], any::<u8>()).prop_map(|(rows, hole)| Input::Garbage(Garbage::new(rows, hole))),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_game_that_can_be_played_reads_back_as_the_same_game(
        header in header(),
        inputs in vec((0..5000u32, select(Player::BOTH.to_vec()), input()), 0..30),
    ) {
        let mut replay = Replay::new(header);
        inputs.into_iter().for_each(|(time, player, input)| replay.push(Entry::new(Millis(time), player, input)));
        prop_assume!(replay.play().is_ok());
        let played = replay.play()?;
        replay.close(&played);

        let text = replay.to_string();
        let read: Replay = text.parse()?;
        prop_assert_eq!(tetris_formats::rules::print(&read.header().rules), tetris_formats::rules::print(&replay.header().rules));
        prop_assert_eq!(read.play()?.to_json(), played.to_json());
        prop_assert_eq!(read.to_string().to_lowercase(), text.to_lowercase());
    }
}

#[test]
fn a_hole_beyond_the_wall_reads_back_from_a_recorder_that_knows_no_width() {
    struct Serial(Vec<u8>);
    impl Recorder for Serial {
        fn write_byte(&mut self, byte: u8) {
            self.0.push(byte);
        }
    }
    let mut serial = Serial(Vec::new());
    serial.record_header(Preset::Modern, Mode::Endless, 1);
    serial.record_input(Millis(0), Input::Garbage(Garbage::new(2, 10)));
    serial.record_input(Millis(0), Input::Tap(Button::HardDrop));
    let played = String::from_utf8(serial.0).unwrap().parse::<Replay>().unwrap().play().unwrap();
    assert!(played.games()[0].board().to_string().ends_with("#########.\n#########."));
}
