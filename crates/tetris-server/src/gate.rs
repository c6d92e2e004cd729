//! Counts what each address has open and has got wrong, so that none can crowd out the rest.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tetris_net::Allowance;
use tetris_net::protocol::Reason;

use crate::Config;

/// The joins that may fail in a minute, and at once.
const FAILURES: usize = 20;
/// The plain requests that an address may have open beyond its number of sockets: a browser makes six.
const SPARE_REQUESTS: usize = 16;
/// For each socket that an address may have: the hellos in a minute, and at once.
const HELLOS: (usize, usize) = (30, 8);
/// Addresses whose tries have all come back are forgotten once there are so many.
const REMEMBERED: usize = 4096;

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// A connection that is no WebSocket, or not yet.
    Request,
    Socket,
    Room,
}

#[derive(Default)]
struct Counts {
    open: HashMap<(Kind, IpAddr), usize>,
    totals: [usize; 3],
    tries: HashMap<IpAddr, Tries>,
}

/// What an address may still try.
struct Tries {
    hellos: Allowance,
    failures: Allowance,
}

pub(crate) struct Gate {
    counts: Arc<Mutex<Counts>>,
    /// For each kind, the most for one address and for all.
    limits: [(usize, usize); 3],
}

/// One of what is counted, until it is dropped.
pub(crate) struct Pass(Arc<Mutex<Counts>>, (Kind, IpAddr));

impl Gate {
    pub(crate) fn new(&Config { per_address, rooms, sockets, behind_proxy, .. }: &Config) -> Self {
        // Until its request is read, everyone behind a proxy has the proxy's address.
        let requests =
            if behind_proxy { sockets } else { per_address.saturating_add(SPARE_REQUESTS) };
        let limits = [(requests, sockets), (per_address, sockets), (per_address, rooms)];
        Self { counts: Arc::default(), limits }
    }

    pub(crate) fn admit(&self, kind: Kind, address: IpAddr) -> Result<Pass, Reason> {
        let (mut counts, key, (each, all)) =
            (lock(&self.counts), (kind, holder(address)), self.limits[kind as usize]);
        if counts.open.get(&key).is_some_and(|&open| open >= each) {
            return Err(Reason::TooManyConnections);
        } else if counts.totals[kind as usize] >= all {
            return Err(Reason::ServerFull);
        }
        *counts.open.entry(key).or_default() += 1;
        counts.totals[kind as usize] += 1;
        Ok(Pass(self.counts.clone(), key))
    }

    /// Counts a hello, which is work for a room. Returns whether the address has failed too often of late.
    pub(crate) fn count_hello(&self, address: IpAddr, now: Duration) -> Result<bool, Reason> {
        self.with_tries(address, now, |Tries { hellos, failures }| {
            hellos.spend(1, now).then(|| failures.is_spent(now)).ok_or(Reason::TooManyConnections)
        })
    }

    pub(crate) fn count_failure(&self, address: IpAddr, now: Duration) {
        self.with_tries(address, now, |tries| tries.failures.spend(1, now));
    }

    fn with_tries<T>(
        &self,
        address: IpAddr,
        now: Duration,
        work: impl FnOnce(&mut Tries) -> T,
    ) -> T {
        let tries = &mut lock(&self.counts).tries;
        if tries.len() >= REMEMBERED && tries.len() == tries.capacity() {
            tries.retain(|_, it| !(it.hellos.is_whole(now) && it.failures.is_whole(now)));
        }
        let ((each, all), minute) = (self.limits[Kind::Socket as usize], Duration::from_secs(60));
        let hellos = Allowance::new(HELLOS.0 * each.min(all), minute, HELLOS.1 * each.min(all));
        let failures = Allowance::new(FAILURES, minute, FAILURES);
        work(tries.entry(holder(address)).or_insert(Tries { hellos, failures }))
    }

    /// Waits until every socket has closed.
    pub(crate) async fn emptied(&self) {
        while lock(&self.counts).totals[Kind::Socket as usize] > 0 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let (mut counts, key) = (lock(&self.0), self.1);
        counts.totals[key.0 as usize] -= 1;
        if let Some(open) = counts.open.remove(&key).filter(|&open| open > 1) {
            counts.open.insert(key, open - 1);
        }
    }
}

/// A panic in one room's task must not stop the rest.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One household has a whole /64 of IPv6.
fn holder(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
