//! Holds the presses in a stored game against those that a test has made.

use anyhow::{Context, Result, ensure};
use xtask::home::Home;
use xtask::waiting::wait_for;
use xtask::web::browser::Browser;

/// Where a front-end keeps its games.
pub trait Games {
    /// The oldest game in `saves` or `replays`.
    fn oldest(&self, folder: &str) -> Result<Option<String>>;

    /// The one game, whether it has ended or not; empty until it has begun.
    fn the_game(&self) -> Result<String> {
        Ok(self.oldest("replays")?.or(self.oldest("saves")?).unwrap_or_default())
    }
}

impl Games for Home {
    fn oldest(&self, folder: &str) -> Result<Option<String>> {
        // A save is removed as its game ends.
        Ok(self.game(folder).and_then(|file| std::fs::read_to_string(file).ok()))
    }
}

impl Games for Browser {
    fn oldest(&self, folder: &str) -> Result<Option<String>> {
        self.stored(folder)
    }
}

/// What has been pressed so far, as a replay writes it: `+left`, or `2 +hold` in a duel.
pub struct Presses<'a> {
    games: &'a dyn Games,
    made: Vec<&'a str>,
}

impl<'a> Presses<'a> {
    pub fn new(games: &'a impl Games) -> Self {
        Self { games, made: Vec::new() }
    }

    /// Waits until the game has these too, and nothing else.
    pub fn expect(&mut self, presses: &[&'a str]) -> Result<()> {
        ensure!(self.arrive(presses)?, "the game ended before {presses:?}");
        Ok(())
    }

    /// Drops one piece after another until the game ends, and returns its replay.
    pub fn drop_to_the_end(
        &mut self,
        written: &'a str,
        press: impl Fn() -> Result<()>,
    ) -> Result<String> {
        while !has_ended(&self.games.the_game()?) {
            press()?;
            // The last pieces come in on top of the stack, and may lock before the key does it.
            self.arrive(&[written])?;
        }
        wait_for("the replay to be stored", || self.games.oldest("replays"))
    }

    /// Returns false if the game ends without them.
    fn arrive(&mut self, presses: &[&'a str]) -> Result<bool> {
        self.made.extend(presses);
        let mut game = String::new();
        wait_for(&format!("{presses:?}"), || {
            game = self.games.the_game()?;
            let stored = presses_in(&game);
            ensure!(
                self.made.get(..stored.len()).is_some_and(|made| made == stored),
                "the presses were {:?}",
                self.made
            );
            let has_all = stored.len() == self.made.len();
            Ok((has_all || has_ended(&game)).then_some(has_all))
        })
        .with_context(|| format!("the game is:\n{game}"))
    }
}

fn has_ended(game: &str) -> bool {
    game.contains("\nend ")
}

/// A line that is still being written is left out. Whether a direction was down for long enough
/// before the start to be charged depends on the machine, so it reads as a press either way.
fn presses_in(game: &str) -> Vec<String> {
    let lines = game.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'));
    let timed = lines.filter_map(|line| line.split_once(' '));
    let inputs = timed.filter(|(time, _)| time.parse::<u32>().is_ok()).map(|(_, input)| input);
    let presses = inputs.filter(|input| !input.split(' ').any(|word| word.starts_with('-')));
    presses.map(|press| press.replace("charge ", "+")).collect()
}
