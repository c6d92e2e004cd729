//! Measures the real program through a pty at 80x24, in true colour: the bytes for a sideways move,
//! the time to answer a key, and the load while a piece just falls.
//!
//! To measure other games in the same run, pass pairs of a shell command and the keys that take it
//! from its first screen into play, with `\r` for Enter.

#[cfg(target_os = "linux")]
#[path = "../tests/support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
mod linux {
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use crate::support::pty::{LEFT, RIGHT, Terminal, UP};
    use crate::support::{Home, TETRIS};

    const GAMES: usize = 14;
    const MOVES_A_ROTATION: usize = 6;
    const IDLE: Duration = Duration::from_secs(10);
    /// A silence this long ends an answer.
    const QUIET: Duration = Duration::from_millis(25);

    fn start(home: &Home, command: &str, keys: &str) -> Terminal {
        let mut game = Terminal::spawn(home.command("sh").args(["-c", &format!("exec {command}")]));
        assert!(game.read(Duration::from_secs(10)) > 0, "{command} shows nothing");
        for key in keys.replace("\\r", "\r").chars() {
            sleep(Duration::from_millis(700));
            game.send(&key.to_string());
        }
        sleep(Duration::from_millis(300));
        game
    }

    /// The bytes that answer a key, and the time until the last of them.
    fn answer(game: &mut Terminal, key: &str) -> (usize, Duration) {
        while game.read(Duration::ZERO) > 0 {}
        let sent = Instant::now();
        game.send(key);
        let (mut bytes, mut time) = (0, Duration::ZERO);
        while let count @ 1.. = game.read(if bytes == 0 { 4 * QUIET } else { QUIET }) {
            (bytes, time) = (bytes + count, sent.elapsed());
            if time > 4 * QUIET {
                break;
            }
        }
        (bytes, time)
    }

    /// The processor time of all the program's threads, from the scheduler's own count.
    fn processor_time(game: &Terminal) -> Duration {
        let threads = std::fs::read_dir(format!("/proc/{}/task", game.child.0.id())).unwrap();
        let each = threads.map(|thread| {
            std::fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap()
        });
        Duration::from_nanos(
            each.map(|line| line.split(' ').next().unwrap().parse::<u64>().unwrap()).sum(),
        )
    }

    fn measure(name: &str, command: &str, keys: &str) {
        let (mut bytes, mut times) = (Vec::new(), Vec::new());
        // Each game is a random first piece, moved to and fro in each rotation.
        for _ in 0..GAMES {
            let home = Home::new();
            let mut game = start(&home, command, keys);
            for _ in 0..4 {
                for key in [LEFT, RIGHT].repeat(MOVES_A_ROTATION / 2) {
                    let (count, time) = answer(&mut game, key);
                    bytes.push(count);
                    times.push(time);
                }
                answer(&mut game, UP);
            }
        }
        bytes.sort_unstable();
        times.sort_unstable();

        let home = Home::new();
        let mut game = start(&home, command, keys);
        // A move first, so that the game is being saved as well.
        answer(&mut game, LEFT);
        let (before, started) = (processor_time(&game), Instant::now());
        while let Some(left) = IDLE.checked_sub(started.elapsed()) {
            game.read(left);
        }
        let load = (processor_time(&game) - before).as_secs_f64() / started.elapsed().as_secs_f64();

        let (median, high) = (bytes.len() / 2, bytes.len() * 95 / 100);
        let millis = |index: usize| times[index].as_secs_f64() * 1000.0;
        println!(
            "{name:<24} {:>6} {:>6} {:>9.3} {:>9.3} {:>8.3}",
            bytes[median],
            bytes[high],
            millis(median),
            millis(high),
            load * 100.0
        );
    }

    pub fn main() {
        println!("{:<24} {:>13} {:>19} {:>8}", "", "bytes a move", "ms to answer", "idle");
        println!(
            "{:<24} {:>6} {:>6} {:>9} {:>9} {:>8}",
            "", "median", "95%", "median", "95%", "% core"
        );
        measure("tetris, marathon", &format!("'{TETRIS}' play"), "");
        measure("tetris, sprint", &format!("'{TETRIS}' play --mode sprint"), "");
        let peers: Vec<_> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
        for peer in peers.chunks(2) {
            measure(
                peer[0].rsplit('/').next().unwrap_or_default(),
                &peer[0],
                peer.get(1).map_or("", String::as_str),
            );
        }
        println!("{:<24} {:>6} {:>6} {:>9} {:>9} {:>8}", "target, at most", 200, "", 0.5, "", 0.1);
    }
}

fn main() {
    #[cfg(target_os = "linux")]
    linux::main();
    #[cfg(not(target_os = "linux"))]
    panic!("this benchmark reads the processor time from Linux's /proc");
}
