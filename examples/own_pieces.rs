//! Your own randomizer deals, the bot places, and the game is saved and loaded half way. What it
//! prints is a replay, which `tetris replay FILE` shows.

use std::error::Error;

use tetris_bot::{Bot, Budget};
use tetris_core::{Game, Input, Millis, Mode, Preset, Setup, Supply};
use tetris_formats::replay::{Header, Replay};

const RULES: Preset = Preset::Modern;

fn main() -> Result<(), Box<dyn Error>> {
    let setup = Setup::new(Mode::Sprint, 0).with_goal(20).with_supply(Supply::Caller);
    let mut game = Game::with_setup(RULES, &setup)?;
    let mut bot = Bot::new(RULES.rules());
    // Any source will do: a generator of your own, a file, or a server.
    let mut pieces =
        "TIOLJSZZSJLOIT".chars().filter_map(|name| RULES.rules().kind_named(name)).cycle();
    let mut inputs = Vec::new();

    while !game.is_over() {
        if game.wants_piece() {
            let kind = pieces.next().ok_or("no piece to deal")?;
            game.deal(kind)?;
            inputs.push(Input::Deal(kind));
            continue;
        }
        let choice = bot.choose(&game, Budget::Nodes(2000)).ok_or("no move")?.choice();
        game.place(choice)?;
        inputs.push(Input::Place(choice));

        if game.pieces() == 25 {
            let saved = game.save();
            eprintln!("saved in {} bytes:\n{game}", saved.len());
            game = Game::load(RULES, &saved)?;
        }
    }
    let header = Header::new(RULES.rules().clone(), setup);
    print!("{}", Replay::of_game(header, inputs, Millis(300), &game)?);
    Ok(())
}
