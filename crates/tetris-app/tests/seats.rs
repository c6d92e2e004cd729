//! Whoever fills a seat plays through one seam, and a remote player is never kept waiting.

mod support;

use std::collections::VecDeque;
use std::time::Duration;

use support::{Home, Player, header, host};
use tetris_app::{
    App, Command, FrontEnd, Key, Launch, Level, Occupant, OccupantKind, Opponent, Plan, Stroke,
};
use tetris_core::Player::{One, Two};
use tetris_core::{Button, Input, Millis};
use tetris_formats::replay::{Match, MatchGame, Replay};

/// Someone elsewhere, whose inputs have all arrived.
struct Remote(VecDeque<(u32, Input)>);

impl Occupant for Remote {
    fn kind(&self) -> OccupantKind {
        OccupantKind::Remote
    }

    fn due(&self) -> Option<Millis> {
        self.0.front().map(|&(time, _)| Millis(time))
    }

    fn act(&mut self, _: &Match) -> Option<Input> {
        self.0.pop_front().map(|(_, input)| input)
    }

    fn rest(&mut self) {
        self.0.clear();
    }

    fn name(&self) -> Option<&str> {
        Some("Ada")
    }
}

const DROP: Input = Input::Tap(Button::HardDrop);

/// A race on the desktop, past its countdown.
fn race(home: &Home, opponent: Option<Opponent>) -> Player {
    let plan = Plan { fixed_seed: true, opponent, ..Plan::new(header("duel race\nqueue O")) };
    let app = App::new(host(FrontEnd::Desktop), home.0.clone(), Launch::Play(plan));
    let mut player = Player(app.unwrap());
    player.wait(1500);
    player
}

fn against_remote(inputs: &[(u32, Input)]) -> Player {
    let mut player = race(&Home::new(), None);
    player.0.fill_seat(Two.into(), Box::new(Remote(inputs.iter().copied().collect())));
    player
}

fn games(player: &Player) -> [MatchGame; 2] {
    [0, 1].map(|side| player.0.view().play.unwrap().sides[side].game.clone())
}

#[test]
fn a_remote_player_in_either_seat_is_recorded_and_leaves_the_keyboard_to_the_person_here() {
    for (here, there) in [(One, Two), (Two, One)] {
        let home = Home::new();
        let mut player = race(&home, None);
        player.0.fill_seat(there.into(), Box::new(Remote([(120, DROP)].into())));
        player.wait(200);
        player.tap("h");

        let sides = player.0.view().play.unwrap().sides;
        let (own, other) = (&sides[here.index()], &sides[there.index()]);
        assert_eq!((own.help[0].keys.as_str(), other.help.len()), ("← →", 0));
        assert_eq!(other.name.as_deref(), Some("Ada"));
        let save = format!("saves/{}", home.0.list("saves").unwrap()[0]);
        let saved: Replay = home.read(&save).parse().unwrap();
        let entries = saved.entries().iter().map(|entry| (entry.time.0, entry.player, entry.input));
        assert_eq!(
            Vec::from_iter(entries),
            [(120, there, DROP), (200, here, Input::Tap(Button::Left))]
        );
    }
}

#[test]
fn an_input_that_arrives_late_is_played_at_once() {
    let mut player = race(&Home::new(), None);
    player.wait(500);
    player.0.fill_seat(Two.into(), Box::new(Remote([(100, DROP)].into())));
    assert_eq!(player.0.next_deadline(), Some(player.0.now()));
    player.wait(0);
    assert_eq!((games(&player)[1].pieces(), player.game().time()), (1, Millis(500)));
}

#[test]
fn a_menu_stops_the_clock_for_people_and_bots() {
    for opponent in [None, Some(Opponent::Bot(Level::default()))] {
        let mut player = race(&Home::new(), opponent);
        player.command(Command::Pause);
        player.wait(5000);
        assert_eq!((player.menu().title.as_str(), player.game().time()), ("Paused", Millis(0)));
    }
}

#[test]
fn with_a_remote_player_the_clock_runs_behind_menus_and_the_viewer() {
    let mut player = against_remote(&[(300, DROP), (1300, DROP), (2300, DROP)]);
    player.command(Command::Pause);
    assert_eq!(player.menu().title, "Menu");
    assert!(player.0.view().play.unwrap().running);
    assert_eq!(player.0.next_deadline(), Some(player.0.now() + Duration::from_millis(300)));
    player.wait(1000);
    player.pick("Settings");
    player.wait(1000);
    player.command(Command::Back);
    player.pick("Resume");
    assert_eq!(player.0.view().play.unwrap().countdown, None);
    player.0.watch(Replay::new(header("")).into());
    player.wait(1000);
    player.command(Command::Back);
    assert_eq!((player.game().time(), games(&player)[1].pieces()), (Millis(3000), 3));
}

#[test]
fn a_menu_over_a_running_match_takes_the_keys_and_lets_go_of_only_ours() {
    let mut player = against_remote(&[(0, Input::Press(Button::Right))]);
    player.stroke(Key::Left, Stroke::Press);
    player.tap("pjx");
    player.wait(900);
    let columns = games(&player).map(|game| game.piece().unwrap().x());
    assert_eq!((player.menu().selected, columns), (1, [3, 8]));
}

#[test]
fn neither_a_lost_focus_nor_a_stall_keeps_a_remote_player_waiting() {
    let mut player = against_remote(&[]);
    player.stroke(Key::Left, Stroke::Press);
    player.0.suspend();
    let now = player.0.now();
    assert!(!player.0.pause_if_stalled(now, now + Duration::from_secs(3)));
    player.wait(3000);
    assert!(player.0.is_playing());
    assert_eq!((player.game().time(), player.game().piece().unwrap().x()), (Millis(3000), 3));
}

#[test]
fn a_match_that_ends_behind_a_menu_shows_its_results_and_stops() {
    let mut player = against_remote(&[(1000, DROP); 40]);
    player.tap(&" ".repeat(40));
    player.command(Command::Pause);
    player.pick("Settings");
    player.wait(1000);
    assert_eq!(player.menu().items[0].label, "Next round");
    assert!(!player.0.view().play.unwrap().running);
}
