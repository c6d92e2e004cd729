//! Several copies of the app round one room, on a simulated network.

#![allow(dead_code, reason = "each test file uses its own part of this")]

#[path = "../../../tetris-net/tests/support/world.rs"]
pub mod world;

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use tetris_app::network::{Address, LocalServer, Network, Socket};
use tetris_app::store::{Memory, SETTINGS, Store};
use tetris_app::view::{Menu, Side};
use tetris_app::{App, Command, FrontEnd, Host, Key, Launch, Stroke, Visit};
use tetris_formats::text::Limit;
use tetris_net::protocol::Terms;
use world::{World, ms};

pub const SERVER: &str = "http://192.168.1.20:7474";

struct Wire(Rc<RefCell<world::Network>>, usize);

impl fmt::Debug for Wire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Wire")
    }
}

impl Network for Wire {
    fn socket(&self) -> Box<dyn Socket> {
        world::socket(&self.0, self.1)
    }

    fn serve(&self, _: Option<std::net::SocketAddr>) -> Result<LocalServer, String> {
        let [address, address_for_others] =
            ["localhost", SERVER].map(|it| it.parse::<Address>().unwrap());
        Ok(LocalServer { address, address_for_others, has_site: true, running: Box::new(()) })
    }
}

pub struct Guest {
    pub app: App,
    pub store: Rc<Memory>,
    pub path: usize,
    /// The world's time when the app's was zero.
    born: std::time::Duration,
}

impl Guest {
    pub fn menu(&self) -> Menu {
        self.app.view().menu.expect("no menu is open")
    }

    /// Each item, with its value after a colon.
    pub fn items(&self) -> Vec<String> {
        let items = self.menu().items.into_iter();
        items
            .map(|it| it.value.map_or(it.label.clone(), |value| format!("{}: {value}", it.label)))
            .collect()
    }

    pub fn notice(&self) -> String {
        self.app.view().notice.unwrap_or_default()
    }

    #[track_caller]
    pub fn work(&mut self, label: &str, command: Command) {
        let index = self.items().iter().position(|item| item.starts_with(label));
        self.app.point_at(index.unwrap_or_else(|| panic!("no {label:?} in {:?}", self.items())));
        self.command(command);
    }

    #[track_caller]
    pub fn pick(&mut self, label: &str) {
        self.work(label, Command::Confirm);
    }

    pub fn command(&mut self, command: Command) {
        self.app.command(command, self.app.now());
    }

    pub fn tap(&mut self, keys: &str) {
        keys.chars().for_each(|key| self.app.key(Key::Char(key), Stroke::Tap, self.app.now()));
    }

    pub fn enter(&mut self, text: &str) {
        text.chars().for_each(|symbol| self.app.type_char(symbol));
        self.app.key(Key::Enter, Stroke::Tap, self.app.now());
    }

    /// The pieces that each side has locked, as this screen shows them.
    pub fn pieces(&self) -> Vec<u32> {
        self.sides(|side| side.game.pieces())
    }

    pub fn sides<T>(&self, read: impl Fn(&Side) -> T) -> Vec<T> {
        self.app.view().play.unwrap().sides.iter().map(read).collect()
    }

    pub fn replays(&self) -> Vec<String> {
        let mut names = self.store.list("replays").unwrap_or_default();
        names.sort();
        let read = |name| self.store.read(&format!("replays/{name}"), Limit::REPLAY).unwrap();
        names.iter().map(|name| String::from_utf8(read(name)).unwrap()).collect()
    }
}

pub struct Party {
    pub world: World,
    pub guests: Vec<Guest>,
    pub locale: &'static str,
}

impl Party {
    pub fn new(terms: Terms) -> Self {
        Self { world: World::new(1, terms), guests: Vec::new(), locale: "en" }
    }

    /// People of these names, in a room whose matches are first to so many.
    pub fn of(names: &[&str], first_to: u8) -> Self {
        let mut party = Self::new(Terms { first_to, ..Terms::default() });
        names.iter().for_each(|name| party.join(name));
        party
    }

    pub fn link(&self) -> String {
        format!("{SERVER}/{}", self.world.code)
    }

    pub fn join(&mut self, name: &str) {
        self.open(name, Launch::Visit(Visit::invited(self.link().parse().unwrap())));
        self.wait(500);
    }

    /// Starts a copy of the game, 60 to 90 ms from the server.
    pub fn open(&mut self, name: &str, launch: Launch) {
        let (store, path) = (Rc::new(Memory::default()), self.world.lay_path(60, 30));
        store.write(SETTINGS, &format!("name = {name:?}")).unwrap();
        self.guests.push(self.start(store, path, launch));
    }

    /// Ends a copy without a word, as loading a page again does, and starts it on its ticket.
    pub fn reload(&mut self, guest: usize) {
        let Guest { app, store, path, .. } = &self.guests[guest];
        let visit = Visit::invited(self.link().parse().unwrap()).or_resume(&app.ticket().unwrap());
        self.guests[guest] = self.start(store.clone(), *path, Launch::Visit(visit));
    }

    fn start(&self, store: Rc<Memory>, path: usize, launch: Launch) -> Guest {
        let network = Rc::new(Wire(self.world.network.clone(), path));
        let host = Host { locale: self.locale.into(), network, ..Host::native(FrontEnd::Terminal) };
        Guest {
            app: App::new(host, store.clone(), launch).unwrap(),
            store,
            path,
            born: self.world.now(),
        }
    }

    /// Each app is woken only by its socket and by its own deadlines, as a terminal is.
    pub fn wait(&mut self, millis: u64) {
        let until = self.world.now() + ms(millis);
        let due = |guest: &Guest, world: &World| {
            let own = guest.app.next_deadline().map(|due| due + guest.born);
            own.into_iter().chain(world.network.borrow().arrival(guest.path)).fold(until, Ord::min)
        };
        for _ in 0..20 * millis + 20 {
            self.world.step(
                self.guests.iter().map(|guest| due(guest, &self.world)).fold(until, Ord::min),
            );
            for guest in
                self.guests.iter_mut().filter(|guest| due(guest, &self.world) <= self.world.now())
            {
                guest.app.tick(self.world.now() - guest.born);
            }
            if self.world.now() >= until {
                return;
            }
        }
        panic!("an app never sleeps");
    }

    /// Everyone presses Enter on the room's first row, and the countdown passes.
    pub fn begin(&mut self) {
        for guest in &mut self.guests {
            guest.command(Command::First);
            guest.command(Command::Confirm);
        }
        self.wait(3400);
    }

    /// A guest tops out, and the news goes round.
    pub fn top_out(&mut self, guest: usize) {
        self.guests[guest].tap(&" ".repeat(30));
        self.wait(1500);
    }
}
