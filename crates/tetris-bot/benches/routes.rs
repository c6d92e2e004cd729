//! What it costs to list a turn's choices, and to play one: by its route, or by placing it.

use std::hint::black_box;
use std::time::Instant;

use tetris_bot::generator::Generator;
use tetris_bot::{Bot, Budget, route_to, routes};
use tetris_core::{Button, Choice, Game, Preset};

const GAMES: usize = 256;

/// Prints the best of many short runs, since some of those will have had the processor to themselves.
fn time<T>(name: &str, each: usize, items: &[T], mut work: impl FnMut(&T)) -> f64 {
    let mut best = |item| {
        let run = |_| {
            let started = Instant::now();
            work(item);
            started.elapsed()
        };
        (0..15).map(run).min().unwrap_or_default().as_secs_f64()
    };
    let micros = 1e6 * items.iter().map(&mut best).sum::<f64>() / (items.len() * each) as f64;
    println!("{name:<44}{micros:>8.2} µs");
    micros
}

fn main() {
    let (mut game, mut games) = (Game::new(Preset::Modern, 1), Vec::new());
    let mut bot = Bot::for_battle(game.rules());
    while games.len() < GAMES {
        games.push(game.clone());
        let route = bot.choose(&game, Budget::Nodes(2000)).expect("the bot lasts");
        game.place(route.choice()).expect("a route's choice can be played");
    }
    let (mut plain, mut tucked) = (Vec::<(&Game, Choice)>::new(), Vec::new());
    for game in games.iter().step_by(4) {
        for route in routes(game) {
            let is_tucked = route.buttons().contains(&Button::SoftDrop);
            (if is_tucked { &mut tucked } else { &mut plain }).push((game, route.choice()));
        }
    }
    let to_one = |(game, choice): &(&Game, Choice)| {
        black_box(route_to(*game, &choice.piece, choice.spin)).expect("it has a route");
    };

    println!("{GAMES} positions from a game of the bot's under modern.");
    let all = time("routes", 1, &games, |game| drop(black_box(routes(game))));
    let one = time("route_to, a plain drop", 1, &plain, to_one);
    time("route_to, a tuck or a spin", 1, &tucked, to_one);
    time("cloning a game and Game::place", 64, &Vec::from_iter(plain.chunks_exact(64)), |some| {
        for &(game, choice) in *some {
            black_box(game.clone().place(choice)).expect("it can be played");
        }
    });
    let (mut generator, mut lists) = (Generator::new(game.rules()), vec![Vec::new(); GAMES]);
    time("Generator::choices", GAMES, &[&games], |games| {
        games.iter().for_each(|game| generator.choices(game, &mut lists[0]));
    });
    time("Generator::choices_of_each, for each game", GAMES, &[Vec::from_iter(&games)], |games| {
        generator.choices_of_each(games, &mut lists);
    });
    println!("Stopping at a plain drop is {:.0} times faster than finding every route.", all / one);
}
