//! Nothing that anyone sends makes the parser, a room or a client panic, hang or lose its way.
//! `CASES=100000 cargo test --release -p tetris-net --test fuzz` tries more.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;
use tetris_core::{Button, Input, Millis, Seat};
use tetris_formats::replay::Replay;
use tetris_net::client::{Ending, Errand, Socket, SocketEvent, Status};
use tetris_net::protocol::{self, Hello, Link, Message, Notice, Profile, Reason, Request, Terms};
use tetris_net::{Client, Code, Room};

const NUMBERS: [&str; 10] =
    ["0", "1", "2", "3", "8", "9", "255", "-1", "4294967295", "18446744073709551615"];
const REQUESTS: [&str; 11] = [
    r#"{"ping":#}"#,
    r#"{"round":#}"#,
    r#"{"ready":#}"#,
    r#"{"seated":true}"#,
    r#"{"seated":false}"#,
    r#"{"add-bot":#}"#,
    r#"{"remove":#}"#,
    r#"{"handicap":{"member":#,"percent":#}}"#,
    r#"{"terms":{"rules":"height = 5\ngravity = #","seats":#,"first-to":#,"seed":#}}"#,
    r#"{"profile":{"name":"\u0000#","handling":"repeat_rate = #"}}"#,
    "\"leave\"",
];
const INPUTS: [&str; 8] = [
    "",
    " hard-drop",
    " +left",
    " -left",
    " +soft-drop",
    " charge right",
    " garbage # #",
    " resign",
];

fn cases(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("CASES").map_or(usual, |count| count.parse().unwrap())
}

/// With a number for each `#`, mostly a small one.
fn filled(form: &str, rng: &mut Rng) -> String {
    let mut number =
        || NUMBERS[if rng.u8(..4) > 0 { rng.usize(..4) } else { rng.usize(..NUMBERS.len()) }];
    form.split_inclusive('#').map(|part| part.replace('#', number())).collect()
}

fn damaged(text: &str, rng: &mut Rng) -> String {
    let mut symbols = Vec::from_iter(text.chars());
    let (at, other) = (rng.usize(..=symbols.len()), rng.usize(..=symbols.len()));
    let digits = symbols[at..]
        .iter()
        .position(char::is_ascii_digit)
        .map_or(at..at, |it| at + it..at + it + 1);
    match rng.u8(..5) {
        0 => drop(symbols.drain(at.min(other)..at.max(other))),
        1 => symbols.extend_from_within(at.min(other)..at.max(other)),
        2 => symbols.insert(at, [rng.char(..), '\n', ' ', '"', '{'][rng.usize(..5)]),
        _ => drop(symbols.splice(digits, NUMBERS[rng.usize(..NUMBERS.len())].chars())),
    }
    symbols.into_iter().collect()
}

#[test]
fn what_the_parser_takes_it_writes_back_as_the_same() {
    let mut taken = 0;
    for seed in cases(20_000) {
        let rng = &mut Rng::with_seed(seed);
        let form = if rng.bool() {
            REQUESTS[rng.usize(..REQUESTS.len())].into()
        } else {
            format!("# #{}", INPUTS[rng.usize(..INPUTS.len())])
        };
        let text = damaged(&filled(&form, rng), rng);
        assert!(Hello::read(&text).is_err());
        for message in protocol::read::<Request>(&text).flatten() {
            let mut again = String::new();
            match &message {
                Message::Line(line) => line.write(&mut again),
                Message::Other(request) => protocol::write(&mut again, request),
            }
            assert_eq!(Vec::from_iter(protocol::read(&again)), [Ok(message)]);
            taken += 1;
        }
    }
    assert!(taken > 1000, "{taken}");
}

/// A socket that hears what a test puts in it.
#[derive(Clone, Default)]
struct Script(Rc<RefCell<VecDeque<SocketEvent>>>);

impl Socket for Script {
    fn open(&mut self, _: &str) {}
    fn send(&mut self, _: &str) {}
    fn close(&mut self) {}
    fn next_event(&mut self) -> Option<SocketEvent> {
        self.0.borrow_mut().pop_front()
    }
}

/// A client that has been sent `frames`, and has pressed keys between them.
fn client_after(frames: &[String]) -> Client {
    let (script, errand) = (Script::default(), Errand::Host(Terms::default()));
    let mut client = Client::new(
        Box::new(script.clone()),
        "localhost".parse().unwrap(),
        Profile::default(),
        errand,
    );
    client.listen(Duration::ZERO);
    for (now, frame) in (0..).map(|step| Duration::from_millis(250 * step)).zip(frames) {
        script.0.borrow_mut().push_back(SocketEvent::Frame(frame.clone()));
        client.listen(now);
        for seat in Seat::ALL {
            client.play(seat, Millis(u32::MAX), Input::Tap(Button::HardDrop), now);
        }
        client.advance(now);
        _ = (client.next_deadline(now), client.ticket());
    }
    client
}

/// Lets three connections do as they like in a room. Returns it, and all that a watcher was sent.
fn rough_room(rng: &mut Rng) -> (Room, Duration, Vec<String>) {
    let terms = Terms { rules: "height = 5".into(), first_to: 2, ..Terms::default() };
    let (mut room, mut now) =
        (Room::new(Code::new(None, 0).unwrap(), terms, 0).unwrap(), Duration::ZERO);
    let hello = |fields: &str| Hello::read(&format!(r#"{{"hello":{{"version":1,{fields}}}}}"#));
    let mut links =
        [0, 1, 2].map(|who| room.enter(&Hello::default(), who.to_string(), now).unwrap());
    let watcher = room.enter(&hello(r#""watch":true"#).unwrap(), "watcher".into(), now).unwrap();
    let (mut frames, mut round, mut starts) = (Vec::new(), 0, 0);
    for _ in 0..300 {
        now += Duration::from_millis(rng.u64(..150));
        room.tick(now);
        let (who, time) = (rng.usize(..3), (now.as_millis() as u64).saturating_sub(starts));
        let line = |rng: &mut Rng, inputs| {
            format!("{time} {}{}\n", who + 1, filled(INPUTS[rng.usize(..inputs)], rng))
        };
        let frame = match rng.u8(..100) {
            0 => damaged(&line(rng, INPUTS.len()), rng),
            1 => line(rng, INPUTS.len()),
            2..6 => filled(REQUESTS[rng.usize(..REQUESTS.len())], rng),
            6..10 => {
                room.disconnect(links[who], now);
                let unheard =
                    format!(r#"{{"round":{round},"after":#,"lines":{:?}}}"#, line(rng, 6));
                let resume = format!(
                    r#""resume":{{"token":"{who}","match":#,"read":#,"unheard":{unheard}}}"#
                );
                let back =
                    hello(&filled(&resume, rng)).and_then(|it| room.enter(&it, String::new(), now));
                links[who] = back
                    .or_else(|_| room.enter(&Hello::default(), who.to_string(), now))
                    .unwrap_or(Link(0));
                continue;
            }
            _ if room.is_playing() && time > 0 => {
                format!("{{\"round\":{round}}}\n{}", line(rng, 6))
            }
            _ => format!("{{\"ready\":{}}}", room.lobby().version),
        };
        room.receive(links[who], &frame, now);
        room.receive(watcher, r#"{"ping":0}"#, now);
        while let Some(frame) = room.next_frame(watcher, now) {
            for message in protocol::read(&frame.text) {
                if let Message::Other(Notice::Ruling(protocol::Ruling::Round {
                    serial,
                    starts: at,
                })) = message.unwrap()
                {
                    (round, starts) = (serial, at);
                }
            }
            frames.push(frame.text);
        }
        let lobby = room.lobby();
        assert!(lobby.seated().count() <= 8);
        assert!(
            lobby.member(lobby.owner).is_some_and(|it| it.bot.is_none())
                || lobby.members.iter().all(|it| it.bot.is_some())
        );
    }
    (room, now, frames)
}

#[test]
fn whatever_members_send_a_watcher_gets_a_sound_record_and_the_room_empties() {
    let mut rounds = 0;
    for seed in cases(150) {
        let (mut room, now, frames) = rough_room(&mut Rng::with_seed(seed));
        let watcher = client_after(&frames);
        let status = watcher.status(now);
        assert!(
            !matches!(status, Status::Ended(Ending::Told(Reason::Malformed(_)))),
            "{seed}: {status:?}"
        );
        if let Some(followed) = watcher.followed() {
            followed.replay_so_far().to_string().parse::<Replay>().unwrap().play().unwrap();
            rounds += followed.outcomes().len();
        }
        for seconds in [15, 45] {
            room.tick(now + Duration::from_secs(seconds));
        }
        for link in Vec::from_iter(room.due()) {
            while room.next_frame(link, now).is_some() {}
        }
        assert!(room.is_deserted(), "{seed}");
    }
    assert!(rounds > 30, "{rounds}");
}

#[test]
fn whatever_a_server_sends_the_client_keeps_a_replay_that_plays() {
    let mut refused = 0;
    for seed in cases(60) {
        let rng = &mut Rng::with_seed(seed);
        // The watcher's link is the fourth, so as the first it is handed a seat.
        let frames = Vec::from_iter(
            rough_room(rng).2.iter().map(|it| it.replace("\"link\":4,", "\"link\":1,")),
        );
        for _ in 0..8 {
            let (mut frames, at) = (frames.clone(), rng.usize(..frames.len()));
            frames[at] = damaged(&frames[at], rng);
            let client = client_after(&frames);
            refused += u32::from(matches!(
                client.status(Duration::ZERO),
                Status::Ended(Ending::Told(Reason::Malformed(_)))
            ));
            client.followed().into_iter().for_each(|it| _ = it.replay_so_far().play().unwrap());
        }
    }
    assert!(refused > 30, "{refused}");
}
