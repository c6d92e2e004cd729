//! The timed API inside an event loop that belongs to someone else. The loop here is a channel,
//! but a window system's or an async runtime's has the same two parts: a handler for each event,
//! and a time at which to be woken.
//!
//! Each line typed is an event: `a` taps left, `+a` presses it and `-a` releases it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, thread};

use tetris_core::{Button, DropOutcome, Event, Game, Input, Millis, Preset, TimedGame};

const HELP: &str = "a d move, w turns, s drops; +a presses and -a releases; Enter sends";

fn main() {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });

    let mut game = TimedGame::new(Game::new(Preset::Modern, 42));
    println!("{HELP}");
    let began = Instant::now();

    // There is no frame rate: the loop sleeps until a line comes or the game has something to do.
    while let Some(wait) = game.next_deadline() {
        let woken = lines.recv_timeout(Duration::from(wait));

        // Catch up first, so that the input counts at the time when it came.
        game.advance_to(Millis::from_duration(began.elapsed()), report);

        match woken.as_deref().map(input) {
            Ok(Some(input)) => game.apply(input, report),
            Ok(None) => println!("{HELP}"),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    println!("{}\n{} points", game.game(), game.score());
}

fn input(line: &str) -> Option<Input> {
    let button = match line.trim_start_matches(['+', '-']) {
        "a" => Button::Left,
        "d" => Button::Right,
        "w" => Button::RotateCw,
        "s" => Button::HardDrop,
        _ => return None,
    };
    Some(match line.chars().next()? {
        '+' => Input::Press(button),
        '-' => Input::Release(button),
        _ => Input::Tap(button),
    })
}

/// Where a front-end would play a sound or start an effect.
fn report(event: Event) {
    match event {
        Event::Turned(turn) => println!("turned {turn:?}"),
        Event::Dropped(DropOutcome::Fell) => println!("fell"),
        Event::Dropped(DropOutcome::GameOver(_)) => println!("game over"),
        Event::Dropped(outcome) => {
            if let Some(lock) = outcome.lock() {
                println!("locked in column {}", lock.piece().x());
            }
        }
        _ => {}
    }
}
