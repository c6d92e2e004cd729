//! The server under load on this computer, beside a bare relay on axum. It reads /proc, so it needs Linux.
//!
//! With no argument it takes two minutes; a number is that of the rooms.
//! `churn [MINUTES]` opens, plays and drops rooms instead.

#[path = "load/players.rs"]
mod players;
#[path = "load/relay.rs"]
mod relay;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use players::Tally;
use tokio::task::{LocalSet, spawn_local};
use tokio::time::sleep;

/// For all to connect and for the countdown to pass; and the time that is measured.
const WARMING: Duration = Duration::from_secs(9);
const MEASURED: Duration = Duration::from_secs(20);
/// Rooms that churn opens in a second, and the longest that each is played in.
const CHURN: (u32, Duration) = (20, Duration::from_secs(12));

/// A server's process, which ends when this is dropped.
struct Process {
    child: Child,
    address: String,
}

impl Process {
    fn start(is_bare: bool) -> Self {
        let mut command = match is_bare {
            true => Command::new(std::env::current_exe().unwrap()),
            false => Command::new(env!("CARGO_BIN_EXE_tetris-server")),
        };
        command.args(if is_bare {
            &["relay"][..]
        } else {
            &["--listen=127.0.0.1:0", "--per-address=5000"]
        });
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, address: first.rsplit(' ').next().unwrap().into() }
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{name}", self.child.id()))
            .expect("this needs Linux")
    }

    /// User and system time, in seconds. Linux counts them in hundredths.
    fn processor(&self) -> f64 {
        self.read("stat")
            .split(' ')
            .skip(13)
            .take(2)
            .map(|ticks| ticks.parse::<f64>().unwrap() / 100.0)
            .sum()
    }

    fn resident_kb(&self) -> f64 {
        let status = self.read("status");
        status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The seconds that a virtual machine's processors have waited for their host. Any makes delays longer.
fn stolen() -> f64 {
    let stat = std::fs::read_to_string("/proc/stat").expect("this needs Linux");
    stat.split_whitespace().nth(8).unwrap().parse::<f64>().unwrap() / 100.0
}

/// Prints a row of figures, and returns the processor time for each key.
async fn measure(rooms: u32, is_bare: bool) -> f64 {
    let (server, tally) = (Process::start(is_bare), Tally::default());
    let (idle_kb, end) =
        (server.resident_kb(), Instant::now() + WARMING + MEASURED + Duration::from_millis(500));
    for room in 0..rooms {
        let delay = Duration::from_secs(4) * room / rooms;
        spawn_local(players::room(
            server.address.clone(),
            room,
            is_bare,
            delay,
            end,
            tally.clone(),
        ));
    }
    sleep(WARMING).await;
    tally.take();
    let (before, stolen_before) = (server.processor(), stolen());
    sleep(MEASURED).await;
    let (processor, counts, kb) =
        (server.processor() - before, tally.take(), server.resident_kb() - idle_kb);
    let (mut waits, players) = (counts.waits, f64::from(2 * rooms));
    waits.sort_unstable();
    let ms = |share: f64| waits[(share * (waits.len() - 1) as f64) as usize].as_secs_f64() * 1e3;
    let (keys, seconds) = (waits.len() as f64, MEASURED.as_secs_f64());
    println!(
        "{:6} {rooms:5} {:7.1} {:7.2} {:7.2} {:8.1} {:7.1} {:7.1} {:7.1} {:7} {:5} {:8.1}",
        if is_bare { "relay" } else { "server" },
        keys / players / seconds,
        ms(0.5),
        ms(0.99),
        ms(1.0),
        100.0 * processor / seconds,
        1e6 * processor / keys,
        kb / players,
        counts.attacks,
        counts.cuts,
        100.0 * (stolen() - stolen_before) / seconds,
    );
    sleep(end - Instant::now() + Duration::from_millis(200)).await;
    processor / keys
}

async fn compare(sizes: &[u32]) {
    println!(
        "       rooms  keys/s  50% ms  99% ms  most ms  % core  µs/key  KB each attacks  cuts % stolen"
    );
    for &rooms in sizes {
        let (server, relay) = (measure(rooms, false).await, measure(rooms, true).await);
        println!(
            "the server takes {:.2} times the relay's processor time for a key",
            server / relay
        );
    }
}

async fn churn(minutes: u32) {
    let (server, tally, mut pace) = (
        Process::start(false),
        Tally::default(),
        tokio::time::interval(Duration::from_secs(1) / CHURN.0),
    );
    println!("minute   rooms     keys      KB");
    for minute in 1..=minutes {
        for room in (minute - 1) * 60 * CHURN.0..minute * 60 * CHURN.0 {
            pace.tick().await;
            let end = Instant::now() + CHURN.1.mul_f64(fastrand::Rng::with_seed(room.into()).f64());
            spawn_local(players::room(
                server.address.clone(),
                room,
                false,
                Duration::ZERO,
                end,
                tally.clone(),
            ));
        }
        println!(
            "{minute:6} {:7} {:8} {:7}",
            minute * 60 * CHURN.0,
            tally.take().waits.len(),
            server.resident_kb()
        );
    }
}

fn main() {
    tetris_server::cli::allow_many_sockets();
    let args = Vec::from_iter(std::env::args().skip(1).filter(|arg| arg != "--bench"));
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    match args.first().map(String::as_str) {
        Some("relay") => relay::run(),
        Some("churn") => LocalSet::new()
            .block_on(&runtime(), churn(args.get(1).map_or(10, |it| it.parse().unwrap()))),
        Some(rooms) => LocalSet::new().block_on(&runtime(), compare(&[rooms.parse().unwrap()])),
        None => LocalSet::new().block_on(&runtime(), compare(&[100, 1000])),
    }
}
