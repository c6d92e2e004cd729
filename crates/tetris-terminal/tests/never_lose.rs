//! What is stored survives kills, second copies, damage, newer versions and failing disks.

#![cfg(unix)]

mod support;

use std::collections::BTreeSet;
use std::fs::DirEntry;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::SystemTime;

use rustix::process::Signal;
use support::pty::{DOWN, RIGHT, Terminal};
use support::{Home, TETRIS};

fn top_out(game: &mut Terminal) {
    game.press(&" ".repeat(25), "Game over");
}

fn kill(mut game: Terminal) {
    game.signal(Signal::KILL);
    game.wait_for_exit();
}

/// Waits until the one saved game has got so far.
fn wait_for_save(game: &mut Terminal, home: &Home, is_there: impl Fn(&serde_json::Value) -> bool) {
    let mut checked = Vec::new();
    game.wait("the game to be saved", |_| {
        let now = files(home);
        std::mem::replace(&mut checked, now.clone()) != now
            && home.list("home/saves").first().is_some_and(|save| is_there(&home.replay(save)))
    });
}

/// Each stored file, even one that is half written, with its length and when it last changed.
fn files(home: &Home) -> Vec<(PathBuf, u64, SystemTime)> {
    let folders = ["home", "home/saves", "home/scores", "home/replays"];
    let entries = folders.iter().flat_map(|folder| std::fs::read_dir(home.path(folder))).flatten();
    let describe = |entry: DirEntry| {
        let file = entry.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((entry.path(), file.len(), file.modified().ok()?))
    };
    entries.flatten().filter_map(describe).collect()
}

#[test]
fn a_score_is_stored_before_any_prompt_and_opens_its_replay() {
    let home = Home::new();
    let mut game = home.open(&["play", "--mode", "ultra"]);
    top_out(&mut game);
    kill(game);
    let [score] = &home.scores()[..] else { panic!("not one score") };
    let ending = home.replay(score["replay"].as_str().unwrap());
    for key in ["score", "lines", "time_ms"] {
        assert_eq!(score[key], ending[key]);
    }
    assert!(home.run(&["scores"], "").out.starts_with("ultra, modern\n"));
}

#[test]
fn after_a_kill_the_menu_offers_continue_and_a_torn_last_line_is_dropped() {
    let home = Home::new();
    let mut game = home.open(&["play", "--seed", "0"]);
    game.send("   ");
    wait_for_save(&mut game, &home, |save| save["pieces"] == 3);
    kill(game);
    let save = &home.list("home/saves")[0];
    // Whole but for its newline, then the zeros that a power cut can leave.
    std::fs::write(save, home.read(save) + "9999 hard-drop\0\0\0").unwrap();

    let mut game = home.open(&[]);
    game.wait_for("▸ Continue");
    game.press("\r", "Resume");
    game.quit_after("\r ");
    assert_eq!(home.replay(save)["pieces"], 4);
}

#[test]
fn time_without_input_is_saved_too() {
    let home = Home::new();
    let mut game = home.open(&["play"]);
    game.send("z");
    wait_for_save(&mut game, &home, |save| save["time_ms"].as_u64() >= Some(1500));
}

#[test]
fn two_copies_at_once_both_keep_their_scores_and_saves() {
    let home = Home::new();
    let mut games = [home.open(&["play"]), home.open(&["play"])];
    games.iter_mut().for_each(|game| game.send(&" ".repeat(25)));
    games.iter_mut().for_each(|game| game.wait_for("Game over"));
    games.iter_mut().for_each(|game| game.press("r p", "Resume"));
    games[0].wait("both to be saved", |_| home.list("home/saves").len() == 2);
    assert!(
        !home.open(&[]).text().contains("Continue"),
        "a game that is open elsewhere is not offered"
    );
    games.iter_mut().for_each(|game| game.quit_after(""));
    assert_eq!((home.scores().len(), home.list("home/saves").len()), (2, 2));
    home.open(&[]).wait_for("‹ 1/2 ›");
}

#[test]
fn a_damaged_file_is_set_aside_with_a_message_and_the_rest_still_loads() {
    let home = Home::new();
    top_out(&mut home.open(&["play"]));
    home.write("home/scores/broken.json", "{\"version\": 1, \"sco");
    home.write("home/saves/broken.replay", "tetris-replay 1\n5 left\nnonsense\n9 left\n");
    let ran = home.run(&["scores"], "");
    assert!(ran.status == Some(0) && ran.out.contains("marathon, modern"), "{ran:?}");
    assert_eq!(ran.err.matches("A damaged file was set aside").count(), 2, "{ran:?}");
    assert_eq!(home.read("home/damaged/scores-broken.json"), "{\"version\": 1, \"sco");

    home.write("home/saves/broken.replay", "");
    home.open(&[]).wait_for("A damaged file was set aside");
    assert_eq!((home.list("home/damaged").len(), home.scores().len()), (3, 1));
}

#[test]
fn a_file_from_a_newer_version_is_left_untouched_with_a_message() {
    let home = Home::new();
    let files = [
        ("home/settings.toml", "version = 2\nghost = 'sometimes'"),
        ("home/scores/new.json", "{\"version\": 2}"),
        ("home/saves/new.replay", "tetris-replay 3\nteleport"),
    ];
    files.iter().for_each(|(name, text)| home.write(name, text));
    let mut game = home.open(&[]);
    game.wait_for("newer version");
    top_out_from_the_title(&mut game);
    game.quit_after("");
    assert_eq!(game.text().matches("tetris: Left untouched").count(), 3, "{}", game.text());
    files.iter().for_each(|(name, text)| assert_eq!(home.read(name), *text));
}

fn top_out_from_the_title(game: &mut Terminal) {
    game.send("\r");
    game.wait_out_countdown();
    top_out(game);
}

fn plays_on_and_says_so(mut game: Terminal, cause: &str) {
    game.wait_for("Not saving");
    top_out_from_the_title(&mut game);
    game.quit_after("");
    assert!(game.text().replace('\n', "").contains(cause), "{}", game.text());
}

#[test]
fn a_read_only_home_lets_the_game_go_on() {
    let home = Home::new();
    std::fs::create_dir(home.path("home")).unwrap();
    std::fs::set_permissions(home.path("home"), PermissionsExt::from_mode(0o555)).unwrap();
    let mut command = home.command(TETRIS);
    if rustix::process::geteuid().is_root() {
        // Root can write anywhere, so nobody plays, from a copy that nobody can reach.
        assert!(
            std::process::Command::new("cp")
                .arg(TETRIS)
                .arg(home.path("tetris"))
                .status()
                .unwrap()
                .success()
        );
        std::fs::set_permissions(home.path(""), PermissionsExt::from_mode(0o755)).unwrap();
        command = home.command(home.path("tetris")).uid(65534);
    }
    plays_on_and_says_so(Terminal::spawn(command), "Permission denied");
}

#[test]
fn a_disk_that_takes_no_more_bytes_lets_the_game_go_on_and_costs_nothing_stored() {
    let home = Home::new();
    top_out(&mut home.open(&["play"]));
    let (scores, settings) = (home.scores(), home.read("home/settings.toml"));
    let mut game =
        Terminal::spawn(home.command("sh").args(["-c", "ulimit -f 0; exec \"$0\" play", TETRIS]));
    game.wait_for("Quit");
    game.press(" ", "Not saving");
    game.press(&format!("p{DOWN}{DOWN}\r{DOWN}{RIGHT}"), "English");
    game.send("\x1b");
    game.press("p", "P Pause");
    top_out(&mut game);
    game.quit_after("");
    assert_eq!((home.scores(), home.read("home/settings.toml")), (scores, settings));
}

#[test]
#[ignore = "mounts a small disk, which needs Linux's user namespaces; `cargo xtask ci` runs it"]
fn a_disk_that_is_really_full_lets_the_game_go_on() {
    let home = Home::new();
    let script = "mkdir home; mount -t tmpfs -o size=4k full home && head -c 4096 /dev/zero >home/filler && exec \"$0\"";
    let command =
        home.command("unshare").args(["--map-root-user", "--mount", "sh", "-c", script, TETRIS]);
    plays_on_and_says_so(Terminal::spawn(command), "No space left on device");
}

/// What a player does to cause one kind of write.
#[derive(Clone, Copy, Debug)]
enum Step {
    StartASave,
    ChangeASetting,
    FinishTheGame,
}

impl Step {
    const IN_ORDER: [Self; 3] = [Self::StartASave, Self::ChangeASetting, Self::FinishTheGame];

    /// Returns when the step is done, or as soon as the files have been seen to change so often.
    fn take(self, game: &mut Terminal, home: &Home, mut changes: usize) {
        let (saves, settings) = (home.list("home/saves").len(), home.read("home/settings.toml"));
        let mut seen = files(home);
        game.send(&match self {
            Self::StartASave => " p".into(),
            Self::ChangeASetting => format!("{DOWN}{DOWN}\r{}{RIGHT}", DOWN.repeat(14)),
            Self::FinishTheGame => format!("\x1bp{}", " ".repeat(25)),
        });
        game.wait(&format!("{self:?}"), |game| {
            let now = files(home);
            changes -= usize::from(now != seen);
            seen = now;
            changes == 0
                || match self {
                    Self::StartASave => home.list("home/saves").len() > saves,
                    Self::ChangeASetting => home.read("home/settings.toml") != settings,
                    Self::FinishTheGame => game.text().contains("Game over"),
                }
        });
    }
}

#[test]
fn a_kill_in_the_middle_of_any_write_loses_nothing() {
    let home = Home::new();
    let games = || home.list("home/saves").len() + home.list("home/replays").len();
    let mut scored = BTreeSet::new();
    for _ in 0..10 {
        for (done, last) in Step::IN_ORDER.into_iter().enumerate() {
            for changes in [1, 2, 3, 4, usize::MAX] {
                let before = games();
                let mut game = home.open(&["play"]);
                for step in &Step::IN_ORDER[..done] {
                    step.take(&mut game, &home, usize::MAX);
                }
                last.take(&mut game, &home, changes);
                kill(game);
                assert!(games() >= before + usize::from(done > 0), "{last:?} lost a game");
            }
        }
        // This fails on any message, so nothing has been found damaged.
        let replay_of = |score: &serde_json::Value| score["replay"].as_str().unwrap().to_owned();
        let now: BTreeSet<_> = home.scores().iter().map(replay_of).collect();
        assert!(now.len() > scored.len() && now.is_superset(&scored));
        assert!(now.iter().all(|replay| home.path(replay).exists()));
        scored = now;
    }
    let mut game = home.open(&[]);
    game.quit_after("");
    assert_eq!(game.text().trim(), "", "the settings and the saves load without a message");
    assert!(home.list("home/damaged").is_empty());
}
