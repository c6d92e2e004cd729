//! One WebSocket, from its hello to its end.

use std::error::Error;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use tetris_net::protocol::{self, Hello, Notice, Reason};
use tokio::time::timeout;

use crate::Shared;
use crate::gate::Kind;
use crate::rooms::{self, Place};

/// How long the hello may take to come.
const HELLO: Duration = Duration::from_secs(10);
/// How long a frame may take to leave. A reader that is further behind is cut, and may come back.
const WRITE: Duration = Duration::from_secs(10);
/// How long the other end has to read the last frame and close.
const LINGER: Duration = Duration::from_millis(500);

/// `code` names the room to join. With none, one is opened.
pub(crate) async fn attend(
    mut ws: WebSocket,
    code: Option<String>,
    address: IpAddr,
    shared: Arc<Shared>,
) {
    let pass = shared.gate.admit(Kind::Socket, address);
    let place = match &pass {
        Ok(_) => let_in(&mut ws, code.as_deref(), address, &shared).await,
        Err(reason) => Err(reason.clone()),
    };
    match place {
        Ok(place) => _ = converse(&mut ws, place, &shared).await,
        Err(reason) => {
            tracing::debug!(%address, "refused: {reason}");
            let mut frame = String::new();
            protocol::write(&mut frame, &Notice::Bye(reason));
            send(&mut ws, frame).await;
        }
    }
    // Closing with anything unread would reset the connection, and the last frame could be lost.
    let goodbye = async {
        let _ = ws.send(Message::Close(None)).await;
        while let Some(Ok(_)) = ws.recv().await {}
    };
    let _ = timeout(LINGER, goodbye).await;
}

async fn let_in(
    ws: &mut WebSocket,
    code: Option<&str>,
    address: IpAddr,
    shared: &Arc<Shared>,
) -> Result<Place, Reason> {
    let first = timeout(HELLO, ws.recv()).await.ok().flatten();
    let frame = first
        .map(text_of)
        .transpose()?
        .flatten()
        .ok_or_else(|| Reason::malformed("no hello came"))?;
    let is_barred = shared.gate.count_hello(address, shared.now())?;
    let place = Hello::read(&frame).and_then(|hello| match code {
        // A token cannot be guessed, so one who has it need not suffer for a neighbour's tries.
        _ if is_barred && hello.resume.is_none() => Err(Reason::TooManyTries),
        Some(code) => rooms::join(code, &hello, shared),
        None => rooms::open(&hello, address, shared),
    });
    place.map_err(|reason| {
        shared.gate.count_failure(address, shared.now());
        if is_barred { Reason::TooManyTries } else { reason }
    })
}

/// Passes frames both ways, until either end has had enough.
async fn converse(ws: &mut WebSocket, place: Place, shared: &Shared) -> Option<()> {
    let Place { room, link, bell, .. } = &place;
    loop {
        while let Some(frame) = room.quietly(|room| room.next_frame(*link, shared.now())) {
            if !send(ws, frame.text).await || frame.is_last {
                return None;
            }
        }
        tokio::select! {
            () = bell.notified() => {}
            message = ws.recv() => match message? {
                Ok(Message::Close(_)) => return None,
                Err(error) if !is_too_large(&error) => return None,
                message => room.with(|room| match text_of(message) {
                    // A ping counts as an empty frame, and so against the allowance.
                    Ok(frame) => room.receive(*link, frame.as_deref().unwrap_or_default(), shared.now()),
                    Err(reason) => room.refuse(*link, reason, shared.now()),
                }),
            }
        }
    }
}

/// `None` for what belongs to the WebSocket itself.
fn text_of(message: Result<Message, axum::Error>) -> Result<Option<Utf8Bytes>, Reason> {
    match message {
        Ok(Message::Text(text)) => Ok(Some(text)),
        Ok(Message::Binary(_)) => Err(Reason::malformed("frames are text")),
        Ok(_) => Ok(None),
        Err(error) if is_too_large(&error) => Err(Reason::TooLarge),
        Err(error) => Err(Reason::malformed(error)),
    }
}

fn is_too_large(error: &axum::Error) -> bool {
    matches!(error.source().and_then(|it| it.downcast_ref()), Some(tungstenite::Error::Capacity(_)))
}

/// Returns whether it left in time.
async fn send(ws: &mut WebSocket, frame: String) -> bool {
    matches!(timeout(WRITE, ws.send(Message::text(frame))).await, Ok(Ok(())))
}
