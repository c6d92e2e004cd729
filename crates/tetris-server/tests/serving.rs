//! The real program, through real sockets on this computer.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

const PROGRAM: &str = env!("CARGO_BIN_EXE_tetris-server");
const HELLO: &str = r#"{"hello":{"version":1,"terms":{"first-to":5}}}"#;

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start(args: &[&str]) -> Self {
        let mut command = Command::new(PROGRAM);
        command.args(["--listen", "127.0.0.1:0"]).args(args);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: first.strip_prefix("listening on http://").unwrap().into() }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// The whole answer, with the path sent just as it is.
    fn get(&self, path: &str) -> String {
        let (mut stream, mut answer) = (self.connect(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    /// Says `hello` at `/socket` and then `path`, by way of a proxy that says it is `from` there.
    fn greet_from(&self, from: &str, path: &str, hello: &str) -> Peer {
        let mut request = format!("ws://{}/socket{path}", self.host).into_client_request().unwrap();
        request.headers_mut().insert("X-Forwarded-For", from.parse().unwrap());
        let mut peer = Peer(tungstenite::client(request, self.connect()).unwrap().0, String::new());
        peer.say(hello);
        peer
    }

    fn greet(&self, path: &str, hello: &str) -> Peer {
        self.greet_from("192.0.2.1", path, hello)
    }

    /// A new room's owner, the path of the room, and the owner's token.
    fn open(&self) -> (Peer, String, String) {
        let mut owner = self.greet("", HELLO);
        let welcome = owner.hear("welcome");
        let field = |name| welcome.split(name).nth(1).unwrap().split('"').nth(2).unwrap();
        (owner, format!("/{}", field("\"code")), field("\"token").into())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A client, and the lines that it has yet to look at.
struct Peer(WebSocket<TcpStream>, String);

impl Peer {
    fn say(&mut self, frame: &str) {
        _ = self.0.send(Message::text(frame));
    }

    /// The next line that has `text` in it.
    #[track_caller]
    fn hear(&mut self, text: &str) -> String {
        for _ in 0..200 {
            if let Some((found, rest)) =
                self.1.find(text).map(|at| self.1.split_at(at + self.1[at..].find('\n').unwrap()))
            {
                let line = found.lines().last().unwrap().to_owned();
                self.1 = rest.into();
                return line;
            }
            let Ok(message) = self.0.read() else { break };
            self.1 += message.to_text().unwrap();
        }
        panic!("no {text} in {}", self.1);
    }
}

#[test]
fn the_sites_folder_is_all_that_it_serves_and_a_link_gets_the_page() {
    let top = tempfile::tempdir().unwrap();
    let site = top.path().join("site");
    std::fs::create_dir_all(site.join("inner")).unwrap();
    for (file, text) in [
        ("site/index.html", "the page"),
        ("site/a.wasm", "code"),
        ("site/.env", "secret"),
        ("secret", "secret"),
    ] {
        std::fs::write(top.path().join(file), text).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(top.path().join("secret"), site.join("link")).unwrap();
    let server = Server::start(&["--site", site.to_str().unwrap()]);
    for (path, part) in [
        ("/health", "ok"),
        ("/", "the page"),
        ("/eu-k3v9x2m70a?watch", "the page"),
        ("/a.wasm", "application/wasm"),
    ] {
        let answer = server.get(path);
        assert!(answer.starts_with("HTTP/1.1 200") && answer.contains(part), "{path}: {answer}");
    }
    let whole = format!("/{}", top.path().join("secret").display());
    for path in [
        "/../secret",
        "/%2e%2e/secret",
        "/inner/..%2f..%2fsecret",
        "/..\\secret",
        "/link",
        "/.env",
        "/inner",
        "/%00",
        &whole,
    ] {
        let answer = server.get(path);
        assert!(answer.starts_with("HTTP/1.1 4") && !answer.contains("secret"), "{path}: {answer}");
    }
}

#[test]
fn without_a_site_it_says_how_to_get_one_and_rooms_work() {
    let elsewhere = tempfile::tempdir().unwrap();
    let mut config = tetris_server::Config::on("127.0.0.1:0".parse().unwrap());
    let running = tetris_server::Server::bind(config.clone()).unwrap().spawn().unwrap();
    let mut server = Server::start(&[]);
    server.host = running.address().to_string().replace("http://", "");
    let (_owner, room, _) = server.open();
    assert!(server.get(&room).contains("cargo xtask build web"));
    config.site = Some(elsewhere.path().into());
    assert!(tetris_server::Server::bind(config).err().unwrap().to_string().contains("index.html"));
}

#[test]
fn bad_arguments_and_a_taken_port_are_named() {
    let server = Server::start(&[]);
    for (args, status, cause) in [
        (["--listen", &server.host], 1, "cannot listen on 127.0.0.1:"),
        (["--listen", "127.0.0.1:99999"], 2, "expected an address"),
        (["--node", "A-B"], 2, "small letters and digits"),
        (["--per-address", "0"], 2, "--per-address"),
    ] {
        let output = Command::new(PROGRAM).args(args).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && said.contains(cause), "{said}");
    }
}

#[test]
fn codes_start_with_the_node_and_no_two_codes_or_tokens_are_alike() {
    let server = Server::start(&["--node", "eu1"]);
    let [(_, one, first), (_, other, second)] = [server.open(), server.open()];
    assert!(one.starts_with("/eu1-") && one != other && first != second && first.len() == 32);
}

#[test]
fn what_is_refused_is_told_why_and_disturbs_nobody_else() {
    let server = Server::start(&[]);
    let (mut owner, room, _) = server.open();
    server.greet(&room, r#"{"hello":{"version":2}}"#).hear(r#"{"bye":{"version":1}}"#);
    server.greet(&room, "GET / HTTP/1.1").hear(r#"{"bye":{"malformed""#);
    server.greet("/0000000000", HELLO).hear(r#"{"bye":"no-room"}"#);
    server.greet(&room, &" ".repeat(40_000)).hear(r#"{"bye":"too-large"}"#);
    let [mut large, mut binary, mut fast] = [(); 3].map(|()| server.greet(&room, HELLO));
    large.say(&" ".repeat(40_000));
    large.hear(r#"{"bye":"too-large"}"#);
    binary.0.send(Message::binary(vec![0])).unwrap();
    binary.hear("frames are text");
    (0..10).for_each(|_| fast.say(&"\n".repeat(30_000)));
    fast.hear(r#"{"bye":"too-fast"}"#);
    owner.say(r#"{"ping":7}"#);
    owner.hear(r#"{"pong":{"ping":7"#);
}

#[test]
fn guessing_is_stopped_even_for_the_right_code_but_a_member_can_come_back() {
    let server = Server::start(&["--behind-proxy"]);
    let (_owner, room, token) = server.open();
    let is_stopped =
        |_: &u32| server.greet("/0000000000", HELLO).hear("bye").contains("too-many-tries");
    assert!((0..200).find(is_stopped).is_some_and(|tries| tries >= 20));
    // A try comes back every three seconds.
    let is_refused =
        |_| !is_stopped(&0) || server.greet(&room, HELLO).hear("{").contains("too-many-tries");
    assert!((0..6).map(is_refused).filter(|&is_refused| is_refused).count() >= 4);
    server
        .greet(&room, &format!(r#"{{"hello":{{"version":1,"resume":{{"token":"{token}"}}}}}}"#))
        .hear("welcome");
    server.greet_from("192.0.2.2", &room, HELLO).hear("welcome");
}

#[test]
fn an_address_has_only_so_many_connections_and_rooms_and_only_a_proxy_may_name_it() {
    for (flags, other_gets) in [(&["--behind-proxy"][..], "welcome"), (&[], "too-many-connections")]
    {
        let server = Server::start(&[&["--per-address", "2"], flags].concat());
        let rooms = [server.open(), server.open()];
        server.greet_from("192.0.2.9, 192.0.2.1", &rooms[0].1, HELLO).hear("too-many-connections");
        server.greet_from("192.0.2.2", &rooms[0].1, HELLO).hear(other_gets);
        // Their rooms wait for them, and still count.
        let room = rooms[0].1.clone();
        drop(rooms);
        assert!((0..500).any(|_| server.greet(&room, HELLO).hear("{").contains("welcome")));
        server.greet("", HELLO).hear("too-many-connections");
    }
}

#[test]
fn coming_and_going_without_end_is_refused() {
    let server = Server::start(&["--per-address", "4"]);
    let (_owner, room, _) = server.open();
    let visit = |_: &u32| {
        let mut guest = server.greet(&room, HELLO);
        let is_refused = guest.hear("{").contains("too-many-connections");
        guest.say("\"leave\"");
        while guest.0.read().is_ok() {}
        is_refused
    };
    assert!((0..1000).find(visit).is_some_and(|visits| visits >= 31));
}

#[test]
fn connections_that_never_ask_for_anything_count_too() {
    let server = Server::start(&["--per-address", "1"]);
    let mut idle = Vec::from_iter((0..18).map(|_| server.connect()));
    idle.iter().for_each(|stream| stream.set_nonblocking(true).unwrap());
    let is_refused = |stream: &mut TcpStream| stream.peek(&mut [0]).is_ok_and(|count| count > 0);
    let refused = (0..5000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(1));
        idle.iter_mut().position(is_refused)
    });
    let mut answer = [0; 12];
    idle[refused.unwrap()].read_exact(&mut answer).unwrap();
    assert_eq!(&answer, b"HTTP/1.1 429");
}

#[cfg(unix)]
#[test]
fn a_signal_lets_the_round_finish_and_a_second_does_not() {
    for signals in [1, 2] {
        let mut server = Server::start(&[]);
        let ((mut ada, room, _), (mut idle, ..)) = (server.open(), server.open());
        let mut bo = server.greet(&room, HELLO);
        for peer in [&mut ada, &mut bo] {
            peer.say(r#"{"ready":0}"#);
        }
        ada.hear("\"hand\"");
        let pid = rustix::process::Pid::from_child(&server.child);
        let terminate =
            || rustix::process::kill_process(pid, rustix::process::Signal::TERM).unwrap();
        terminate();
        idle.hear(r#"{"bye":"stopping"}"#);
        server.greet("", HELLO).hear(r#"{"bye":"stopping"}"#);
        assert!(server.get("/health").starts_with("HTTP/1.1 503"));
        if signals == 2 {
            terminate();
        } else {
            let number = |line: String| {
                line.rsplit(':').next().unwrap().trim_end_matches('}').parse::<u64>().unwrap()
            };
            let starts = number(bo.hear("starts"));
            while number(ada.hear("beat")) + 500 < starts {}
            bo.say("{\"round\":1}\n0 2 resign");
            ada.say("{\"round\":1}\n1 1");
            ada.hear(r#""winner":1"#);
        }
        ada.hear(r#"{"stopped":"stopping"}"#);
        assert!(server.child.wait().unwrap().success());
    }
}
