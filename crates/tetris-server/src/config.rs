//! What can be set about a server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

/// The port, unless another is named.
pub const PORT: u16 = 7474;

/// How to run a server.
#[derive(Clone, Debug)]
pub struct Config {
    /// Where to listen.
    pub listen: SocketAddr,
    /// The folder of the browser game.
    pub site: Option<PathBuf>,
    /// What its rooms' codes start with.
    pub node: Option<String>,
    /// Whether to believe the last address in `X-Forwarded-For`.
    pub behind_proxy: bool,
    /// The sockets, and the rooms, that one address may have.
    pub per_address: usize,
    /// The rooms that all may have.
    pub rooms: usize,
    /// The sockets that all may have.
    pub sockets: usize,
}

impl Config {
    /// With no site, and the usual limits. One address can fill a room.
    pub const fn on(listen: SocketAddr) -> Self {
        Self {
            listen,
            site: None,
            node: None,
            behind_proxy: false,
            per_address: 64,
            rooms: 5000,
            sockets: 20_000,
        }
    }
}

/// Reads `HOST:PORT`, or either alone.
pub fn listen_address(text: &str) -> Result<SocketAddr, String> {
    let port =
        text.trim_start_matches(':').parse().ok().map(|port| (Ipv4Addr::LOCALHOST, port).into());
    let host = || text.parse::<IpAddr>().ok().map(|host| (host, PORT).into());
    let both = || text.to_socket_addrs().ok()?.min();
    port.or_else(host)
        .or_else(both)
        .ok_or_else(|| format!("expected an address such as 127.0.0.1:{PORT}"))
}
