//! Records a game that was played with no clock.

use tetris_core::{Chain, ColourLayer, Ending, Game, Input, Millis, Mode, Player, RuleSource};

use super::{Entry, Header, Replay};
use crate::Error;

impl Replay {
    /// The closed replay of an untimed `game`, which began as `header` says and was given `inputs`.
    /// To be watchable the inputs come `pace` apart, but for deals, which take no time.
    ///
    /// Use this for any [`Game`]. Under a header that is [`timed`](Header::timed), gravity and
    /// delays would make another game of the same inputs.
    ///
    /// ```
    /// use tetris_core::{Button, Game, Input, Millis, Mode, Preset, Setup};
    /// use tetris_formats::replay::{Header, Replay};
    ///
    /// let setup = Setup::new(Mode::Endless, 7).with_level(20);
    /// let mut game = Game::with_setup(Preset::Modern, &setup)?;
    /// let inputs = [Input::Tap(Button::Left), Input::Tap(Button::HardDrop)];
    /// inputs.into_iter().for_each(|input| game.apply(input, |_event| {}));
    ///
    /// let header = Header::new(Preset::Modern.rules().clone(), setup);
    /// let replay = Replay::of_game(header, inputs, Millis(100), &game)?;
    /// assert!(replay.to_string().contains("untimed\n100 left\n200 hard-drop\nend 200 "));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the replay does not play, or does not end as `game` stands: an input was left out, or
    /// the game was changed by other means, such as [`reseed`](Game::reseed).
    pub fn of_game<R: RuleSource, C: ColourLayer>(
        header: Header,
        inputs: impl IntoIterator<Item = Input>,
        pace: Millis,
        game: &Game<R, C>,
    ) -> Result<Self, Error> {
        if header.players() > 1 || *header.rules != *game.rules() {
            return Err(Error::new(
                "the header must be for one player, under the game's own rules",
            ));
        }
        let mut replay = Self::new(Header { timed: false, ..header });
        for input in inputs {
            let wait = if matches!(input, Input::Deal(_)) { 0 } else { pace.0 };
            let time = Millis(replay.duration().0.saturating_add(wait));
            replay.push(Entry::new(time, Player::One, input));
        }
        let played = replay.play()?;
        if outline(&played.games()[0]) != outline(game) {
            return Err(Error::new(
                "the header and the inputs lead to another game; record every input that it was given",
            ));
        }
        replay.close(&played);
        Ok(replay)
    }
}

/// The hash, and some of what it leaves out.
type Outline = (u32, Mode, u16, u32, Chain, u16, Option<Ending>);

fn outline<R: RuleSource, C: ColourLayer>(game: &Game<R, C>) -> Outline {
    let (hash, waiting) = (game.state_hash(), game.garbage_waiting());
    (hash, game.mode(), game.level(), game.pieces(), game.chain(), waiting, game.ending())
}
