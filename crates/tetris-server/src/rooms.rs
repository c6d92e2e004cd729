//! The rooms that are open. They share nothing: each has its own lock, and its own task for the clock.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use tetris_net::protocol::{Hello, Link, Reason};
use tetris_net::room::TICK;
use tetris_net::{Code, Room};
use tokio::sync::Notify;
use tokio::time::sleep;

use crate::Shared;
use crate::gate::{Kind, Pass, lock};

/// A room, and a way to wake the task of each of its connections.
pub(crate) struct Hosted {
    /// Logs have this, since whoever reads a code can join.
    pub(crate) number: u64,
    state: Mutex<(Room, HashMap<Link, Arc<Notify>>)>,
}

impl Hosted {
    /// Works on the room, and then wakes each connection that has something to hear.
    pub(crate) fn with<T>(&self, work: impl FnOnce(&mut Room) -> T) -> T {
        let (room, bells) = &mut *lock(&self.state);
        let result = work(room);
        room.due().filter_map(|link| bells.get(&link)).for_each(|bell| bell.notify_one());
        for (member, reason) in room.take_departures() {
            tracing::info!(room = self.number, member = member.0, "gone: {reason}");
        }
        result
    }

    /// The same without waking anyone, for a connection that takes what is its own.
    pub(crate) fn quietly<T>(&self, work: impl FnOnce(&mut Room) -> T) -> T {
        work(&mut lock(&self.state).0)
    }
}

/// A connection's place in a room, which learns of its end when this is dropped.
pub(crate) struct Place {
    pub(crate) room: Arc<Hosted>,
    pub(crate) link: Link,
    pub(crate) bell: Arc<Notify>,
    shared: Arc<Shared>,
}

impl Place {
    fn take(room: Arc<Hosted>, hello: &Hello, shared: &Arc<Shared>) -> Result<Self, Reason> {
        let token = format!("{:016x}{:016x}", random(), random());
        let link = room.with(|room| room.enter(hello, token, shared.now()))?;
        let bell = Arc::new(Notify::new());
        lock(&room.state).1.insert(link, bell.clone());
        Ok(Self { room, link, bell, shared: shared.clone() })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        lock(&self.room.state).1.remove(&self.link);
        self.room.with(|room| room.disconnect(self.link, self.shared.now()));
    }
}

#[derive(Default)]
pub(crate) struct Rooms {
    open: Mutex<Directory>,
    are_closing: AtomicBool,
}

#[derive(Default)]
struct Directory {
    by_code: HashMap<Code, Arc<Hosted>>,
    opened: u64,
}

impl Rooms {
    pub(crate) fn are_closing(&self) -> bool {
        self.are_closing.load(Ordering::SeqCst)
    }

    /// Opens no more rooms, and does this to each that is open.
    pub(crate) fn each(&self, close: impl Fn(&mut Room)) {
        let open = lock(&self.open);
        self.are_closing.store(true, Ordering::SeqCst);
        open.by_code.values().for_each(|room| room.with(&close));
    }

    /// Waits until no room has a match on.
    pub(crate) async fn emptied(&self) {
        while lock(&self.open).by_code.values().any(|room| room.quietly(|room| room.is_playing())) {
            sleep(TICK).await;
        }
    }
}

/// Opens a room, with the one who asks as its owner.
pub(crate) fn open(hello: &Hello, address: IpAddr, shared: &Arc<Shared>) -> Result<Place, Reason> {
    let pass = shared.gate.admit(Kind::Room, address)?;
    let code = Code::new(shared.config.node.as_deref(), random()).map_err(Reason::malformed)?;
    let room = Room::new(code.clone(), hello.terms.clone(), random())?;
    let mut open = lock(&shared.rooms.open);
    if shared.rooms.are_closing() {
        return Err(Reason::Stopping);
    } else if open.by_code.contains_key(&code) {
        return Err(Reason::ServerFull);
    }
    let room =
        Arc::new(Hosted { number: open.opened + 1, state: Mutex::new((room, HashMap::new())) });
    let place = Place::take(room.clone(), hello, shared)?;
    open.opened += 1;
    open.by_code.insert(code.clone(), room.clone());
    tracing::info!(room = room.number, rooms = open.by_code.len(), "opened");
    tokio::spawn(keep_time(room, Listing { code, shared: shared.clone(), _pass: pass }));
    Ok(place)
}

pub(crate) fn join(code: &str, hello: &Hello, shared: &Arc<Shared>) -> Result<Place, Reason> {
    let room = code
        .parse()
        .ok()
        .and_then(|code: Code| lock(&shared.rooms.open).by_code.get(&code).cloned());
    Place::take(room.ok_or(Reason::NoRoom)?, hello, shared)
}

/// A room can be found for as long as this lives.
struct Listing {
    code: Code,
    shared: Arc<Shared>,
    _pass: Pass,
}

impl Drop for Listing {
    fn drop(&mut self) {
        if let Some(room) = lock(&self.shared.rooms.open).by_code.remove(&self.code) {
            // Someone may have found it in this very moment.
            room.with(|room| room.stop(self.shared.now()));
            tracing::info!(room = room.number, "closed");
        }
    }
}

async fn keep_time(room: Arc<Hosted>, listing: Listing) {
    let tick = |room: &mut Room| {
        room.tick(listing.shared.now());
        !room.is_deserted()
    };
    while room.with(tick) {
        sleep(TICK).await;
    }
}

fn random() -> u64 {
    getrandom::u64().expect("the system has a source of random numbers")
}
