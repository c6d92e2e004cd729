//! What the terminal and desktop games share: menus, settings, key bindings, scores, saved games,
//! the replay viewer and sounds. It draws nothing and reads no device.
//!
//! **Internal.** This crate serves the front-ends in this repository, and may change at any time.
//!
//! A front-end makes an [`App`], tells it of keys and of passing time, and draws its
//! [`View`](view::View):
//!
//! ```
//! use std::rc::Rc;
//! use std::time::Duration;
//!
//! use tetris_app::store::Memory;
//! use tetris_app::{App, FrontEnd, Host, Key, Launch, Stroke};
//!
//! let mut app = App::new(Host::native(FrontEnd::Terminal), Rc::new(Memory::default()), Launch::Menu)?;
//! app.key(Key::Enter, Stroke::Tap, Duration::ZERO);
//! app.key(Key::Char(' '), Stroke::Tap, Duration::from_millis(500));
//! assert_eq!(app.view().stage.unwrap().sides[0].game.pieces(), 1);
//! # Ok::<(), tetris_app::Failure>(())
//! ```

mod advice;
mod app;
mod bindings;
mod demo;
mod exhibition;
mod host;
mod key;
mod language;
pub mod launch;
pub mod library;
mod notes;
mod notices;
mod pilot;
mod recording;
mod rounds;
mod scene;
mod session;
pub mod settings;
pub mod sound;
pub mod store;
mod turns;
pub mod view;
pub mod viewer;
mod words;

pub use app::{App, Command, Stroke};
pub use bindings::{Bindings, Seat};
pub use exhibition::Exhibition;
pub use host::{Date, Device, FrontEnd, Host};
pub use key::Key;
pub use language::Language;
pub use launch::{Failure, Launch};
pub use notes::Recorded;
pub use pilot::{Level, Opponent};
pub use scene::{Stats, call_outs};
pub use turns::Turns;
pub use words::Word;
