//! The real desktop game on a virtual screen, with real key presses.
//!
//! A slow machine can stall the game, which then pauses. So each proof repeats its keys until they
//! have had their effect, and Space among them resumes.

use std::fs::{self, File};
use std::io::Read;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use super::screen::{Home, Screen, Window};
use super::{debug_program, verify};
use crate::waiting::{wait_for, wait_until};

type Proof = fn(&Screen) -> Result<()>;

pub fn run(screen: &Screen) -> Result<()> {
    let proofs: [(&str, Proof); 5] = [
        ("keys play a game to its end, and its replay passes", whole_game),
        ("the screen shows the game, and signals keep it", shown_and_kept),
        ("keys go by position on AZERTY", azerty),
        ("losing the focus releases keys and pauses", lost_focus),
        ("one line and four lines sound different", sounds),
    ];
    for (claim, proof) in proofs {
        proof(screen).with_context(|| format!("desktop: not shown that {claim}"))?;
        println!("desktop: {claim}");
    }
    Ok(())
}

fn open<'a>(screen: &'a Screen, home: &Home, args: &str) -> Result<Window<'a>> {
    screen.open(&debug_program("tetris-desktop"), home, args)
}

fn whole_game(screen: &Screen) -> Result<()> {
    let home = screen.home("")?;
    let window = open(screen, &home, "")?;
    let replay = wait_for("the game to end", || {
        window.xdotool("key space")?;
        // These would change the title menu, so they wait for the game.
        if home.saved().contains("hard-drop") {
            window.xdotool("key Left x c z Right")?;
        }
        Ok(home.game("replays"))
    })?;
    window.end("TERM")?;
    let (text, ending) = (fs::read_to_string(&replay)?, verify(&replay)?);
    ensure!(ending["over"] == true && text.contains("\nend "), "{ending}");
    let order: Vec<_> =
        text.lines().filter_map(|line| line.split_once(" +")).map(|line| line.1).collect();
    ensure!(order.join(" ").contains("left rotate-cw hold rotate-ccw right"), "{order:?}");
    Ok(())
}

fn shown_and_kept(screen: &Screen) -> Result<()> {
    // Pieces are drawn flat red, and the set-up row flat green.
    let home = screen.home("tiles = \"tiles.png\"\nreduced_motion = true")?;
    let sheet = home.file("tiles.png");
    cmd!(screen.sh, "convert -size 56x8 xc:red -size 8x8 xc:lime +append {sheet}").quiet().run()?;
    let window = open(screen, &home, "play --mode zen --board ########.# --record game.replay")?;
    wait_until("three pieces to drop", || {
        window.xdotool("key space")?;
        Ok(home.saved().matches("+hard-drop").count() >= 3)
    })?;
    for size in ["1180 720", "420 900"] {
        window.xdotool(&format!("windowsize --sync WINDOW {size}"))?;
        wait_until("the screen to show the recorded board", || {
            let Some(shown) = read_board(&window.picture("ppm")?) else {
                return window.xdotool("key p sleep 1").map(|()| false);
            };
            Ok(verify(&home.file("game.replay"))?["board"] == serde_json::json!(shown))
        })?;
    }
    window.end("HUP")?;
    let recorded = verify(&home.file("game.replay"))?;
    let saved = verify(&home.game("saves").context("no game was kept")?)?;
    ensure!(saved == recorded, "{saved} was kept, but {recorded} was played");
    Ok(())
}

/// The stack in a screenshot, as `tetris replay` gives it. The green row is the ruler.
fn read_board(ppm: &[u8]) -> Option<Vec<String>> {
    let mut parts = ppm.splitn(5, u8::is_ascii_whitespace);
    let width: usize = str::from_utf8(parts.nth(1)?).ok()?.parse().ok()?;
    let pixels: Vec<_> = parts.nth(2)?.chunks_exact(3).collect();
    let is = |pixel: &[u8], part: usize| {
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

fn azerty(screen: &Screen) -> Result<()> {
    let home = screen.home("")?;
    // The first key makes xdotool's keyboard the current one, whose layout is then set.
    cmd!(screen.sh, "xdotool key shift").quiet().run()?;
    cmd!(screen.sh, "setxkbmap fr").quiet().run()?;
    let window = open(screen, &home, "duel")?;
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

fn lost_focus(screen: &Screen) -> Result<()> {
    let home = screen.home("")?;
    let window = open(screen, &home, "play")?;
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
        let before = window.picture("ppm")?;
        std::thread::sleep(Duration::from_millis(500));
        Ok(before == window.picture("ppm")?)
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

fn sounds(screen: &Screen) -> Result<()> {
    let home = screen.home("music_volume = 0")?;
    let pipe = home.file("sound");
    cmd!(screen.sh, "mkfifo {pipe}").quiet().run()?;
    let device =
        r#"pcm.!default { type file; slave.pcm { type null }; file "sound"; format "raw" }"#;
    fs::write(home.file("alsa.conf"), device)?;
    fs::write(home.file("clears.replay"), CLEARS)?;
    let (sender, heard) = mpsc::channel();
    std::thread::spawn(move || listen(File::open(pipe)?, &sender));

    let window = open(screen, &home, "replay clears.replay")?;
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
