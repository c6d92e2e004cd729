//! What is filmed when there is no replay.

use anyhow::Result;
use tetris_oled::Keys;
use tetris_oled_sim::export::Film;
use tetris_oled_sim::{Device, Simulated, autoplay};

const TITLE_UNTIL: u32 = 4000;
/// After so many pieces the player gives up, and drops the rest where they start.
const PIECES: u32 = 30;
const GAME_OVER_FOR: u32 = 6000;

/// Films the title screen, a game played on the buttons, and its end.
pub fn film(handheld: &mut Simulated) -> Result<Film> {
    let mut film = Film::default();
    let mut hold = |handheld: &mut Simulated, keys, millis: u32| -> Result<()> {
        for _ in 0..millis / Film::FRAME {
            handheld.run(Film::FRAME, keys)?;
            film.add(handheld.display()?);
        }
        Ok(())
    };
    hold(handheld, Keys::NONE, TITLE_UNTIL)?;
    loop {
        let key = match handheld.game() {
            None => Keys::TURN,
            Some(game) if game.is_over() => break,
            Some(game) if game.pieces() < PIECES => autoplay::next_key(game),
            Some(_) => Keys::DROP,
        };
        hold(handheld, key, Film::FRAME)?;
        hold(handheld, Keys::NONE, Film::FRAME * if key == Keys::DROP { 5 } else { 2 })?;
    }
    hold(handheld, Keys::NONE, GAME_OVER_FOR)?;
    Ok(film)
}
