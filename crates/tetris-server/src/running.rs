//! A server inside a game, on a thread of its own.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::thread::JoinHandle;

use tetris_net::Address;
use tokio::sync::oneshot;

use crate::Server;

/// It serves until this is dropped, and then tells everyone that it has stopped.
pub struct Running {
    listens_on: SocketAddr,
    has_site: bool,
    ending: Option<(oneshot::Sender<()>, JoinHandle<io::Result<()>>)>,
}

impl Server {
    /// Runs it in the background.
    pub fn spawn(self) -> io::Result<Running> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (listens_on, has_site) = (self.address, self.shared.config.site.is_some());
        let (stop, stopped) = oneshot::channel();
        let serve = move || runtime.block_on(self.run(stopped, async {}));
        let thread = std::thread::Builder::new().name("server".into()).spawn(serve)?;
        Ok(Running { listens_on, has_site, ending: Some((stop, thread)) })
    }
}

impl Running {
    /// Where this computer reaches it.
    pub fn address(&self) -> Address {
        self.address_at(match self.listens_on {
            SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
        })
    }

    /// Where others on the local network do, as far as can be told.
    pub fn address_for_others(&self) -> Address {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let own = interfaces.iter().filter(|it| it.is_oper_up()).map(if_addrs::Interface::ip);
        likeliest(own).map_or_else(|| self.address(), |host| self.address_at(host))
    }

    /// Whether browsers can join.
    pub const fn has_site(&self) -> bool {
        self.has_site
    }

    /// With `host` in place of "any address".
    fn address_at(&self, host: IpAddr) -> Address {
        let host = if self.listens_on.ip().is_unspecified() { host } else { self.listens_on.ip() };
        let text = SocketAddr::new(host, self.listens_on.port()).to_string();
        text.parse().expect("a socket's address is a server's")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.ending.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

/// Homes mostly have 192.168, offices 10, and containers' bridges 172.
fn likeliest(own: impl Iterator<Item = IpAddr>) -> Option<IpAddr> {
    let own = own.filter_map(|host| if let IpAddr::V4(host) = host { Some(host) } else { None });
    let rank = |host: &Ipv4Addr| {
        (!host.is_private(), [192, 10, 172].iter().position(|&it| it == host.octets()[0]))
    };
    own.filter(|host| !host.is_loopback() && !host.is_link_local()).min_by_key(rank).map(IpAddr::V4)
}

#[test]
fn the_home_network_is_likelier_than_a_bridge_or_the_internet() {
    let best = |hosts: &[&str]| {
        likeliest(hosts.iter().map(|it| it.parse().unwrap())).map(|it| it.to_string())
    };
    let hosts =
        ["127.0.0.1", "::1", "169.254.0.9", "203.0.113.5", "172.17.0.1", "10.0.0.2", "192.168.1.7"];
    (4..=hosts.len())
        .for_each(|count| assert_eq!(best(&hosts[..count]).unwrap(), hosts[count - 1]));
    assert_eq!(best(&hosts[..3]), None);
}
