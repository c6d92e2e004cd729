//! A room and its clients, on a network whose delays and cuts come from a seed.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;
use tetris_net::client::{Socket, SocketEvent};
use tetris_net::protocol::{self, Hello, Link, Notice, Reason, Terms};
use tetris_net::room::TICK;
use tetris_net::{Code, Room};

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// One way of a connection: what is on its way, and when each arrives. `None` is its end.
type Pipe = VecDeque<(Duration, Option<SocketEvent>)>;

#[derive(Default)]
struct Connection {
    path: usize,
    up: Pipe,
    down: Pipe,
    link: Option<Link>,
    /// The server has closed it.
    is_over: bool,
    /// Nothing that is sent arrives any more.
    is_severed: bool,
}

/// The way from one client to the server.
#[derive(Default)]
struct Path {
    delay: u64,
    jitter: u64,
    /// Nothing gets through before this.
    stalled_until: Duration,
    /// No connection can be made before this.
    down_until: Duration,
    connection: Option<usize>,
}

/// How a path fails.
#[derive(Clone, Copy, Debug)]
pub enum Cut {
    /// Everything arrives, but late.
    Stall,
    /// Nothing arrives, and nobody is told.
    Silent,
    /// Both ends hear that the connection has closed.
    Reset,
}

pub struct Network {
    pub now: Duration,
    rng: Rng,
    paths: Vec<Path>,
    connections: Vec<Connection>,
}

impl Network {
    fn put(&mut self, connection: usize, is_up: bool, event: Option<SocketEvent>) {
        let connection = &mut self.connections[connection];
        let path = &self.paths[connection.path];
        let way = ms(path.delay + self.rng.u64(..=path.jitter));
        let pipe = if is_up { &mut connection.up } else { &mut connection.down };
        let last = pipe.back().map_or(self.now, |(time, _)| *time);
        if !connection.is_severed {
            pipe.push_back(((self.now.max(path.stalled_until) + way).max(last), event));
        }
    }

    pub fn cut(&mut self, path: usize, cut: Cut, length: Duration) {
        let (now, path) = (self.now, &mut self.paths[path]);
        if matches!(cut, Cut::Stall) {
            path.stalled_until = now + length;
            return;
        }
        path.down_until = now + length;
        if let Some(connection) = path.connection.map(|index| &mut self.connections[index]) {
            connection.is_severed = true;
            for pipe in [&mut connection.up, &mut connection.down] {
                pipe.truncate(self.rng.usize(..=pipe.len()));
                let last = pipe.back().map_or(now, |(time, _)| *time);
                pipe.extend(matches!(cut, Cut::Reset).then_some((last, None)));
            }
        }
    }

    /// When something next reaches the client on this `path`.
    pub fn arrival(&self, path: usize) -> Option<Duration> {
        Some(self.connections[self.paths[path].connection?].down.front()?.0)
    }
}

struct End(Rc<RefCell<Network>>, usize);

/// It ends any connection on that path.
pub fn socket(network: &Rc<RefCell<Network>>, path: usize) -> Box<dyn Socket> {
    let mut end = End(network.clone(), path);
    end.close();
    Box::new(end)
}

impl Socket for End {
    fn open(&mut self, _: &str) {
        self.close();
        let mut network = self.0.borrow_mut();
        let (index, is_severed) =
            (network.connections.len(), network.now < network.paths[self.1].down_until);
        network.connections.push(Connection { path: self.1, is_severed, ..Connection::default() });
        network.paths[self.1].connection = Some(index);
        network.put(index, false, Some(SocketEvent::Opened));
    }

    fn send(&mut self, frame: &str) {
        let mut network = self.0.borrow_mut();
        if let Some(connection) = network.paths[self.1].connection {
            network.put(connection, true, Some(SocketEvent::Frame(frame.into())));
        }
    }

    fn close(&mut self) {
        let mut network = self.0.borrow_mut();
        if let Some(connection) = network.paths[self.1].connection.take() {
            network.put(connection, true, None);
        }
    }

    fn next_event(&mut self) -> Option<SocketEvent> {
        let mut network = self.0.borrow_mut();
        let (now, connection) = (network.now, network.paths[self.1].connection?);
        let (_, event) =
            network.connections[connection].down.pop_front_if(|(time, _)| *time <= now)?;
        Some(event.unwrap_or(SocketEvent::Closed("closed".into())))
    }
}

/// What a server does round a room.
pub struct World {
    pub network: Rc<RefCell<Network>>,
    pub room: Room,
    pub code: Code,
    /// Why each member who has gone went.
    pub departures: Vec<Reason>,
    next_tick: Duration,
}

impl World {
    pub fn new(seed: u64, terms: Terms) -> Self {
        let (code, rng) = (Code::new(None, seed).unwrap(), Rng::with_seed(seed));
        let network = Network { now: ms(0), rng, paths: Vec::new(), connections: Vec::new() };
        Self {
            network: Rc::new(network.into()),
            room: Room::new(code.clone(), terms, seed).unwrap(),
            code,
            departures: Vec::new(),
            next_tick: TICK,
        }
    }

    pub fn now(&self) -> Duration {
        self.network.borrow().now
    }

    /// A new path, on which each message takes `delay` ms and up to `jitter` more.
    pub fn lay_path(&self, delay: u64, jitter: u64) -> usize {
        let paths = &mut self.network.borrow_mut().paths;
        paths.push(Path { delay, jitter, ..Path::default() });
        paths.len() - 1
    }

    pub fn socket(&self, path: usize) -> Box<dyn Socket> {
        socket(&self.network, path)
    }

    /// Runs the server at its next event, or at `wanted` if that is sooner.
    pub fn step(&mut self, wanted: Duration) {
        let network = &mut *self.network.borrow_mut();
        let arrivals = network.connections.iter().filter_map(|it| Some(it.up.front()?.0));
        let now = arrivals.fold(wanted.min(self.next_tick), Duration::min).max(network.now);
        network.now = now;
        for index in 0..network.connections.len() {
            while let Some((_, event)) =
                network.connections[index].up.pop_front_if(|it| it.0 <= now)
            {
                let connection = &mut network.connections[index];
                match (event, connection.link) {
                    _ if connection.is_over => {}
                    (Some(SocketEvent::Frame(frame)), Some(link)) => {
                        self.room.receive(link, &frame, now)
                    }
                    (Some(SocketEvent::Frame(frame)), None) => {
                        let token = format!("token {index}");
                        match Hello::read(&frame)
                            .and_then(|hello| self.room.enter(&hello, token, now))
                        {
                            Ok(link) => connection.link = Some(link),
                            Err(reason) => {
                                let mut bye = String::new();
                                protocol::write(&mut bye, &Notice::Bye(reason));
                                connection.is_over = true;
                                network.put(index, false, Some(SocketEvent::Frame(bye)));
                            }
                        }
                    }
                    (_, link) => link.into_iter().for_each(|link| self.room.disconnect(link, now)),
                }
            }
        }
        if now >= self.next_tick {
            self.next_tick += TICK;
            self.room.tick(now);
        }
        for link in Vec::from_iter(self.room.due()) {
            let index = network.connections.iter().position(|it| it.link == Some(link)).unwrap();
            while let Some(frame) = self.room.next_frame(link, now) {
                network.connections[index].is_over |= frame.is_last;
                network.put(index, false, Some(SocketEvent::Frame(frame.text)));
            }
        }
        self.departures.extend(self.room.take_departures().into_iter().map(|(_, reason)| reason));
    }
}
