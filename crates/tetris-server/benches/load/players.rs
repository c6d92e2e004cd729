//! The load: rooms of two real clients, who play with ten key events a second each.

#[path = "../../../tetris-net/tests/support/player.rs"]
mod player;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use fastrand::Rng;
use futures_util::{SinkExt, StreamExt};
use tetris_core::{Button, Input, Millis, Seat};
use tetris_net::client::{Errand, Socket, SocketEvent, Status};
use tetris_net::protocol::{Profile, Request, Terms};
use tetris_net::{Address, Client, Line};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::{sleep, sleep_until};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

type Connection = WebSocketStream<MaybeTlsStream<TcpStream>>;

#[derive(Default)]
pub struct Counts {
    /// From each key's leaving one player to its reaching the other.
    pub waits: Vec<Duration>,
    pub attacks: usize,
    /// Connections that ended before their time.
    pub cuts: u32,
}

#[derive(Clone, Default)]
pub struct Tally(Rc<RefCell<Counts>>);

impl Tally {
    pub fn take(&self) -> Counts {
        self.0.take()
    }
}

/// For each seat, the keys that are on their way, and when each left.
type InFlight = Rc<RefCell<[VecDeque<(Line, Instant)>; 2]>>;

/// What a client has yet to hear, and what it has said.
#[derive(Clone, Default)]
struct Queues(Rc<RefCell<(VecDeque<SocketEvent>, Vec<String>)>>);

impl Socket for Queues {
    fn open(&mut self, _: &str) {
        self.0.borrow_mut().0.push_back(SocketEvent::Opened);
    }

    fn send(&mut self, frame: &str) {
        self.0.borrow_mut().1.push(frame.into());
    }

    fn close(&mut self) {}

    fn next_event(&mut self) -> Option<SocketEvent> {
        self.0.borrow_mut().0.pop_front()
    }
}

struct Player {
    seat: Seat,
    /// `None` at the relay, which is sent the same kind of lines with no game behind them.
    client: Option<Client>,
    queues: Queues,
    started: Instant,
    rng: Rng,
    plan: Vec<Button>,
    down: Option<Button>,
    in_flight: InFlight,
    tally: Tally,
}

impl Player {
    /// Presses the next button, or lets go of the last.
    fn press(&mut self) {
        let (seat, now) = (self.seat, self.started.elapsed());
        if self.client.as_ref().is_some_and(|client| !client.takes_keys(seat, now)) {
            return self.plan.clear();
        }
        let game =
            self.client.as_ref().and_then(Client::followed).map(|it| it.stream(seat).lane.game());
        let input = self.down.take().map(Input::Release).unwrap_or_else(|| {
            if self.plan.is_empty() {
                self.plan = game
                    .map_or(vec![Button::HardDrop, Button::Left, Button::RotateCw], player::plan);
            }
            Input::Press(*self.down.insert(self.plan.pop().unwrap()))
        });
        match &mut self.client {
            Some(client) => client.play(seat, Millis(u32::MAX), input, now),
            None => self
                .queues
                .send(&format!("{}\n", Line::new(Millis::from_duration(now), seat, input))),
        }
    }

    async fn say(&mut self, connection: &mut Connection) -> Option<()> {
        self.client.iter_mut().for_each(|client| client.advance(self.started.elapsed()));
        let frames = std::mem::take(&mut self.queues.0.borrow_mut().1);
        for frame in frames {
            let keys = keys_in(&frame).map(|line| (line, Instant::now()));
            self.in_flight.borrow_mut()[self.seat.index()].extend(keys);
            connection.send(Message::text(frame)).await.ok()?;
        }
        Some(())
    }

    fn hear(&mut self, frame: &str) {
        let counts = &mut *self.tally.0.borrow_mut();
        for line in keys_in(frame).filter(|line| line.seat != self.seat) {
            // A key that came after the end of its round is never passed on.
            let in_flight = &mut self.in_flight.borrow_mut()[line.seat.index()];
            let sent = std::iter::from_fn(|| in_flight.pop_front()).find(|(sent, _)| *sent == line);
            counts.waits.extend(sent.map(|(_, when)| when.elapsed()));
        }
        counts.attacks += frame.matches("\"attack\"").count() * self.seat.index();
        if self.client.is_some() {
            self.queues.0.borrow_mut().0.push_back(SocketEvent::Frame(frame.into()));
        }
    }

    /// Acts on what has been heard. Like a game with frames, it does so in its own time.
    fn listen(&mut self) {
        let Some(client) = &mut self.client else { return };
        client.listen(self.started.elapsed());
        let is_playing = client.followed().is_some_and(|followed| !followed.is_over());
        if !is_playing && client.lobby().member(client.member()).is_some_and(|me| !me.ready) {
            client.ask(&Request::Ready(Some(client.lobby().version)));
        }
    }

    /// Plays until `end`, and tells the room's code when it is known. `None` if it is cut short.
    async fn run(
        &mut self,
        url: String,
        end: Instant,
        mut told: Option<oneshot::Sender<String>>,
    ) -> Option<()> {
        let config = WebSocketConfig::default().read_buffer_size(512);
        let (mut connection, _) = connect_async_with_config(url, Some(config), true).await.ok()?;
        self.listen();
        let mut key = std::pin::pin!(sleep(Duration::ZERO));
        while Instant::now() < end {
            tokio::select! {
                frame = connection.next() => {
                    self.hear(frame?.ok()?.to_text().ok()?);
                    continue;
                }
                () = &mut key => {}
            }
            let next = key.deadline() + Duration::from_millis(self.rng.u64(50..=150));
            key.as_mut().reset(next);
            self.listen();
            self.press();
            self.say(&mut connection).await?;
            if let Some(client) = &self.client {
                matches!(client.status(Duration::ZERO), Status::Connecting | Status::Connected)
                    .then_some(())?;
                _ = client.code().and_then(|code| told.take()?.send(code.to_string()).ok());
            }
        }
        // Half say goodbye, and half just go.
        self.client.iter_mut().filter(|_| self.rng.bool()).for_each(Client::leave);
        _ = self.say(&mut connection).await;
        Some(())
    }
}

fn keys_in(frame: &str) -> impl Iterator<Item = Line> {
    let lines = frame
        .lines()
        .filter(|line| !line.starts_with('{'))
        .filter_map(|line| line.parse::<Line>().ok());
    lines.filter(|line| matches!(line.input, Some(Input::Press(_) | Input::Release(_))))
}

/// One room, from after a `delay` until its `end`.
pub async fn room(
    server: String,
    number: u32,
    is_bare: bool,
    delay: Duration,
    end: Instant,
    tally: Tally,
) {
    sleep_until((Instant::now() + delay).into()).await;
    let (address, in_flight): (Address, _) = (server.parse().unwrap(), InFlight::default());
    let play = async |seat: usize, errand: Errand, path: String, told| {
        let queues = Queues::default();
        let client = (!is_bare).then(|| {
            Client::new(Box::new(queues.clone()), address.clone(), Profile::default(), errand)
        });
        let (rng, in_flight) =
            (Rng::with_seed(2 * u64::from(number) + seat as u64), in_flight.clone());
        let (seat, started) = (Seat::ALL[seat], Instant::now());
        let mut player = Player {
            seat,
            client,
            queues,
            started,
            rng,
            plan: Vec::new(),
            down: None,
            in_flight,
            tally: tally.clone(),
        };
        let is_cut = player.run(address.socket(None) + &path, end, told).await.is_none()
            && Instant::now() < end;
        tally.0.borrow_mut().cuts += u32::from(is_cut);
    };
    let ((tell, told), host) =
        (oneshot::channel::<String>(), Errand::Host(Terms { seats: 2, ..Terms::default() }));
    if is_bare {
        tokio::join!(
            play(0, host.clone(), format!("/{number}"), None),
            play(1, host, format!("/{number}"), None)
        );
        return;
    }
    let guest = async {
        if let Ok(code) = told.await {
            play(1, Errand::Join(code.parse().unwrap()), format!("/{code}"), None).await;
        }
    };
    tokio::join!(play(0, host, String::new(), Some(tell)), guest);
}
