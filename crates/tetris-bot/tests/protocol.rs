//! The Tetris Bot Protocol, both ways, through the real program.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const BOT: &str = env!("CARGO_BIN_EXE_tetris-bot");
#[cfg(unix)]
const GREETING: &str =
    r#"echo "{\"type\":\"info\",\"name\":\"mock\"}"; read rules; echo "{\"type\":\"ready\"}""#;

fn answers(lines: &[String]) -> Vec<Value> {
    let mut bot = Command::new(BOT).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    bot.stdin.take().unwrap().write_all(lines.join("\n").as_bytes()).unwrap();
    let output = bot.wait_with_output().unwrap();
    assert!(output.status.success(), "it exits cleanly at the end of its input");
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn start(queue: &[&str], rows_from_the_bottom: &[&str]) -> String {
    let row = |y: usize| -> Vec<_> {
        rows_from_the_bottom
            .get(y)
            .unwrap_or(&"..........")
            .chars()
            .map(|cell| (cell == '#').then_some("G"))
            .collect()
    };
    let board: Vec<_> = (0..40).map(row).collect();
    json!({ "type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false, "board": board, "extra": [1] }).to_string()
}

#[test]
fn it_suggests_follows_the_game_and_ignores_what_it_does_not_know() {
    let spin = json!({ "location": { "type": "T", "orientation": "south", "x": 4, "y": 1 }, "spin": "full" });
    let suggest = r#"{"type":"suggest"}"#;
    let answers = answers(&[
        r#"{"type":"rules","randomizer":"from the future"}"#.into(),
        r#"{"type":"novelty","size":3}"#.into(),
        "not even JSON".into(),
        start(&["T"], &["####.#####", "###...####", "####......"]),
        suggest.into(),
        json!({ "type": "play", "move": spin }).to_string(),
        r#"{"type":"new_piece","piece":"O"}"#.into(),
        suggest.into(),
        r#"{"type":"stop"}"#.into(),
        suggest.into(),
    ]);
    let kinds: Vec<_> = answers.iter().map(|answer| answer["type"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["info", "ready", "suggestion", "suggestion", "suggestion"]);
    assert_eq!(
        (&answers[2]["moves"], &answers[3]["moves"][0]["location"]["type"]),
        (&json!([spin]), &json!("O"))
    );
    assert_eq!(answers[4]["moves"], json!([]));
}

#[cfg(unix)]
#[test]
fn the_referee_survives_a_bot_that_crashes_stalls_floods_or_cheats() {
    let floating = r#"{\"type\":\"suggestion\",\"moves\":[{\"location\":{\"type\":\"T\",\"orientation\":\"north\",\"x\":4,\"y\":9},\"spin\":\"full\"}]}"#;
    let mocks = [
        ("exit 3".into(), "B has stopped"),
        ("exec sleep 60".into(), "B did not answer"),
        (r#"exec yes "{\"type\":\"chatter\"}""#.into(), "B did not answer"),
        ("exec head -c 9000000 /dev/zero".into(), "longer than the limit"),
        ("echo nonsense; exec sleep 60".into(), "B sent a bad message"),
        (format!("echo \"{floating}\"; exec sleep 60"), "B suggested no move that can be made"),
    ];
    std::thread::scope(|scope| {
        for (behaviour, complaint) in &mocks {
            scope.spawn(move || {
                let mock = format!("sh -c '{GREETING}; {behaviour}'");
                let output =
                    Command::new(BOT).args(["match", BOT, &mock, "--games", "1"]).output().unwrap();
                let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
                assert!(output.status.success() && said.contains(complaint), "{behaviour}: {said}");
                assert!(said.contains(
                    "A scores 100.0% of 1 battles, 0 drawn; 95% confidence interval 20.7% to 100.0%"
                ));
            });
        }
    });
}

#[test]
fn our_client_and_our_bot_agree_on_a_whole_game_with_garbage() {
    use tetris_bot::Playable;
    let mut client = tetris_bot::protocol::Client::new(&mut Command::new(BOT)).unwrap();
    let mut game = tetris_core::Game::new(tetris_core::Preset::Modern, 5);
    for piece in 0..100 {
        if piece % 20 == 10 {
            game.receive_garbage(tetris_core::Garbage::new(2, piece / 10));
        }
        client.ask(&game).unwrap().buttons().iter().for_each(|&button| game.tap(button));
    }
    assert!(client.name() == "tetris-bot" && game.lines() > 30);
}

#[test]
fn a_bot_that_cannot_be_started_is_named() {
    let output = Command::new(BOT).args(["match", "no-such-bot", BOT]).output().unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("`no-such-bot` cannot be started")
    );
}

#[test]
fn polling_follows_a_game_in_which_gravity_goes_on() {
    use tetris_bot::Playable;
    use tetris_core::{Button, Game, Mode, Preset, Setup, TimedGame};
    let mut client = tetris_bot::protocol::Client::from_command_line(BOT).unwrap();
    let setup = Setup::new(Mode::Endless, 5).with_level(30);
    let mut game = TimedGame::new(Game::with_setup(Preset::Modern, &setup).unwrap());
    let mut answers = 0;
    while answers < 12 && !game.is_over() {
        match client.poll(&game).unwrap() {
            Some(route) => {
                let (before, last) = (game.pieces(), route.buttons().len() - 1);
                route.buttons()[..last].iter().for_each(|&button| game.tap(button));
                assert_eq!((game.pieces(), game.ghost()), (before, Some(route.lock().piece())));
                game.tap(Button::HardDrop);
                answers += 1;
            }
            // One piece locks while the question about it is still open.
            None if game.pieces() == 3 => game.tap(Button::HardDrop),
            None => std::thread::sleep(std::time::Duration::from_millis(1)),
        }
    }
    assert_eq!(answers, 12);
}

#[cfg(unix)]
#[test]
fn a_bot_that_has_no_move_yet_is_asked_again() {
    use tetris_core::{Game, Preset, Queued};
    let say = |moves: Value| format!("echo '{}'", json!({ "type": "suggestion", "moves": moves }));
    let flat = json!({ "location": { "type": "T", "orientation": "north", "x": 1, "y": 0 } });
    let script = format!(
        "{GREETING}; read start; read ask; {}; read ask; {}; read play",
        say(json!([])),
        say(json!([flat]))
    );
    let mut client =
        tetris_bot::protocol::Client::new(Command::new("sh").args(["-c", &script])).unwrap();
    let route = client.ask(&Game::new(Queued::new(Preset::Modern, "T").unwrap(), 0)).unwrap();
    assert_eq!(route.lock().piece().x(), 0);
}

#[cfg(unix)]
#[test]
fn what_a_bot_has_started_ends_with_it_and_a_match_that_cannot_go_on_still_gives_its_score() {
    let folder = tempfile::tempdir().unwrap();
    // The child keeps the referee's own output open, so this returns only once it is gone.
    let bot =
        format!("[ -e ran ] && exit; : > ran; sleep 600 >&3 & {GREETING}; echo nonsense; wait");
    std::fs::write(folder.path().join("bot.sh"), bot).unwrap();
    let script = r#""$0" match "$0" "sh bot.sh" --games 3 3>&1"#;
    let output =
        Command::new("sh").args(["-c", script, BOT]).current_dir(&folder).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(
        said.contains("100.0% of 1 battles") && said.contains("`sh bot.sh` has stopped"),
        "{said}"
    );
    assert_eq!(output.status.code(), Some(1));
}
