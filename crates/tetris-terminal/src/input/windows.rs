//! Reads the Windows console.

use std::{io, thread};

use super::Message;

pub fn listen(send: impl Fn(Message) + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        send(Message::ReportsReleases);
        while let Ok(event) = crossterm::event::read() {
            terminput_crossterm::to_terminput(event)
                .ok()
                .and_then(Message::of)
                .into_iter()
                .for_each(&send);
        }
        send(Message::End(None));
    })?;
    Ok(())
}
