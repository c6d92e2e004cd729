//! A client's connection: making it, noticing that it has died, and making it again.

use std::time::Duration;

use crate::limits;

/// How long a server may take to answer a new connection.
const PATIENCE: Duration = Duration::from_secs(8);
/// The same for one that comes back, which does better to try afresh.
const PATIENCE_AGAIN: Duration = Duration::from_secs(4);
/// A server speaks twice a second, so after this long the line is dead.
const SILENCE: Duration = Duration::from_secs(3);
/// The least time from one try to the next.
const BETWEEN_TRIES: Duration = Duration::from_secs(1);

/// A WebSocket that carries text, or anything like one. No method waits.
pub trait Socket {
    /// Closes any connection, of which nothing more is heard, and opens one to `url`.
    fn open(&mut self, url: &str);
    /// Sends a frame. If that fails, the connection is soon heard to have closed.
    fn send(&mut self, frame: &str);
    /// Closes the connection, after what has been sent.
    fn close(&mut self);
    /// The next thing that has happened.
    fn next_event(&mut self) -> Option<SocketEvent>;
}

/// What happens to a [`Socket`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocketEvent {
    /// It can be sent to.
    Opened,
    /// A frame has come.
    Frame(String),
    /// It has closed or could not be opened, for this cause.
    Closed(String),
}

/// Where a connection stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wire {
    /// There is none, and the next try is at this time.
    Down(Duration),
    /// It was opened at this time, and there has been no welcome.
    Trying(Duration),
    /// The server was last heard at this time.
    Up(Duration),
}

impl Wire {
    /// When to try, or to give up on this connection. `is_again` for one who has a place already.
    pub(super) fn deadline(self, is_again: bool) -> Duration {
        match self {
            Self::Down(next) => next,
            Self::Trying(since) => since + if is_again { PATIENCE_AGAIN } else { PATIENCE },
            Self::Up(heard) => heard + SILENCE,
        }
    }

    /// What comes of losing it.
    pub(super) fn lost(self, now: Duration) -> Self {
        match self {
            Self::Trying(since) => Self::Down(now.max(since + BETWEEN_TRIES)),
            Self::Down(_) | Self::Up(_) => Self::Down(now),
        }
    }
}

/// How long a client goes on trying. The server may have noticed the drop later than it did.
pub(super) const TRYING: Duration = limits::ABSENCE.saturating_add(Duration::from_secs(2));
