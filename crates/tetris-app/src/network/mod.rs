//! The seam to the network: sockets, and a server in this program.
//!
//! It must not know what is said over them.

#[cfg(not(target_family = "wasm"))]
mod internet;

use std::fmt::Debug;
use std::net::SocketAddr;

#[cfg(not(target_family = "wasm"))]
pub use internet::Internet;
pub use tetris_net::client::{Socket, SocketEvent};
pub use tetris_net::{Address, Invitation};

/// How a front-end reaches other computers.
pub trait Network: Debug {
    /// A socket that has yet to be opened.
    fn socket(&self) -> Box<dyn Socket>;

    /// The server that the program came from. If there is one, it can reach no other and run none.
    fn home(&self) -> Option<Address> {
        None
    }

    /// Runs a server on `listen`, or else for the local network.
    fn serve(&self, _listen: Option<SocketAddr>) -> Result<LocalServer, String> {
        Err("this program cannot run a server".into())
    }
}

/// A server in this program. It stops when this is dropped.
pub struct LocalServer {
    /// Where this computer reaches it.
    pub address: Address,
    /// Where others do.
    pub address_for_others: Address,
    /// Whether browsers can join.
    pub has_site: bool,
    /// What keeps it running.
    pub running: Box<dyn std::any::Any>,
}
