//! The wait before play begins or resumes.

mod support;

use std::time::Duration;

use support::{Home, Player, host, play};
use tetris_app::sound::Sound;
use tetris_app::view::count;
use tetris_app::{App, FrontEnd, Key, Stroke};
use tetris_core::Millis;

/// A game at the very start of its countdown.
fn counting(front_end: FrontEnd, settings: &str, lines: &str) -> Player {
    let home = Home::new();
    home.0.write("settings.toml", settings).unwrap();
    Player(App::new(host(front_end), home.0, play(lines)).unwrap())
}

fn key(player: &mut Player, key: Key, stroke: Stroke) {
    player.0.key(key, stroke, player.0.now());
}

#[test]
fn every_front_end_counts_three_two_one_with_the_queue_showing_and_the_game_still() {
    for front_end in [FrontEnd::Terminal, FrontEnd::Desktop, FrontEnd::Web] {
        let mut player = counting(front_end, "", "rules classic\nlevel 18");
        let (start, mut shown) = (player.game(), Vec::new());
        while let Some(left) = player.countdown() {
            key(&mut player, Key::Down, Stroke::Tap);
            assert_eq!(player.game(), start);
            assert_eq!(player.0.view().play.unwrap().sides[0].previews.len(), 1);
            shown.push((player.0.now().as_millis(), count(left), player.0.take_sounds()));
            player.0.tick(player.0.next_deadline().unwrap());
        }
        let tick = || vec![Sound::Move];
        assert_eq!(shown, [(0, 3, tick()), (500, 2, tick()), (1000, 1, tick())]);
        assert_eq!(player.0.take_sounds(), [Sound::Turn]);
        player.wait(100);
        assert_eq!(player.game().time(), Millis(100));
    }
}

#[test]
fn it_starts_afresh_after_a_pause() {
    let mut player = counting(FrontEnd::Terminal, "", "");
    for played in [700, 1600] {
        player.wait(played);
        (0..2).for_each(|_| key(&mut player, Key::Char('p'), Stroke::Tap));
        assert_eq!(player.countdown(), Some(Duration::from_millis(1500)));
    }
    assert_eq!(player.game().time(), Millis(100));
}

#[test]
fn it_can_be_turned_off() {
    let mut player = counting(FrontEnd::Desktop, "countdown = false", "");
    assert_eq!((player.countdown(), player.0.take_sounds()), (None, vec![]));
    key(&mut player, Key::Char(' '), Stroke::Tap);
    assert_eq!(player.game().pieces(), 1);
}

#[test]
fn a_direction_that_is_down_as_it_ends_then_counts() {
    let mut player = counting(FrontEnd::Desktop, "", "queue O");
    player.wait(1450);
    key(&mut player, Key::Left, Stroke::Press);
    player.wait(150);
    assert_eq!((player.game().time(), player.game().piece().unwrap().x()), (Millis(100), 3));
}
