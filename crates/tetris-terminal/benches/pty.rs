//! Measures the real program through a pty at 80x24, in true colour: the bytes for a sideways move,
//! the time to answer a key, and the load while a piece just falls.
//!
//! To measure other games beside it, pass pairs of a shell command and the keys that take it from
//! its first screen into play, with `\r` for Enter. They all run at once and get each key in turn,
//! so whatever else the machine does falls on them alike.

#[cfg(target_os = "linux")]
#[path = "../tests/support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
mod linux {
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use crate::support::pty::{LEFT, RIGHT, Terminal, UP};
    use crate::support::{Home, TETRIS};

    const GAMES: usize = 35;
    const MOVES_A_ROTATION: usize = 4;
    const IDLE_GAMES: usize = 3;
    const IDLE: Duration = Duration::from_secs(12);
    /// Long enough for any game's countdown.
    const START: Duration = Duration::from_millis(2000);
    /// A silence this long ends an answer.
    const QUIET: Duration = Duration::from_millis(25);

    #[derive(Default)]
    struct Program {
        name: String,
        command: String,
        keys: String,
        bytes: Vec<usize>,
        times: Vec<Duration>,
        /// Its processor time while idle, and how long it was watched.
        idle: (Duration, Duration),
        /// The bytes that it wrote meanwhile.
        idle_bytes: usize,
    }

    impl Program {
        fn new(name: &str, command: &str, keys: &str) -> Self {
            let (name, command) = (name.into(), format!("exec {command}"));
            Self { name, command, keys: keys.replace("\\r", "\r"), ..Self::default() }
        }

        fn start(&self) -> (Terminal, Home) {
            let home = Home::new();
            let mut game = Terminal::spawn(home.command("sh").args(["-c", &self.command]));
            assert!(game.read(Duration::from_secs(10)) > 0, "{} shows nothing", self.name);
            for key in self.keys.chars() {
                sleep(Duration::from_millis(300));
                game.send(&key.to_string());
            }
            (game, home)
        }
    }

    /// Starts a game of each, with one move made, so that it is being saved as well.
    fn start_all(programs: &[Program]) -> Vec<(Terminal, Home)> {
        let mut games: Vec<_> = programs.iter().map(Program::start).collect();
        sleep(START);
        games.iter_mut().for_each(|(game, _)| _ = answer(game, LEFT));
        games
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

    /// Moves a random first piece to and fro in each rotation.
    fn measure_moves(programs: &mut [Program]) {
        let mut games = start_all(programs);
        let a_rotation = [[RIGHT, LEFT].repeat(MOVES_A_ROTATION / 2), vec![UP]].concat();
        for key in a_rotation.repeat(4) {
            for (program, (game, _)) in programs.iter_mut().zip(&mut games) {
                let (bytes, time) = answer(game, key);
                // A key with no answer in time would count as the quickest of all.
                if key != UP && bytes > 0 {
                    program.bytes.push(bytes);
                    program.times.push(time);
                }
            }
        }
    }

    fn measure_idle(programs: &mut [Program]) {
        let mut games = start_all(programs);
        let before: Vec<_> = games.iter().map(|(game, _)| processor_time(game)).collect();
        let started = Instant::now();
        while started.elapsed() < IDLE {
            sleep(4 * QUIET);
            for (program, (game, _)) in programs.iter_mut().zip(&mut games) {
                while let count @ 1.. = game.read(Duration::ZERO) {
                    program.idle_bytes += count;
                }
            }
        }
        for ((program, (game, _)), before) in programs.iter_mut().zip(&games).zip(before) {
            program.idle.0 += processor_time(game) - before;
            program.idle.1 += started.elapsed();
        }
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

    fn report(program: Program) {
        let Program { name, mut bytes, mut times, idle: (busy, watched), idle_bytes, .. } = program;
        assert!(bytes.len() > GAMES * MOVES_A_ROTATION * 3, "{name} left many keys unanswered");
        bytes.sort_unstable();
        times.sort_unstable();
        let (median, high) = (bytes.len() / 2, bytes.len() * 95 / 100);
        let millis = |index: usize| times[index].as_secs_f64() * 1000.0;
        println!(
            "{name:<24} {:>6} {:>6} {:>6} {:>9.3} {:>9.3} {:>8.3} {:>8.0}",
            bytes.iter().sum::<usize>() / bytes.len(),
            bytes[median],
            bytes[high],
            millis(median),
            millis(high),
            busy.div_duration_f64(watched) * 100.0,
            idle_bytes as f64 / watched.as_secs_f64()
        );
    }

    pub fn main() {
        let mut programs =
            Vec::from([("tetris", ""), ("tetris, sprint", "--mode sprint")].map(
                |(name, options)| Program::new(name, &format!("'{TETRIS}' play {options}"), ""),
            ));
        let peers: Vec<_> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
        programs.extend(peers.chunks(2).map(|peer| {
            let name = peer[0].rsplit('/').next().unwrap_or_default();
            Program::new(name, &peer[0], peer.get(1).map_or("", String::as_str))
        }));
        (0..GAMES).for_each(|_| measure_moves(&mut programs));
        (0..IDLE_GAMES).for_each(|_| measure_idle(&mut programs));

        println!("{:<24} {:>20} {:>19} {:>17}", "", "bytes a move", "ms to answer", "idle");
        println!(
            "{:<24} {:>6} {:>6} {:>6} {:>9} {:>9} {:>8} {:>8}",
            "", "mean", "median", "95%", "median", "95%", "% core", "bytes/s"
        );
        programs.into_iter().for_each(report);
    }
}

fn main() {
    #[cfg(target_os = "linux")]
    linux::main();
    #[cfg(not(target_os = "linux"))]
    panic!("this benchmark reads the processor time from Linux's /proc");
}
