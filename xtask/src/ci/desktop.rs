//! The real desktop game on a virtual screen, with real key presses.
//!
//! A slow machine can stall the game, which then pauses. So each proof repeats its keys until they
//! have had their effect, and Space among them resumes.

use std::fs::{self, File};
use std::io::Read;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::ppm::Ppm;
use super::programs::Programs;
use super::{prove, run_tests};
use crate::home::Home;
use crate::program::Program;
use crate::screen::Screen;
use crate::waiting::{wait_for, wait_until};

type Proof = fn(&Screen, &Programs) -> Result<()>;

pub fn check(sh: &Shell) -> Result<()> {
    let (programs, screen) = (Programs::for_checks(sh)?, Screen::start()?);
    let proofs: [(&str, Proof); 5] = [
        ("keys play a game to its end, and its replay passes", whole_game),
        ("the screen shows the game, and signals keep it", shown_and_kept),
        ("keys go by position on AZERTY", azerty),
        ("losing the focus releases keys and pauses", lost_focus),
        ("one line and four lines sound different", sounds),
    ];
    for (claim, proof) in proofs {
        prove(claim, proof(&screen, &programs))?;
    }
    run_tests(sh, &["--all-features", "--lib"], &["sound::device", "native::gamepads"])
}

pub fn whole_game(screen: &Screen, programs: &Programs) -> Result<()> {
    let home = Home::new("")?;
    let window = screen.open(&programs.file(Program::Desktop), &home, "")?;
    let replay = wait_for("the game to end", || {
        window.xdotool("key space")?;
        // These would change the title menu, so they wait for the game.
        if home.saved().contains("hard-drop") {
            window.xdotool("key Left x c z Right")?;
        }
        Ok(home.game("replays"))
    })?;
    window.end("TERM")?;
    let (text, ending) = (fs::read_to_string(&replay)?, programs.ending(&replay)?);
    ensure!(ending["over"] == true && text.contains("\nend "), "{ending}");
    let order: Vec<_> =
        text.lines().filter_map(|line| line.split_once(" +")).map(|line| line.1).collect();
    ensure!(order.join(" ").contains("left rotate-cw hold rotate-ccw right"), "{order:?}");
    Ok(())
}

fn shown_and_kept(screen: &Screen, programs: &Programs) -> Result<()> {
    // Pieces are drawn flat red, and the set-up row flat green.
    let home = Home::new("tiles = \"tiles.png\"\nreduced_motion = true")?;
    let sheet = home.file("tiles.png");
    cmd!(screen.sh, "convert -size 56x8 xc:red -size 8x8 xc:lime +append {sheet}").quiet().run()?;
    let window = screen.open(
        &programs.file(Program::Desktop),
        &home,
        "play --mode zen --board ########.# --record game.replay",
    )?;
    wait_until("three pieces to drop", || {
        window.xdotool("key space")?;
        Ok(home.saved().matches("+hard-drop").count() >= 3)
    })?;
    for size in ["1180 720", "420 900"] {
        window.xdotool(&format!("windowsize --sync WINDOW {size}"))?;
        wait_until("the screen to show the recorded board", || {
            let Some(shown) = read_board(&Ppm::parse(&window.picture()?)?) else {
                return window.xdotool("key p sleep 1").map(|()| false);
            };
            Ok(programs.ending(&home.file("game.replay"))?["board"] == serde_json::json!(shown))
        })?;
    }
    window.end("HUP")?;
    let recorded = programs.ending(&home.file("game.replay"))?;
    let saved = programs.ending(&home.game("saves").context("no game was kept")?)?;
    ensure!(saved == recorded, "{saved} was kept, but {recorded} was played");
    Ok(())
}

/// The stack in a screenshot, as `tetris replay` gives it. The green row is the ruler.
fn read_board(&Ppm { width, ref pixels }: &Ppm) -> Option<Vec<String>> {
    let is = |pixel: &[u8; 3], part: usize| {
        (0..3).all(|n| if n == part { pixel[n] > 200 } else { pixel[n] < 9 })
    };
    let first = pixels.iter().position(|pixel| is(pixel, 1))?;
    let cell = (pixels.iter().rposition(|pixel| is(pixel, 1))? % width + 1)
        .checked_sub(first % width)?
        / 10;
    let symbol = |x: usize, y: usize| {
        let at = (first + cell / 2 * (width + 1) + x * cell).checked_sub(y * cell * width);
        let pixel = at.and_then(|at| pixels.get(at));
        if pixel.is_some_and(|pixel| is(pixel, 0) || is(pixel, 1)) { '#' } else { '.' }
    };
    let rows = (0..20).map(|y| (0..10).map(|x| symbol(x, y)).collect::<String>());
    let mut rows: Vec<_> = rows.take_while(|row| row.contains('#')).collect();
    rows.reverse();
    Some(rows)
}

fn azerty(screen: &Screen, programs: &Programs) -> Result<()> {
    let home = Home::new("")?;
    // The first key makes xdotool's keyboard the current one, whose layout is then set.
    cmd!(screen.sh, "xdotool key shift").quiet().run()?;
    cmd!(screen.sh, "setxkbmap fr").quiet().run()?;
    let window = screen.open(&programs.file(Program::Desktop), &home, "duel")?;
    wait_until("the keys that are Z and / on a US keyboard", || {
        window.xdotool("key w exclam")?;
        let saved = home.saved();
        if !saved.contains("+hold") {
            window.xdotool("key Home space")?;
        }
        Ok(saved.contains(" 1 -rotate-ccw") && saved.contains(" 2 +hold"))
    })?;
    window.end("INT")?;
    Ok(cmd!(screen.sh, "setxkbmap us").quiet().run()?)
}

fn lost_focus(screen: &Screen, programs: &Programs) -> Result<()> {
    let home = Home::new("")?;
    let window = screen.open(&programs.file(Program::Desktop), &home, "play")?;
    wait_until("Left to be down", || {
        window.xdotool("keyup Left key space keydown Left sleep 0.3")?;
        Ok(home
            .saved()
            .lines()
            .rfind(|line| line.ends_with("left"))
            .is_some_and(|line| line.contains('+')))
    })?;
    let root = cmd!(screen.sh, "xdotool search --maxdepth 0 --name ''").read()?;
    window.xdotool(&format!("windowfocus {root}"))?;
    wait_until("Left to be released", || {
        let saved = home.saved();
        Ok(saved.matches("+left").count() == saved.matches("-left").count())
    })?;
    // A running game shows hundredths of a second.
    wait_until("the picture to stand still", || {
        let before = window.picture()?;
        std::thread::sleep(Duration::from_millis(500));
        Ok(before == window.picture()?)
    })?;
    window.xdotool("keyup Left")?;
    ensure!(home.game("replays").is_none(), "the game ran on to its end");
    window.end("TERM")
}

/// Two single lines, a turn and four lines, too far apart for one frame to hold two of them.
const CLEARS: &str = "tetris-replay 1
board ###....###/###....###/#####.####/#####.####/#####.####/#####.####
queue III
2000 hard-drop
3000 hard-drop
4000 rotate-cw
5000 hard-drop
end 6000
";

fn sounds(screen: &Screen, programs: &Programs) -> Result<()> {
    let home = Home::new("music_volume = 0")?;
    let pipe = home.file("sound");
    cmd!(screen.sh, "mkfifo {pipe}").quiet().run()?;
    let device =
        r#"pcm.!default { type file; slave.pcm { type null }; file "sound"; format "raw" }"#;
    home.write("alsa.conf", device)?;
    home.write("clears.replay", CLEARS)?;
    let (sender, heard) = mpsc::channel();
    std::thread::spawn(move || listen(File::open(pipe)?, &sender));

    let window = screen.open(&programs.file(Program::Desktop), &home, "replay clears.replay")?;
    let next = || {
        wait_for("a sound", || match heard.recv_timeout(Duration::from_secs(8)) {
            Ok(sound) => Ok(Some(sound)),
            Err(_) => window.xdotool("key p").map(|()| None),
        })
    };
    let (one, again, _turn, four) = (next()?, next()?, next()?, next()?);
    ensure!(one == again, "the same clear sounded different, so the capture cannot be trusted");
    ensure!(four.len() > one.len() && !four.starts_with(&one), "four lines sounded like one");
    window.end("TERM")
}

/// Sends each run of sound between silences, until the device closes.
fn listen(mut device: File, sounds: &Sender<Vec<u8>>) -> Result<()> {
    const SILENCE: usize = 4096;
    let (mut block, mut sound, mut zeros) = (vec![0; 1 << 16], Vec::new(), 0);
    loop {
        device.read_exact(&mut block)?;
        for &byte in &block {
            zeros = if byte == 0 { zeros + 1 } else { 0 };
            sound.extend((zeros == 0 || !sound.is_empty()).then_some(byte));
            if zeros == SILENCE && !sound.is_empty() {
                sounds.send(std::mem::take(&mut sound))?;
            }
        }
        // The device has no clock, and would take a whole processor.
        std::thread::sleep(Duration::from_millis(10));
    }
}
