//! The server: sockets round the rooms of `tetris-net`, and the site. One process, and no database.
//!
//! **Internal.** The program and the protocol are promised. This library serves the games in this
//! repository, which run it to host, and may change at any time.
//!
//! ```
//! use tetris_server::{Config, Server};
//!
//! let running = Server::bind(Config::on("127.0.0.1:0".parse()?))?.spawn()?;
//! assert!(running.address().to_string().starts_with("http://127.0.0.1:"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

#[cfg(feature = "program")]
pub mod cli;
mod config;
mod gate;
mod http;
mod rooms;
mod running;
mod site;
mod socket;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use config::{Config, PORT, listen_address};
use gate::Gate;
use rooms::Rooms;
pub use running::Running;
pub use site::{NO_SITE, find_site};
use tokio::time::timeout;

/// How long the last words may take to leave.
const LAST_WORDS: Duration = Duration::from_secs(2);

/// What every connection shares.
struct Shared {
    config: Config,
    gate: Gate,
    rooms: Rooms,
    started: Instant,
}

impl Shared {
    /// The time on the server's clock.
    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}

/// A server that has its port, and has yet to run.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    shared: Arc<Shared>,
}

impl Server {
    /// Takes the port.
    pub fn bind(mut config: Config) -> io::Result<Self> {
        config.site = config.site.as_deref().map(site::checked).transpose()?;
        let about_port = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot listen on {}: {error}", config.listen))
        };
        let listener = TcpListener::bind(config.listen).map_err(about_port)?;
        listener.set_nonblocking(true)?;
        let (gate, rooms) = (Gate::new(&config), Rooms::default());
        let shared = Arc::new(Shared { config, gate, rooms, started: Instant::now() });
        Ok(Self { address: listener.local_addr()?, listener, shared })
    }

    /// Where it listens.
    pub const fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `wind_down`. From then on it only lets rounds finish, until they have or until
    /// `stop`.
    pub async fn run(self, wind_down: impl Future, stop: impl Future) -> io::Result<()> {
        let (listener, shared) = (tokio::net::TcpListener::from_std(self.listener)?, self.shared);
        // Those who are in a round may still have to come back, so it listens to the last.
        let serving = tokio::spawn(http::serve(listener, shared.clone()));
        wind_down.await;
        tracing::info!("letting rounds finish");
        shared.rooms.each(|room| room.wind_down(shared.now()));
        tokio::select! {
            () = shared.rooms.emptied() => {}
            _ = stop => shared.rooms.each(|room| room.stop(shared.now())),
        }
        let _ = timeout(LAST_WORDS, shared.gate.emptied()).await;
        serving.abort();
        tracing::info!("stopped");
        Ok(())
    }
}
