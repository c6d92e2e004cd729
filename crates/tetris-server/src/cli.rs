//! The program: its arguments, its logs and its signals.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, value_parser};
use tetris_net::{AddressError, Code};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::{Config, NO_SITE, Server, find_site, listen_address};

/// How long rounds have to finish, once the server has been told to stop.
const WINDING_DOWN: Duration = Duration::from_secs(60);

/// Rooms for online Tetris, and the site that plays in them
#[derive(Parser)]
#[command(
    name = "tetris-server",
    version,
    after_help = "Logs go to standard error, and RUST_LOG=debug adds refusals. On SIGTERM or Ctrl+C \
        rounds have a minute to finish; a second signal ends them at once."
)]
pub struct Cli {
    /// Where to listen; port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7474", value_parser = listen_address)]
    listen: SocketAddr,
    /// The browser game's folder [default: the one beside this program, or target/web]
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Start each room's code with this name, for a proxy to route by
    #[arg(long, value_name = "NAME", value_parser = node_name)]
    node: Option<String>,
    /// Take each client's address from the proxy's X-Forwarded-For
    #[arg(long)]
    behind_proxy: bool,
    /// The most connections, and the most rooms, that one address may have [default: 64]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    per_address: Option<u32>,
}

fn node_name(name: &str) -> Result<String, AddressError> {
    Code::new(Some(name), 0).map(|_| name.into())
}

impl Cli {
    /// Serves until a signal comes.
    pub fn run(self) -> io::Result<()> {
        let Self { listen, site, node, behind_proxy, per_address } = self;
        start_logs();
        allow_many_sockets();
        let mut config =
            Config { site: site.or_else(find_site), node, behind_proxy, ..Config::on(listen) };
        config.per_address = per_address.map_or(config.per_address, |count| count as usize);
        let (site, server) = (config.site.clone(), Server::bind(config)?);
        tokio::runtime::Runtime::new()?.block_on(async {
            let (first, mut second) = (Signals::new()?, Signals::new()?);
            writeln!(io::stdout(), "listening on http://{}", server.address())?;
            match site {
                Some(site) => tracing::info!("serving {}", site.display()),
                None => tracing::warn!("{NO_SITE}"),
            }
            let stop = async {
                second.next().await;
                let _ = tokio::time::timeout(WINDING_DOWN, second.next()).await;
            };
            server.run(async { { first }.next().await }, stop).await
        })
    }
}

fn start_logs() {
    let wanted = std::env::var("RUST_LOG").ok().and_then(|filter| filter.parse().ok());
    let filter = wanted.unwrap_or_else(|| Targets::new().with_default(LevelFilter::INFO));
    let lines = tracing_subscriber::fmt::layer().with_target(false).with_writer(io::stderr);
    tracing_subscriber::registry().with(lines.log_internal_errors(false)).with(filter).init();
}

/// The usual limit of 1,024 open files is less than the server's own.
pub fn allow_many_sockets() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum.or(Some(65_536)), maximum });
    }
}

/// The signals that ask for an end.
#[cfg(unix)]
struct Signals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl Signals {
    fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?]))
    }

    async fn next(&mut self) {
        let [terminate, interrupt] = &mut self.0;
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}

#[cfg(windows)]
struct Signals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl Signals {
    fn new() -> io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(Self)
    }

    async fn next(&mut self) {
        self.0.recv().await;
    }
}
