//! A computer's own network. Each connection has a thread, so that the game never waits for one.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tetris_net::limits::FRAME_FROM_SERVER;
use tetris_server::{Config, PORT, Server};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::{LocalServer, Network, Socket, SocketEvent};

/// The frames that may wait for the game. Beyond them the connection is not read.
const WAITING: usize = 256;
/// How long the last frames have to leave, when a connection is closed or the program ends.
const LAST_WORDS: Duration = Duration::from_millis(300);

type Waker = Arc<dyn Fn() + Send + Sync>;

/// Sockets, with TLS by the system's certificates, and a server for the local network.
#[derive(Clone)]
pub struct Internet(Waker);

impl Internet {
    /// `wake` is called, from another thread, whenever the app has something new to hear.
    pub fn waking(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }
}

impl fmt::Debug for Internet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Internet")
    }
}

impl Network for Internet {
    fn socket(&self) -> Box<dyn Socket> {
        Box::new(ThreadSocket { wake: self.0.clone(), frames: None, events: None })
    }

    fn serve(&self, listen: Option<SocketAddr>) -> Result<LocalServer, String> {
        let bind = |listen| {
            Server::bind(Config { site: tetris_server::find_site(), ..Config::on(listen) })
        };
        let on_port = |port| bind((Ipv4Addr::UNSPECIFIED, port).into());
        // A browser keeps its settings by the port, so the usual one is best.
        let server = listen.map_or_else(|| on_port(PORT).or_else(|_| on_port(0)), bind);
        let running = server.and_then(Server::spawn).map_err(|error| error.to_string())?;
        Ok(LocalServer {
            address: running.address(),
            address_for_others: running.address_for_others(),
            has_site: running.has_site(),
            running: Box::new(running),
        })
    }
}

struct ThreadSocket {
    wake: Waker,
    /// Dropping this ends the thread.
    frames: Option<UnboundedSender<String>>,
    events: Option<Receiver<SocketEvent>>,
}

impl Socket for ThreadSocket {
    fn open(&mut self, url: &str) {
        let ((frames, to_send), (heard, events)) =
            (unbounded_channel(), mpsc::sync_channel(WAITING));
        (self.frames, self.events) = (Some(frames), Some(events));
        let (url, wake) = (url.to_owned(), self.wake.clone());
        // Without a thread nothing is heard, and the client gives up in time.
        _ = std::thread::Builder::new().name("socket".into()).spawn(move || {
            let tell = |event| {
                _ = heard.send(event);
                wake();
            };
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let ended = runtime
                .map_err(Error::Io)
                .and_then(|it| it.block_on(converse(&url, to_send, tell)));
            tell(SocketEvent::Closed(ended.err().map_or("it closed the connection".into(), cause)));
        });
    }

    fn send(&mut self, frame: &str) {
        self.frames.iter().for_each(|frames| _ = frames.send(frame.into()));
    }

    fn close(&mut self) {
        self.frames = None;
    }

    fn next_event(&mut self) -> Option<SocketEvent> {
        self.frames.as_ref().and(self.events.as_ref())?.try_recv().ok()
    }
}

/// A program that is ending waits a moment, so that its goodbye gets out.
impl Drop for ThreadSocket {
    fn drop(&mut self) {
        self.close();
        while let Some(Ok(_)) = self.events.as_ref().map(|events| events.recv_timeout(LAST_WORDS)) {
        }
    }
}

async fn converse(
    url: &str,
    mut to_send: UnboundedReceiver<String>,
    tell: impl Fn(SocketEvent),
) -> Result<(), Error> {
    let most = Some(FRAME_FROM_SERVER);
    let config = WebSocketConfig::default()
        .read_buffer_size(4096)
        .max_message_size(most)
        .max_frame_size(most);
    let (mut ws, _) = tokio::select! {
        connected = connect_async_with_config(url, Some(config), true) => connected?,
        None = to_send.recv() => return Ok(()),
    };
    tell(SocketEvent::Opened);
    loop {
        tokio::select! {
            frame = to_send.recv() => match frame {
                Some(frame) => ws.send(Message::text(frame)).await?,
                None => break,
            },
            message = ws.next() => match message.transpose()? {
                Some(Message::Text(frame)) => tell(SocketEvent::Frame(frame.as_str().into())),
                Some(_) => {}
                None => return Ok(()),
            },
        }
    }
    // Closing with anything unread would reset the connection, and the last frame could be lost.
    let goodbye = async {
        _ = ws.close(None).await;
        while let Some(Ok(_)) = ws.next().await {}
    };
    _ = tokio::time::timeout(LAST_WORDS, goodbye).await;
    Ok(())
}

fn cause(error: Error) -> String {
    match error {
        Error::Io(error) => error.to_string(),
        Error::Http(answer) => {
            format!("it answers {}, which no Tetris server does", answer.status())
        }
        error => error.to_string(),
    }
}
