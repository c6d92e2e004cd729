//! Takes connections, and sends each request where it goes.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use axum::routing::get;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tetris_net::limits::FRAME_FROM_CLIENT;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};

use crate::gate::Kind;
use crate::{Shared, site, socket};

/// How long the head of a request may take to come, and how large it may be.
const HEAD: (Duration, usize) = (Duration::from_secs(10), 16 << 10);
/// How long a connection may last that does not become a WebSocket.
const LONGEST: Duration = Duration::from_secs(300);
/// Enough for play. A longer frame gets more while it is read.
const READ_BUFFER: usize = 512;
const TOO_MANY: &str =
    "HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\n\r\nToo many connections.\n";

/// axum's own loop has no time limit on a request, and counts no connections.
pub(crate) async fn serve(listener: TcpListener, shared: Arc<Shared>) {
    let router = Router::new()
        .route("/health", get(health))
        .route("/socket", get(upgrade))
        .route("/socket/{code}", get(upgrade))
        .route("/", get(site::serve))
        .route("/{*path}", get(site::serve))
        .with_state(shared.clone());
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                _ = tokio::spawn(attend(stream, peer, router.clone(), shared.clone()))
            }
            Err(error) => {
                tracing::warn!(%error, "cannot take a connection");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn attend(stream: TcpStream, peer: SocketAddr, router: Router, shared: Arc<Shared>) {
    let Ok(_pass) = shared.gate.admit(Kind::Request, peer.ip()) else {
        if stream.writable().await.is_ok() {
            let _ = stream.try_write(TOO_MANY.as_bytes());
        }
        return;
    };
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request: hyper::Request<_>| {
        let forwarded = forwarded_for(request.headers()).filter(|_| shared.config.behind_proxy);
        request.extensions_mut().insert(forwarded.unwrap_or(peer.ip()));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD.0).max_buf_size(HEAD.1);
    let _ = timeout(LONGEST, http.serve_connection(TokioIo::new(stream), service).with_upgrades())
        .await;
}

/// The last is the one that our own proxy added. Any before it are the client's word.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    list.rsplit(',').next()?.trim().parse().ok()
}

async fn health(State(shared): State<Arc<Shared>>) -> (StatusCode, &'static str) {
    match shared.rooms.are_closing() {
        true => (StatusCode::SERVICE_UNAVAILABLE, "stopping\n"),
        false => (StatusCode::OK, "ok\n"),
    }
}

/// Even one who will be refused is let in, since a browser tells a page nothing of a failed upgrade.
async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Extension(address): Extension<IpAddr>,
    code: Option<Path<String>>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_write_buffer_size(4 * tetris_net::limits::FRAME_FROM_SERVER)
        .max_frame_size(FRAME_FROM_CLIENT)
        .max_message_size(FRAME_FROM_CLIENT)
        .on_upgrade(move |ws| socket::attend(ws, code.map(|Path(code)| code), address, shared))
}
