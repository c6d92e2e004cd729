//! Saving a game as bytes, and loading it again.

mod support;

use proptest::prelude::*;
use proptest::sample::Index;
use support::cases::{Action, Case, any_case};
use support::{Drive, changed, seeded};
use tetris_core::rules::{List, RuleSpec};
use tetris_core::{
    Board, Button, Colours, Game, Garbage, Input, LoadError, Millis, Mode, Preset, Queued, Rules,
    Saved, Setup, Span, TimedGame, Turn,
};

/// The case's game after so many of its actions, with colours.
fn played(case: &Case, actions: usize, has_timers: bool) -> TimedGame<&Rules, Colours> {
    let game = case.game().with_colours();
    let mut timed = if has_timers { TimedGame::new(game) } else { TimedGame::without_timers(game) };
    case.actions.iter().take(actions).for_each(|action| drop(action.apply(&mut timed)));
    timed
}

/// Gives changed bytes a checksum that fits, so that what is behind it gets tried.
fn with_new_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    let fnv = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.extend(bytes.iter().fold(0x811C_9DC5, fnv).to_le_bytes());
    bytes
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_game_loads_as_it_was_saved_at_any_moment(case in any_case(), has_timers in prop::bool::weighted(0.9)) {
        let mut game = played(&case, 0, has_timers);
        for action in &case.actions {
            let mut loaded = TimedGame::load_with_colours(&case.rules, &game.save())?;
            prop_assert_eq!(&loaded, &game);
            prop_assert_eq!(&Game::load_with_colours(&case.rules, &game.game().save())?, game.game());
            prop_assert_eq!(action.apply(&mut loaded), action.apply(&mut game));
            prop_assert_eq!(&loaded, &game);
        }
    }

    /// Every byte in turn takes another value. Whatever loads is played on, in a build that
    /// panics on overflow.
    #[test]
    fn no_bytes_make_a_game_that_panics_or_hangs(case in any_case(), moment: Index, noise: u8, has_timers in prop::bool::weighted(0.9)) {
        let saved = played(&case, moment.index(case.actions.len() + 1), has_timers).save();
        for at in 0..saved.len() - 4 {
            let byte = [0, 1, 255, noise, saved[at].wrapping_add(1)][(at + usize::from(noise)) % 5];
            let mut bytes = saved.to_vec();
            bytes[at] = byte;
            let bytes = with_new_checksum(bytes);
            let Ok(mut game) = TimedGame::load_with_colours(&case.rules, &bytes) else { continue };
            let again = [game.save(), TimedGame::load(&case.rules, &bytes)?.save()];
            prop_assert!(again.iter().any(|saved| saved[..] == bytes), "byte {} was misread", at);
            let quick = case.actions.iter().filter(|action| matches!(action, Action::Do(_) | Action::Deal(_)));
            quick.take(6).for_each(|action| drop(action.apply(&mut game)));
            for button in [Button::Hold, Button::HardDrop, Button::HardDrop] {
                game.apply(Input::Tap(button), |_| {});
                game.advance(Millis(200), |_| {});
            }
            prop_assert!(game.piece().is_none_or(|piece| game.board().fits(&piece)));
        }
    }

    #[test]
    fn a_changed_cut_or_longer_save_is_refused(case in any_case(), at: Index, flip in 1..=255u8) {
        let saved = played(&case, usize::MAX, true).save().to_vec();
        let (at, mut changed) = (at.index(saved.len()), saved.clone());
        changed[at] ^= flip;
        for bytes in [&changed[..], &saved[..at], &[&saved[..], &[flip]].concat()] {
            prop_assert!(TimedGame::load(&case.rules, bytes).is_err());
        }
    }
}

#[test]
fn what_cannot_be_loaded_says_why() {
    let rules = Queued::new(Preset::Modern, "TTTTTTIO").unwrap();
    let game = Game::new(rules, 1);
    let (untimed, timed) = (game.save(), TimedGame::new(game).save());
    let error = |bytes: &[u8]| Game::load(rules, bytes).unwrap_err();
    assert_eq!(error(b""), LoadError::NotAGame);
    assert_eq!(error(b"tetris-replay 1"), LoadError::NotAGame);
    assert_eq!(error(b"Tg\x02"), LoadError::Newer(2));
    assert_eq!(error(&untimed[..40]), LoadError::Damaged);
    assert_eq!(error(&timed), LoadError::Timed);
    assert_eq!(TimedGame::load(rules, &untimed), Err(LoadError::Untimed));
    assert_eq!(Game::load(Preset::Modern, &untimed), Err(LoadError::OtherQueue));
    let longer = with_new_checksum([&untimed[..], &[0]].concat());
    assert_eq!(error(&longer).to_string(), "no game could have the saved game's length");
}

#[test]
fn other_rules_are_refused_but_other_handling_is_not() {
    let saved = TimedGame::new(Game::new(Preset::Versus, 1)).save();
    let load =
        |change: fn(&mut RuleSpec)| TimedGame::load(changed(Preset::Versus, change), &saved).err();
    assert_eq!(load(|spec| spec.handling.repeat_delay = Span::from_millis(80)), None);
    let changes: [fn(&mut RuleSpec); 7] = [
        |spec| spec.hidden_rows = 19,
        |spec| spec.lock_out = true,
        |spec| {
            spec.kicks.set(tetris_core::Rotation::Left, Turn::Half, List::new(&[(0, 0)]).unwrap())
        },
        |spec| spec.gravity = Preset::Modern.rules().spec().gravity,
        |spec| spec.scoring.clears.spin[3] += 1,
        |spec| spec.garbage.as_mut().unwrap().most_at_once = None,
        |spec| spec.pieces = Preset::Arcade.rules().spec().pieces,
    ];
    assert_eq!(changes.map(load), [Some(LoadError::OtherRules); 7]);
}

#[test]
fn colours_may_be_left_out_or_added() {
    let mut game = Game::new(Preset::Modern, 1);
    let mut coloured = game.clone().with_colours();
    assert_eq!(game.hard_drop(), coloured.hard_drop());
    assert_eq!(Game::load(Preset::Modern, &coloured.save()).as_ref(), Ok(&game));
    assert_eq!(Game::load_with_colours(Preset::Modern, &game.save()), Ok(game.with_colours()));
}

#[test]
fn the_fullest_game_fits() {
    let rules = changed(Preset::Versus, |spec| (spec.width, spec.previews) = (16, 6));
    let mut board = Board::new(16, 40).unwrap();
    (0..40).for_each(|y| board.set_row(y, 1));
    let setup = Setup::new(Mode::Survival, 1).with_board(board);
    let mut game = TimedGame::new(Game::with_setup(&rules, &setup).unwrap().with_colours());
    let attacks = [Input::Garbage(Garbage::new(1, 0)); 9];
    let buttons = [Button::Hold, Button::Left, Button::RotateCw].map(Input::Press);
    attacks.into_iter().chain(buttons).for_each(|input| game.apply(input, |_| {}));
    // Room is left for the three values that no one game has beside these.
    assert!((500..=Saved::MAX_LEN - 12).contains(&game.save().len()));
    assert_eq!(TimedGame::load_with_colours(&rules, &game.save()), Ok(game));
}

/// Plays by a script that never changes, so that it leads to the stored games.
fn play_on(game: &mut TimedGame<Preset>, from: usize) {
    for step in from..from + 40 {
        let button = Button::ALL[step * 5 % 8];
        game.input(if step % 3 == 0 { Input::Press(button) } else { Input::Release(button) });
        game.tap(Button::ALL[step % 3]);
        if step % 13 == 0 {
            game.input(Input::Garbage(Garbage::new(1, step as u8)));
        }
        game.wait(310);
    }
}

/// Each line is a preset, a mode, the bytes of a game, and its hash after more play.
#[test]
fn version_1_loads_plays_on_as_it_did_and_is_written_the_same() {
    let mut lines = String::new();
    for (&preset, &mode) in Preset::ALL[..8].iter().zip(Mode::ALL[..8].iter().rev()) {
        let mut game = TimedGame::new(Game::with_setup(preset, &Setup::new(mode, 5)).unwrap());
        play_on(&mut game, 0);
        let mut loaded = TimedGame::load(preset, &game.save()).unwrap();
        play_on(&mut loaded, 40);
        let bytes = String::from_iter(game.save().iter().map(|byte| format!("{byte:02x}")));
        lines +=
            &format!("{} {} {bytes} {:08x}\n", preset.name(), mode.name(), loaded.state_hash());
    }
    assert_eq!(
        Vec::from_iter(lines.lines()),
        Vec::from_iter(include_str!("stored/v1/games.txt").lines())
    );
}

#[test]
fn games_go_through_serde_with_their_rules() {
    let rules = Queued::new(Preset::Versus, "TIOTIOTIO".to_owned()).unwrap();
    let mut game = TimedGame::new(Game::new(rules, 3).with_colours());
    game.apply(Input::Tap(Button::HardDrop), |_| {});
    let json = serde_json::to_string(&game).unwrap();
    assert!(
        json.starts_with(r#"{"rules":{"rules":"versus","names":"TIOTIOTIO"},"state":[84,103,1,1,"#)
    );
    type Timed = TimedGame<Queued<Preset, String>, Colours>;
    assert_eq!(serde_json::from_str::<Timed>(&json).unwrap(), game);
    let error = |json: String| serde_json::from_str::<Timed>(&json).unwrap_err().to_string();
    assert!(error(json.replace("versus", "modern")).contains("saved under other rules"));
    assert!(error(json.replace("TIO", "TIQ")).contains("no piece 'Q'"));
    assert!(
        error(json.replace("[84", &format!("[{}84", "0,".repeat(700))))
            .contains("at most 640 bytes")
    );

    let untimed = Game::new(Preset::Arcade, 3);
    assert_eq!(
        serde_json::from_str::<Game>(&serde_json::to_string(&untimed).unwrap()).unwrap(),
        untimed
    );
}
