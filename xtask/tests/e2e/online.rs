//! The real games in one room, through the real server, and through nginx.

use std::net::{Ipv4Addr, TcpListener, TcpStream};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use xshell::{Shell, cmd};
use xtask::ci::nginx;
use xtask::folders;
use xtask::home::Home;
use xtask::process::Owned;
use xtask::program::Program;
use xtask::screen::Screen;
use xtask::waiting::{wait_for, wait_until};
use xtask::web::browser::Browser;

use crate::rig::page::FOLDER;
use crate::rig::programs::BUILT;
use crate::rig::serving::{Cable, Running, server};
use crate::rig::tmux::Terminal;

/// The inputs of a seat that end in `word`, in a replay.
fn count(replay: &str, seat: u8, word: &str) -> usize {
    replay.lines().filter(|line| line.split(' ').skip(1).eq([&seat.to_string(), word])).count()
}

/// Keeps all that the server has said to the page.
const LISTEN: &str = "
    var heard = '';
    WebSocket = class extends WebSocket {
        listening = this.addEventListener('message', event => heard += event.data);
    };";

#[test]
fn a_terminal_plays_a_browser_to_a_result_through_a_cut_and_a_reload() -> Result<()> {
    let (home, programs) = (Home::new("name = \"Ada\"")?, &*BUILT);
    let (_server, host) = server(programs, &home, &["--site", &FOLDER.to_string_lossy()])?;
    let (cable, browser) = (Cable::to(&host)?, Browser::start()?);
    // Software has to draw it, and the match is on a real clock.
    browser.devtools(
        "Emulation.setDeviceMetricsOverride",
        json!({ "width": 400, "height": 300, "deviceScaleFactor": 1, "mobile": false }),
    )?;
    crate::rig::page::before_the_page(&browser, LISTEN)?;
    let args = ["host", "--server", &cable.host, "--first-to", "1"];
    let terminal = Terminal::open(&programs.file(Program::Terminal), &home, &args)?;
    terminal.wait_for("Copy the link")?;
    let link = terminal
        .screen()?
        .split_whitespace()
        .find(|word| word.starts_with("http://"))
        .context("no link")?
        .replace(&cable.host, &host);
    browser.load(&link)?;
    terminal.wait_for("Player")?;
    let heard = |pattern: &str| {
        wait_until(pattern, || Ok(browser.evaluate(&format!("/{pattern}/m.test(heard)"))? == true))
    };
    heard("lobby")?;
    browser.next_frames()?;
    browser.press("Enter")?;
    terminal.press(&["Enter"])?;

    heard(r"^\d+ 1$")?;
    heard(r"^\d+ 2$")?;
    browser.press("Space")?;
    terminal.press(&["Space"])?;
    heard(r"2 \+hard-drop")?;
    heard("1 hard-drop")?;
    cable.cut();
    wait_until("the terminal to come back", || Ok(cable.is_in_use()))?;
    heard(r#"hand":."seat":1,"link":3"#)?;
    browser.load(&link)?;
    heard(r#"hand":."seat":2,"link":4"#)?;
    browser.next_frames()?;
    browser.press("KeyC")?;
    heard(r"2 \+hold")?;

    terminal.press(&["Space"; 30])?;
    terminal.wait_for("Player wins")?;
    let in_browser = wait_for("the browser's replay", || browser.stored("replays"))?;
    let ending = programs.ending_of_text(&in_browser)?;
    ensure!(
        ending == programs.ending(&home.game("replays").context("no replay")?)?
            && ending["winner"] == 2,
        "{ending}"
    );
    ensure!(
        count(&in_browser, 2, "+hard-drop") == 1 && count(&in_browser, 2, "+hold") == 1,
        "{in_browser}"
    );
    browser.check_console()
}

#[test]
fn a_window_joins_a_room_and_plays() -> Result<()> {
    let (home, programs, screen) = (Home::new("")?, &*BUILT, Screen::start()?);
    let hosting = "host --listen 127.0.0.1:0 --first-to 1 --bot 1 --json";
    let other = Home::new("")?;
    let mut host =
        Running::start(other.command(programs.file(Program::Terminal)).args(hosting.split(' ')))?;
    let window = screen.open(
        home.command(programs.file(Program::Desktop)),
        &home,
        &format!("join {}", host.line()?),
    )?;
    // Space says that it is ready, and then drops pieces.
    let replay = wait_for("the window to lose", || {
        window.xdotool("key space sleep 0.4")?;
        Ok(home.game("replays"))
    })?;
    let (line, ending) = (serde_json::from_str::<Value>(&host.line()?)?, programs.ending(&replay)?);
    ensure!(line["winner"] == 1 && line["rounds"] == ending["rounds"], "{line} {ending}");
    Ok(())
}

#[test]
fn two_nodes_behind_nginx_are_found_by_their_codes_over_tls() -> Result<()> {
    let (home, programs, sh) = (Home::new("")?, &*BUILT, Shell::new()?);
    let nodes = ["a", "b"].map(|node| server(programs, &home, &["--node", node, "--behind-proxy"]));
    let [(_a, a), (_b, b)] = nodes.map(Result::unwrap);
    sh.change_dir(home.file(""));
    let subject =
        "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
            .split(' ');
    let key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem".split(' ');
    cmd!(sh, "openssl req -x509 -days 2 -out chain.pem {key...} {subject...}")
        .quiet()
        .ignore_stderr()
        .run()?;
    let front = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.to_string();
    let shipped = sh.read_file(folders::root().join("packaging/nginx.conf"))?;
    let site = shipped
        .replace("127.0.0.1:7474", &a)
        .replace("127.0.0.1:7475", &b)
        .replace("listen 443", &format!("listen {front}"));
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|it| format!("{it}_temp_path {it};"))
        .concat();
    let whole = format!(
        "daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {temporary}\n{site} }}"
    );
    let conf = home.write("nginx.conf", &whole.replace("/etc/ssl/tetris/", ""))?;
    let _nginx = Owned(
        home.command(nginx::program())
            .args(["-e", "stderr", "-p"])
            .arg(home.file(""))
            .arg("-c")
            .arg(conf)
            .spawn()?,
    );
    wait_until("nginx", || Ok(TcpStream::connect(&front).is_ok()))?;

    home.write("low.toml", "base = 'versus'\nheight = 6")?;
    let tetris = |args: &str| {
        let mut command = home.command(programs.file(Program::Terminal));
        command.args(args.split(' ')).arg("--json").env("SSL_CERT_FILE", home.file("chain.pem"));
        command
    };
    let hosting = format!("host --server https://{front} --rules low.toml --first-to 1 --bot 10");
    let mut rooms = Vec::new();
    for _ in 0..2 {
        let mut host = Running::start(&mut tetris(&hosting))?;
        rooms.push((host.line()?, host));
    }
    rooms.sort_by(|one, other| one.0.cmp(&other.0));
    ensure!(rooms[0].0.contains("/a-") && rooms[1].0.contains("/b-"), "both rooms are on one node");
    let untrusting =
        tetris(&format!("join {} --bot 1", rooms[0].0)).env_remove("SSL_CERT_FILE").output()?;
    let said = String::from_utf8_lossy(&untrusting.stderr);
    ensure!(!untrusting.status.success() && said.contains("certificate"), "{said}");
    // In this order, taking turns between the nodes would send each to the wrong one.
    let guests = rooms
        .iter()
        .rev()
        .map(|(link, _)| Running::start(&mut tetris(&format!("join {link} --bot 1"))));
    for (mut guest, (_, host)) in
        guests.collect::<Result<Vec<_>>>()?.into_iter().zip(rooms.iter_mut().rev())
    {
        let line = guest.line()?;
        ensure!(line == host.line()? && line.contains("hashes"), "{line}");
    }
    Ok(())
}
