//! The proof that both emulated boards go through.

use anyhow::Result;
use tetris_core::{Millis, Preset};
use tetris_oled::{Handheld, Hardware, Keys, PRESETS};
use tetris_oled_sim::{Display, display_of};
use tetris_rig::Emulated;
use tetris_rig::player::Player;

use crate::host;

/// Plays from the title screen to the end and back, and then resets the board.
pub fn prove(board: &mut impl Emulated, rules: Preset, drop_key: Keys, lines: u32) -> Result<()> {
    let mut player = Player::at_title(board, drop_key)?;
    player.see(&host::simulator_picture(None)?)?;
    player.choose(rules)?;
    let without_best = player.board.display()?.clone();

    let (mut pictures, mut lines_seen) = (0, 0);
    let game = player.play(lines, |player, key| {
        if key != Keys::DROP {
            return Ok(());
        }
        let (time, shown) = player.see_game()?;
        pictures += 1;
        // The simulator's library drew each of those. After a clear, its program is asked too.
        let game = player.now()?;
        if game.lines() > lines_seen && !game.is_over() {
            lines_seen = game.lines();
            let so_far = format!("{}end {}\n", player.replay()?, time.0);
            assert!(shown == host::simulator_picture(Some(&so_far))?, "differs after\n{so_far}");
        }
        Ok(())
    })?;
    assert!(game.lines() >= lines && pictures >= 10, "{}", player.replay()?);
    assert_eq!(game.held().is_some(), rules.rules().spec().hold);

    let replay = player.replay()?.to_owned();
    assert!(replay.contains(&format!("\nrules {}\n", rules.name())));
    let on_host = host::tetris_replay(&replay)?;
    assert_eq!(on_host["hash"].as_str(), replay.split_whitespace().last());
    assert_eq!((on_host["over"].as_bool(), &on_host["lines"]), (Some(true), &game.lines().into()));

    let with_best = title_with_best(rules, game.score());
    assert!(with_best != without_best);
    player.see(&with_best)?;
    board.reset()?;
    let mut player = Player::at_title(board, drop_key)?;
    player.choose(rules)?;
    player.see(&with_best)
}

/// The title screen of a handheld whose storage, laid out as documented, holds one score.
fn title_with_best(rules: Preset, score: u32) -> Display {
    struct Stored(Vec<u8>);

    impl Hardware for Stored {
        fn now(&mut self) -> Millis {
            Millis(0)
        }

        fn next_keys(&mut self) -> Option<Keys> {
            None
        }

        fn load(&mut self, address: u8) -> u8 {
            self.0.get(usize::from(address)).copied().unwrap_or(0xFF)
        }
    }

    let mut bytes = vec![0xFF; 20 * PRESETS.iter().take_while(|&&other| other != rules).count()];
    bytes.extend([&[b'T', 1][..], &score.to_le_bytes(), &(!score).to_le_bytes()].concat());
    let mut handheld = Handheld::new(Stored(bytes));
    handheld.choose(rules);
    display_of(&handheld.picture())
}
