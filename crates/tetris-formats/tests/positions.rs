//! Replays that state a position, have no timers, or place and deal pieces themselves.

mod support;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use support::{assert_refused, played, seeded, typed};
use tetris_core::record::Recorder;
use tetris_core::rules::List;
use tetris_core::{
    Button, Chain, Choice, Colour, Ending, Game, Garbage, Input, Millis, Mode, Piece, Preset,
    Rotation, Setup, Spin, Supply,
};
use tetris_formats::board;
use tetris_formats::replay::{Header, Match, Replay};

fn header_of(preset: Preset, setup: Setup) -> Header {
    Header::new(preset.rules().clone(), setup)
}

/// The colours of a row, with 0 for an empty cell.
fn colours(played: &Match, y: u8) -> String {
    let number = |x| played.games()[0].colour_at(x, y).map_or(0, Colour::number).to_string();
    (0..10).map(number).collect()
}

#[test]
fn a_header_states_a_whole_position_and_prints_it_back() {
    let lines = "rules modern\nmode sprint\nseed 0\nboard IOTSZJL#9.\nqueue TI\ngoal 20\nhold S\n\
        combo 2\nback-to-back 3\ngarbage 4 0 2 9\nsupply nothing\nuntimed\n";
    assert_eq!(typed(2, lines).unwrap().to_string(), format!("tetris-replay 2\n{lines}"));
    let played = played(lines);
    let game = &played.games()[0];
    assert_eq!(colours(&played, 0), "1234567890");
    assert_eq!(game.held().map(|piece| piece.kind()), game.rules().kind_named('S'));
    assert_eq!(game.chain(), Chain::new(2, true).with_bonuses(3));
    assert_eq!(Vec::from_iter(game.garbage()), [Garbage::new(4, 0), Garbage::new(2, 9)]);
    assert_eq!((game.lines_left(), game.has_timers()), (Some(20), false));
}

#[test]
fn colours_rise_with_the_board_over_the_rows_of_a_dig() {
    assert_eq!(colours(&played("mode dig\nboard tt.x......"), 10), "3308000000");
}

#[test]
fn in_version_1_letters_are_garbage() {
    let replay = typed(1, "board IOT.......").unwrap();
    assert_eq!(colours(&replay.play().unwrap(), 0), "8880000000");
}

#[test]
fn a_picture_gives_the_colours_of_its_letters_however_it_is_drawn() {
    for text in ["i...\nXGLo", "Opener\n|i   |\n|XGLo|\n+----+", "i,0,0,0\n1,1,L,O"] {
        let colours = board::read(text).unwrap().colours.into_iter();
        let numbers = Vec::from_iter(colours.map(|(cell, colour)| (cell, colour.number())));
        assert_eq!(numbers, [((0, 1), 1), ((2, 0), 7), ((3, 0), 2)], "{text}");
    }
}

#[test]
fn a_queue_that_ends_plays_the_held_piece_last() {
    let played = played("queue O\nhold I\nsupply nothing\n0 hard-drop\n0 hard-drop");
    assert_eq!(played.games()[0].board().to_string(), "...####...\n....##....\n....##....");
    assert_eq!(played.games()[0].ending(), Some(Ending::OutOfPieces));
}

#[test]
fn a_placement_names_its_piece_its_place_its_spin_and_the_hold() {
    let played =
        played("board ####....../###...####/####.#####\nqueue IT\n0 place t down 3 0 spin hold");
    assert_eq!((played.games()[0].lines(), played.games()[0].score()), (2, 1200));
}

#[test]
fn a_game_that_waits_for_a_deal_is_not_over() {
    let waiting = played("supply caller\nset previews = 0\nend 100000");
    assert_eq!((waiting.is_over(), waiting.games()[0].piece()), (false, None));
    let dealt = played("supply caller\nset previews = 0\n7 deal O\n9 hard-drop");
    assert_eq!(dealt.games()[0].board().to_string(), "....##....\n....##....");
}

#[test]
fn what_a_recorder_writes_without_the_rules_prints_back_with_letters() {
    struct Serial(String);
    impl Recorder for Serial {
        fn write_byte(&mut self, byte: u8) {
            self.0.push(byte.into());
        }
    }
    let rules = Preset::Versus.rules();
    let t = Piece::new(rules, rules.kind_named('T').unwrap(), Rotation::Left).unwrap();
    let mut serial = Serial(String::new());
    serial.record_header(Preset::Versus, Mode::Survival, 1);
    let place = Input::Place(Choice::new(t.at(4, 12), Spin::Mini, true));
    for input in [Input::Charge(Button::Left), Input::Deal(t.kind()), place, Input::Resign] {
        serial.record_input(Millis(5), input);
    }
    assert_eq!(
        serial.0.parse::<Replay>().unwrap().to_string(),
        "tetris-replay 2\nrules versus\nmode survival\nseed 1\n\
         5 charge left\n5 deal T\n5 place T left 4 12 mini hold\n5 resign\n"
    );
}

#[test]
fn what_a_game_would_not_take_is_refused_with_its_line() {
    for (lines, line, cause) in [
        ("queue O\n\n0 place O up 0 3", 4, "rest"),
        ("queue O\n0 place O up 9 0", 3, "fit"),
        ("queue O\n0 place O up 0 0 spin", 3, "spin"),
        ("queue OI\n0 left\n0 place I up 0 0", 4, "piece"),
        ("0 deal T", 2, "deal"),
        ("0 deal Q", 2, "no piece `Q` (one of: IOTSZJL)"),
        ("0 deal #7", 2, "no piece `#7`"),
        ("0 place T north 0 0", 2, "one of: up, right, down, left"),
        ("0 place T up 0", 2, "the lowest row is missing"),
        ("0 place T up 0 0 mini spin", 2, "one word too many"),
        ("hold TI", 2, "no piece `TI`"),
        ("hold", 2, "starts with its time"),
        ("seed 1\nhold T\nrules classic", 3, "hold"),
        ("seed 1\ngoal 20", 3, "goal"),
        ("garbage 1 2 3", 2, "the hole's column is missing"),
        (&format!("garbage{}", " 1 1".repeat(9)), 2, "1 to 8"),
        ("seed 1\ngarbage 1 2\nset garbage = false", 3, "no garbage"),
        ("seed 1\nback-to-back\nrules classic", 3, "no back-to-back"),
        ("rules arcade\nlevel 999", 3, "0 to 998"),
        ("supply none", 2, "one of: randomizer, caller, nothing"),
        ("untimed please", 2, "one word too many"),
    ] {
        assert_refused(2, lines, line, cause);
    }
}

#[test]
fn an_untimed_game_at_level_20_comes_back_with_its_piece_where_it_was() {
    let setup = Setup::new(Mode::Endless, 1).with_level(20);
    let mut game = Game::with_setup(Preset::Modern, &setup).unwrap();
    let left = Input::Tap(Button::Left);
    game.apply(left, |_| {});
    let replay = Replay::of_game(header_of(Preset::Modern, setup), [left], Millis(5000), &game);
    let played = replay.unwrap().to_string().parse::<Replay>().unwrap().play().unwrap();
    assert_eq!((played.games()[0].piece(), game.piece().unwrap().y()), (game.piece(), 19));
}

#[test]
fn a_record_that_leaves_out_an_input_or_has_other_rules_is_refused() {
    let (setup, mut game) = (Setup::new(Mode::Endless, 1), Game::new(Preset::Modern, 1));
    game.hard_drop();
    for (preset, cause) in [(Preset::Modern, "another game"), (Preset::Versus, "own rules")] {
        let error = Replay::of_game(header_of(preset, setup), [], Millis(0), &game).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[derive(Clone, Debug)]
enum Action {
    Any(Input),
    Place(Index),
    Deal(Index),
}

impl Action {
    fn input_for(&self, game: &Game) -> Option<Input> {
        match self {
            Self::Any(input) => Some(*input),
            Self::Deal(index) => {
                Some(Input::Deal(*index.get(&Vec::from_iter(game.rules().kinds()))))
            }
            Self::Place(index) => {
                let placements = placements(game);
                (!placements.is_empty()).then(|| *index.get(&placements))
            }
        }
    }
}

/// Those in the lowest twelve rows.
fn placements(game: &Game) -> Vec<Input> {
    let mut all = Vec::new();
    for (piece, hold) in [(game.piece(), false), (game.piece_after_hold(), true)] {
        let turned = |way| Piece::new(game.rules(), piece?.kind(), way);
        for piece in Rotation::ALL.into_iter().filter_map(turned) {
            let places =
                (0..game.board().width()).flat_map(|x| (0..12).map(move |y| piece.at(x, y)));
            let spins = |piece| {
                [Spin::None, Spin::Mini, Spin::Full].map(|spin| Choice::new(piece, spin, hold))
            };
            all.extend(places.flat_map(spins).map(Input::Place));
        }
    }
    all.retain(|&input| game.check(input).is_ok());
    all
}

fn action() -> impl Strategy<Value = Action> {
    let kinds: [fn(Button) -> Input; 4] = [Input::Press, Input::Release, Input::Tap, Input::Charge];
    prop_oneof![
        6 => (select(kinds.to_vec()), select(Button::ALL)).prop_map(|(kind, button)| Action::Any(kind(button))),
        1 => Just(Action::Any(Input::Step)),
        1 => (0..3u8, 0..12u8).prop_map(|(rows, hole)| Action::Any(Input::Garbage(Garbage::new(rows, hole)))),
        2 => any::<Index>().prop_map(Action::Place),
        4 => any::<Index>().prop_map(Action::Deal),
    ]
}

fn position() -> impl Strategy<Value = (Preset, Setup)> {
    let start = (select(Preset::ALL), select(Mode::ALL), any::<u64>(), 1..30u16);
    let chain = (0..3u8, any::<bool>(), 0..9u8);
    let extras = (select(&[Supply::Randomizer, Supply::Caller]), any::<[bool; 2]>(), 1..40u16);
    (start, chain, extras).prop_filter_map(
        "does not suit the rules",
        |(
            (preset, mode, seed, level),
            (streak, back_to_back, bonuses),
            (supply, [holds, waits], goal),
        )| {
            let (rules, mut setup) = (preset.rules(), Setup::new(mode, seed).with_level(level));
            setup.chain = Chain::new(streak, back_to_back).with_bonuses(bonuses);
            (setup.supply, setup.goal) = (supply, mode.usual_goal().map(|_| goal));
            setup.hold = rules.kinds().next().filter(|_| holds && rules.spec().hold);
            let garbage = List::new(&[Garbage::new(2, 1)]).ok();
            setup.garbage = garbage.filter(|_| waits && rules.spec().garbage.is_some());
            Game::with_setup(preset, &setup).is_ok().then_some((preset, setup))
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_untimed_play_with_placements_and_deals_comes_back_exactly(
        (preset, setup) in position(),
        actions in vec(action(), 0..80),
        pace in prop_oneof![Just(0), 0..20_000u32],
    ) {
        let (mut game, mut inputs) = (Game::with_setup(preset, &setup)?, Vec::new());
        for action in actions {
            if let Some(input) = action.input_for(&game).filter(|&input| game.check(input).is_ok()) {
                game.apply(input, |_| {});
                inputs.push(input);
            }
        }
        let text = Replay::of_game(header_of(preset, setup), inputs, Millis(pace), &game)?.to_string();
        let read: Replay = text.parse()?;
        prop_assert_eq!(&read.to_string(), &text);
        let played = read.play()?;
        let back = &played.games()[0];
        prop_assert_eq!((back.board(), back.piece(), back.held()), (game.board(), game.piece(), game.held()));
        prop_assert_eq!((back.score(), back.chain(), back.lines_left()), (game.score(), game.chain(), game.lines_left()));
        prop_assert!(back.garbage().eq(game.garbage()) && back.coming().eq(game.coming()));
    }
}
