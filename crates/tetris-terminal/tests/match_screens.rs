//! Draws matches of two to eight, large clocks and effects, without a terminal.

use std::rc::Rc;
use std::time::Duration;

use tetris_app::settings::Palette;
use tetris_app::store::{Memory, SETTINGS, Store};
use tetris_app::{
    App, FrontEnd, Host, Key, Language, Launch, Level, Occupant, OccupantKind, Opponent, Plan,
    Stroke,
};
use tetris_core::{Input, Millis, Preset, Seat};
use tetris_formats::replay::{Match, Replay};
use tetris_terminal::Canvas;
use tetris_terminal::draw::{self, Drawn};
use tetris_terminal::theme::{Capabilities, Depth, Theme};

/// A rival who resigns at once, and then remembers that it has.
struct Quitter(bool);

impl Occupant for Quitter {
    fn kind(&self) -> OccupantKind {
        OccupantKind::Bot
    }

    fn due(&self) -> Option<Millis> {
        (!self.0).then_some(Millis(1))
    }

    fn act(&mut self, _: &Match) -> Option<Input> {
        self.0 = true;
        Some(Input::Resign)
    }
}

struct Screen(App);

impl Screen {
    fn open(locale: &str, launch: Launch) -> Self {
        let host = Host { locale: locale.into(), ..Host::native(FrontEnd::Terminal) };
        let store = Rc::new(Memory::default());
        store.write(SETTINGS, "countdown = false\nname = \"Ada\"").unwrap();
        Self(App::new(host, store, launch).unwrap())
    }

    /// The game that these lines of a replay start, with bots in any other seats.
    fn play(locale: &str, lines: &str) -> Self {
        let replay: Replay = format!("tetris-replay 2\n{lines}").parse().unwrap();
        let opponent = replay.header().contest.and(Level::all().next()).map(Opponent::Bot);
        let plan = Plan { fixed_seed: true, opponent, ..Plan::new(replay.header().clone()) };
        Self::open(locale, Launch::Play(plan))
    }

    fn watch(lines: &str) -> Self {
        Self::open(
            "en",
            Launch::watch(format!("tetris-replay 2\n{lines}").parse().unwrap()).unwrap(),
        )
    }

    fn wait(&mut self, millis: u64) {
        self.0.tick(self.0.now() + Duration::from_millis(millis));
    }

    fn tap(&mut self, keys: &str) {
        keys.chars().for_each(|key| self.0.key(Key::Char(key), Stroke::Tap, self.0.now()));
    }

    /// A frame, in which nothing may be cut short.
    #[track_caller]
    fn draw(&self, (columns, rows): (u16, u16)) -> (Canvas, Drawn) {
        let theme =
            Theme::new(Capabilities { depth: Depth::True, unicode: true }, Palette::Standard);
        let mut canvas = Canvas::new(columns, rows);
        let drawn = draw::view(&self.0.view(), &theme, None, &mut canvas);
        let (clipped, lines) = (canvas.clipped(), canvas.lines().join("\n"));
        assert!(!drawn.too_small && clipped.is_empty(), "{clipped:?} in\n{lines}");
        (canvas, drawn)
    }

    #[track_caller]
    fn text(&self) -> String {
        self.draw((80, 24)).0.lines().join("\n")
    }
}

#[test]
fn eight_fields_at_80x24_look_like_this() {
    let drops: String = (0..14).map(|n| format!("{n} 8 hard-drop\n")).collect();
    let header = "rules versus\nduel battle\nseats 8\nfirst-to 3\nseat 1 name Ada";
    let inputs =
        "20 1 hard-drop\n20 2 hard-drop\n30 1 garbage 3 0\n500 1 garbage 2 0\n500 2 garbage 4 0";
    let mut screen = Screen::watch(&format!("{header}\n{drops}{inputs}\nend 9000"));
    screen.wait(600);
    insta::assert_snapshot!(screen.text());
}

#[test]
fn a_sprint_at_80x24_looks_like_this() {
    let mut screen = Screen::play("en", "mode sprint\nqueue IT\nboard #........./###....###");
    screen.wait(3000);
    screen.tap(" ");
    screen.wait(1750);
    insta::assert_snapshot!(screen.text());
}

#[test]
fn any_number_of_fields_and_their_results_fit_under_any_preset_in_any_language() {
    for (seats, preset) in
        (2..=8).flat_map(|seats| Preset::ALL.iter().map(move |preset| (seats, preset)))
    {
        let lines = format!("rules {}\nduel battle\nseats {seats}\nfirst-to 7", preset.name());
        let mut screen = Screen::play("en", &lines);
        Seat::ALL[1..seats]
            .iter()
            .for_each(|&seat| screen.0.fill_seat(seat, Box::new(Quitter(false))));
        for has_ended in [false, true] {
            assert_eq!(screen.0.view().menu.is_some(), has_ended);
            for language in Language::ALL {
                screen.0.change_settings(|settings| settings.language = Some(language));
                assert!(screen.text().contains("Ada"));
            }
            screen.draw((200, 50));
            screen.wait(100);
        }
    }
}

#[test]
fn hundredths_are_kept_up_without_a_frame_and_only_against_the_clock() {
    for mode in ["sprint", "dig", "survival", "master"] {
        let mut screen = Screen::play("en", &format!("mode {mode}"));
        screen.wait(120);
        let (mut canvas, drawn) = screen.draw((80, 24));
        assert_eq!(drawn.changes_in, Some(Duration::from_millis(880)));
        drawn.hundredths.unwrap().follow(Duration::from_millis(345), &mut canvas);
        screen.wait(345);
        assert!(
            screen.text().contains(".46") && screen.text() == canvas.lines().join("\n"),
            "{mode}"
        );
    }
    assert_eq!(Screen::play("en", "mode marathon").draw((80, 24)).1.hundredths, None);
}

#[test]
fn a_clears_flash_leaves_the_surviving_stack_in_sight() {
    let mut screen = Screen::play("en", "queue IO\nboard ##.......#/###....###");
    screen.tap(" ");
    assert!(screen.text().contains("│████────[][]──────██│"), "{}", screen.text());
}

#[test]
fn the_countdown_stands_on_the_field_beside_the_queue() {
    let mut screen = Screen::play("en", "queue IO");
    screen.0.change_settings(|settings| settings.countdown = true);
    screen.tap("r");
    let blocks = |screen: &Screen| screen.text().matches('█').count();
    let counts = [0, 500, 500, 500].map(|millis| {
        screen.wait(millis);
        blocks(&screen)
    });
    // The pixels of a 3, a 2 and a 1, each two columns wide.
    assert_eq!(counts.map(|count| count - counts[3]), [20, 22, 16, 0]);
}
