//! The small types that a game is made of, each by itself.

use std::time::Duration;

use tetris_core::record::Recorder;
use tetris_core::rules::{KickList, PieceSet, PieceSpec, QueueError};
use tetris_core::{
    Board, BoardError, Button, Chain, Colour, Contest, Game, Garbage, Input, Millis, Mode, Piece,
    Preset, Queued, Rotation, RuleSource, Rules, Setup, Shape, ShapeError, Span, Spin, Turn,
};

fn piece(name: char, rotation: Rotation) -> Piece {
    let rules = Preset::Modern.rules();
    Piece::new(rules, rules.kind_named(name).unwrap(), rotation).unwrap()
}

fn shape(picture: &str) -> Shape {
    picture.parse().unwrap()
}

#[test]
fn a_board_is_4_to_16_wide_and_1_to_40_high() {
    let size =
        |width, height| Board::new(width, height).map(|board| (board.width(), board.height()));
    assert_eq!([size(4, 1), size(16, 40)], [Ok((4, 1)), Ok((16, 40))]);
    assert_eq!([size(3, 1), size(17, 1)], [3, 17].map(|width| Err(BoardError::Width(width))));
    assert_eq!([size(4, 0), size(4, 41)], [0, 41].map(|height| Err(BoardError::Height(height))));
}

#[test]
fn nothing_is_kept_outside_a_board() {
    let mut board = Board::new(16, 3).unwrap();
    board.set_row(3, 1);
    assert_eq!(board.stack_height(), 0);
    board.set_row(2, u16::MAX);
    assert_eq!(
        (board.stack_height(), board.is_filled(15, 2), board.is_filled(16, 2)),
        (3, true, false)
    );
    board.set_row(2, 0);
    assert_eq!(board.stack_height(), 0);

    let mut narrow = Board::new(4, 3).unwrap();
    narrow.set_row(0, 0b11_0101);
    assert_eq!((narrow.row(0), narrow.row(200)), (0b0101, 0));
}

#[test]
fn a_board_prints_as_it_reads() {
    let board: Board = "  #... \n\n.x_0/#.##".parse().unwrap();
    assert_eq!(board.to_string(), "#...\n.#..\n#.##");
    assert_eq!(format!("{board:?}"), "Board 4x40 (\n#...\n.#..\n#.##\n)");
    assert_eq!("".parse::<Board>(), Err(BoardError::Height(0)));
    let ragged = BoardError::Ragged { row: 3, found: 5, expected: 4 };
    assert_eq!("..../..../.....".parse::<Board>(), Err(ragged));
}

#[test]
fn placing_a_piece_takes_out_only_the_rows_that_it_fills() {
    let mut board: Board = "#.../#.##/#.../#.##/####".parse().unwrap();
    let upright = piece('I', Rotation::Right);
    for (x, y) in [(0, 1), (1, 0), (4, 5), (1, 37)] {
        assert_eq!(board.place(&upright.at(x, y)), None);
    }
    assert!(board.fits(&upright.at(3, 36)));
    assert_eq!(board.place(&upright.at(1, 1)), Some(2));
    assert_eq!(board.to_string(), "##..\n##..\n####");
}

#[test]
fn a_piece_knows_its_cells() {
    let s = piece('S', Rotation::Right).at(3, 7);
    assert_eq!((s.kind().index(), s.rotation(), s.colour().number()), (3, Rotation::Right, 4));
    assert_eq!((s.x(), s.y(), s.width(), s.height()), (3, 7, 2, 3));
    assert_eq!(s.shape(), shape("#./##/.#"));
    assert_eq!(Vec::from_iter(s.cells()), [(4, 7), (3, 8), (4, 8), (3, 9)]);
    assert_eq!([6, 7, 8, 9, 10].map(|y| s.row(y)), [0, 0b10000, 0b11000, 0b1000, 0]);
    assert_eq!([15, 16].map(|x| s.at(x, 0).row(1)), [0x8000, 0]);
}

#[test]
fn a_shape_is_at_most_5_by_5() {
    let corner = Shape::EMPTY.with_cell(4, 4).unwrap();
    assert_eq!((corner.width(), corner.height(), corner.cropped()), (5, 5, shape("#")));
    assert_eq!(
        [(4, 4), (5, 4), (4, 5), (200, 4)].map(|(x, y)| corner.contains(x, y)),
        [true, false, false, false]
    );
    assert_eq!(corner.with_cell(4, 4), Ok(corner));
    assert_eq!([corner.with_cell(5, 0), corner.with_cell(0, 5)], [Err(ShapeError::TooLarge); 2]);
    assert_eq!(
        (Shape::EMPTY.width(), Shape::EMPTY.height(), Shape::EMPTY.cropped()),
        (0, 0, Shape::EMPTY)
    );
}

#[test]
fn a_shape_prints_as_it_reads_and_as_its_bits() {
    let s = shape(" 0xx \n\n ## _/_/...@");
    assert_eq!(s.to_string(), ".##.\n##..\n....\n...#");
    assert_eq!(format!("{:?}", shape("#.#")), "Shape(\n#.#\n)");
    assert_eq!((Shape::from(0x6C01), u16::try_from(s)), (s, Ok(0x6C01)));
    assert_eq!(u16::try_from(Shape::from(0x1248)), Ok(0x1248));
    assert_eq!(
        [shape("....#"), shape("././././#")].map(u16::try_from),
        [Err(ShapeError::Beyond4x4); 2]
    );
}

#[test]
fn a_bare_shape_is_centred_in_the_smallest_box() {
    let boxed = |picture| {
        let drawn = PieceSpec::new('A', shape(picture), Colour::GARBAGE);
        (drawn.box_size, drawn.shape)
    };
    assert_eq!(boxed("../.###"), (3, shape("./###")));
    assert_eq!(boxed("#/#/#/#/#"), (5, shape("..#/..#/..#/..#/..#")));
    assert_eq!(boxed("####/#"), (4, shape("./####/#")));
}

#[test]
fn times_convert_exactly_and_stop_at_their_limits() {
    assert_eq!(Millis::from_duration(Duration::from_micros(16_999)), Millis(16));
    assert_eq!(Millis::from_duration(Duration::from_millis(1 << 32)), Millis(u32::MAX));
    assert_eq!(Duration::from(Millis(1500)), Duration::from_secs_f32(1.5));
    assert_eq!([Millis(7).since(Millis(2)), Millis(2).since(Millis(7))], [Millis(5), Millis(0)]);
    assert_eq!(Millis(3_662_045).to_string(), "61:02.045");

    assert_eq!([1, 2, 1000].map(|micros| Span::from_micros(micros).to_bits()), [66, 131, 65_536]);
    assert_eq!(Span::from_frames(3).to_bits(), 3 * 1_090_471);
    assert_eq!(Span::MAX.to_bits(), 60_000 * 65_536);
    let too_long =
        [Span::from_millis(60_001), Span::from_micros(u32::MAX), Span::from_frames(4000)];
    assert_eq!(too_long, [Span::MAX; 3]);
}

#[test]
fn a_colour_is_1_to_9_and_a_list_has_1_to_its_capacity() {
    assert_eq!(
        [0, 1, 9, 10].map(|n| Colour::new(n).map(Colour::number)),
        [None, Some(1), Some(9), None]
    );
    let length = |count| KickList::new(&vec![(0, 1); count]).map(|list| list.len()).ok();
    assert_eq!([0, 1, 8, 9].map(length), [None, Some(1), Some(8), None]);
    assert_eq!(format!("{:?}", KickList::new(&[(0, 1)]).unwrap()), "[(0, 1)]");
}

#[test]
fn pieces_are_named_in_either_case_and_only_under_their_own_rules() {
    let (modern, mut spec) = (Preset::Modern.rules(), *Preset::Modern.rules().spec());
    let names = modern.kinds().map(|kind| modern.name_of(kind).unwrap());
    assert_eq!(String::from_iter(names), "IOTSZJL");
    assert_eq!((modern.kind_named('t').unwrap().index(), modern.kind_named('X')), (2, None));
    assert_eq!(Queued::new(modern, "TX").err(), Some(QueueError::UnknownPiece('X')));

    spec.pieces = PieceSet::new(&spec.pieces[..2]).unwrap();
    let (two, t) = (Rules::new(spec).unwrap(), piece('T', Rotation::Up));
    assert_eq!((two.name_of(t.kind()), Piece::new(&two, t.kind(), Rotation::Up)), (None, None));
}

#[test]
fn a_source_reads_the_tables_that_its_rules_give_out() {
    let source = Queued::new(Preset::Classic, "T").unwrap();
    let tables = Preset::Classic.rules().tables();
    assert!(tables.len() > 200);
    assert!((0..).zip(tables).all(|(index, &byte)| source.table_byte(index) == byte));
    assert_eq!(source.table_byte(u16::MAX), 0);
}

#[test]
fn a_chain_carries_on_as_a_game_does() {
    let (rules, mut chain) = (Preset::Modern, Chain::new(3, true));
    assert_eq!((chain.streak(), chain.is_back_to_back()), (3, true));
    assert_eq!(chain.lock(&rules, 2, Spin::Full, false).attack(&rules), 4 + 1 + 1);
    assert_eq!(chain.lock(&rules, 0, Spin::Full, false).attack(&rules), 0);
    assert_eq!(chain, Chain::new(0, true).with_bonuses(1));
    let mut generous = *rules.rules().spec();
    generous.garbage.as_mut().unwrap().clears.spin[0] = 9;
    let generous = Rules::new(generous).unwrap();
    assert_eq!(chain.lock(&generous, 0, Spin::Full, false).attack(&generous), 0);
    // No piece clears so many, and they count as the most that one can.
    assert_eq!(Chain::default().lock(&rules, 9, Spin::None, false).attack(&rules), 6);
    assert_eq!(Chain::default().lock(&rules, 9, Spin::Mini, false).attack(&rules), 2);

    let mut peaceful = *rules.rules().spec();
    peaceful.garbage = None;
    let peaceful = Rules::new(peaceful).unwrap();
    assert_eq!(Chain::default().lock(&peaceful, 4, Spin::None, true).attack(&peaceful), 0);

    let setup = Setup::new(Mode::Endless, 0).with_board("#####.####/".repeat(8).parse().unwrap());
    let mut game = Game::with_setup(Queued::new(rules, "II").unwrap(), &setup).unwrap();
    assert_eq!((game.streak(), game.is_back_to_back()), (0, false));
    for _ in 0..2 {
        game.rotate(Turn::Clockwise);
        game.hard_drop();
    }
    assert_eq!(
        (game.chain(), game.streak(), game.is_back_to_back()),
        (Chain::new(2, true).with_bonuses(1), 2, true)
    );
}

#[test]
fn a_game_prints_its_piece_and_ghost_over_the_stack() {
    let setup = Setup::new(Mode::Endless, 0).with_board("##......##".parse().unwrap());
    let picture =
        |preset| Game::with_setup(Queued::new(preset, "T").unwrap(), &setup).unwrap().to_string();
    let air = |rows| "..........\n".repeat(rows);
    assert_eq!(
        picture(Preset::Modern),
        format!("....@.....\n...@@@....\n{}....+.....\n##.+++..##", air(17))
    );
    assert_eq!(picture(Preset::Classic), format!("....@@@...\n.....@....\n{}##......##", air(17)));
}

#[test]
fn a_recorder_writes_every_word() {
    struct Text(String);

    impl Recorder for Text {
        fn write_byte(&mut self, byte: u8) {
            self.0.push(byte.into());
        }
    }

    let written = |write: &dyn Fn(&mut Text)| {
        let mut text = Text(String::new());
        write(&mut text);
        text.0
    };
    let presets = ["modern", "classic", "corner", "pivot", "squares", "freeform"];
    let modes = ["marathon", "endless", "sprint", "ultra", "dig", "zen"];
    let seeds = [0, 42, u32::MAX.into(), 1 << 32, 10_000_000_000, u64::MAX];
    for (n, seed) in seeds.into_iter().enumerate() {
        assert_eq!(
            written(&|text| text.record_header(Preset::ALL[n], Mode::ALL[n], seed)),
            format!("tetris-replay 1\nrules {}\nmode {}\nseed {seed}\n", presets[n], modes[n])
        );
    }
    let line = |input| written(&|text| text.record_input(Millis(109), input));
    let buttons = "left right soft-drop hard-drop rotate-cw rotate-ccw rotate-180 hold";
    for (&button, name) in Button::ALL.iter().zip(buttons.split(' ')) {
        assert_eq!(line(Input::Press(button)), format!("109 +{name}\n"));
        assert_eq!(line(Input::Release(button)), format!("109 -{name}\n"));
        assert_eq!(line(Input::Tap(button)), format!("109 {name}\n"));
    }
    assert_eq!(line(Input::Step), "109 step\n");
    assert_eq!(line(Input::Garbage(Garbage::new(12, 3))), "109 garbage 12 3\n");
    assert_eq!(written(&|text| text.record_end(Millis(5), 0x09AF_1234)), "end 5 09af1234\n");
    assert_eq!([Contest::Battle, Contest::Race].map(Contest::name), ["battle", "race"]);
}
