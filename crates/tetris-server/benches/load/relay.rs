//! The least that a server could do: pass each frame to the other socket of its room, unread.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex};

use axum::extract::ws::WebSocket;
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;

/// The sockets that wait for a partner.
type Waiting = Arc<Mutex<HashMap<String, WebSocket>>>;

pub fn run() {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        println!("listening on http://{}", listener.local_addr().unwrap());
        let router = axum::Router::new()
            .route("/socket/{room}", get(upgrade))
            .with_state(Waiting::default());
        axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), router).await.unwrap();
    });
}

/// With the server's own buffers, since the usual ones cost more.
async fn upgrade(
    State(waiting): State<Waiting>,
    Path(room): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade.read_buffer_size(512).write_buffer_size(0).on_upgrade(move |mut one| async move {
        let mut other = match waiting.lock().unwrap().entry(room) {
            Entry::Occupied(partner) => partner.remove(),
            Entry::Vacant(place) => {
                place.insert(one);
                return;
            }
        };
        loop {
            let sent = tokio::select! {
                Some(Ok(frame)) = one.recv() => other.send(frame).await,
                Some(Ok(frame)) = other.recv() => one.send(frame).await,
                else => return,
            };
            if sent.is_err() {
                return;
            }
        }
    })
}
