//! A game without a clock, for plain mode: each turn is a button or none, and one step down.

use std::rc::Rc;
use std::time::Duration;

use tetris_core::{Button, Input, Lock, Mode, Seat};
use tetris_formats::replay::MatchGame;

use super::current_game::create_record;
use crate::command_line::Failure;
use crate::host::Host;
use crate::playing::{Plan, Rounds, Session};
use crate::storage::RecordFile;
use crate::storage::library::{Library, Slot, Urgency};
use crate::storage::store::Store;
use crate::words::{Language, Word};

/// A turn-based game. It is recorded like any other, but does not rank.
pub struct PlainGame {
    session: Session,
    record: Option<RecordFile>,
    library: Library,
    slot: Slot,
}

impl PlainGame {
    /// Starts the game.
    pub fn new(mut host: Host, store: Rc<dyn Store>, plan: &Plan) -> Result<Self, Failure> {
        if let mode @ (Mode::Ultra | Mode::Survival) = plan.header.setup.mode {
            let mode = mode.name();
            return Err(Failure::usage(format!(
                "{mode} is played against a clock, and --plain has none"
            )));
        }
        let header = plan.next_header(&mut host, "", tetris_formats::handling::usual());
        let session = header.and_then(|header| Session::new(header, Rounds::default()));
        let mut session = session.map_err(Failure::usage)?;
        session.set_plain(true);
        session.note_handling_of(&plan.header.rules);
        let (library, slot) = (Library::open(store, &host), Slot::new(&mut host));
        plan.left_out.iter().for_each(|part| library.notices().add(Word::LeftOut, part));
        library.settings_file().check();
        Ok(Self { session, record: create_record(plan.record.as_deref())?, library, slot })
    }

    /// What the player should be told so far, a line each. [`finish`](Self::finish) repeats them.
    pub fn troubles(&self) -> Vec<String> {
        self.library.troubles(Language::English)
    }

    /// The game as it stands.
    pub fn game(&self) -> &MatchGame {
        &self.session.play().games()[0]
    }

    /// Plays a turn, and returns the lock if the piece locked. A drop is the whole turn, and
    /// works under rules without a hard drop too.
    pub fn play(&mut self, button: Option<Button>) -> Option<Lock> {
        let pieces = self.game().pieces();
        self.session.calm();
        if let Some(button) = button {
            self.apply(Input::Tap(button));
        }
        while self.game().pieces() == pieces && self.game().piece().is_some() {
            self.apply(Input::Step);
            if button != Some(Button::HardDrop) {
                break;
            }
        }
        self.wait_for_piece();
        if self.session.has_begun() {
            self.library.save(&mut self.slot, &self.session, Urgency::Turn);
        }
        // A failure is reported when the game is finished, if writing still fails then.
        _ = self.record.as_mut().map(|record| record.update(&self.session));
        self.session.tracked().seen[0].locks.last().map(|(_, lock)| *lock)
    }

    /// Takes back the last piece in zen. False in any other mode.
    pub fn undo(&mut self) -> bool {
        self.session.undo(Duration::ZERO);
        self.wait_for_piece();
        self.session.is_zen()
    }

    /// Swaps this game, if it has not begun, for the last turn-based one. False if it has begun, or that
    /// one is over or not there.
    pub fn resume_last(&mut self) -> bool {
        let last = (!self.session.has_begun()).then(|| self.library.resume_plain()).flatten();
        let Some(last) = last else { return false };
        (self.session, self.slot) = last;
        self.record.iter_mut().for_each(|record| record.next_game(false));
        true
    }

    /// Closes the replay and puts it away. Returns what went wrong with the library, if
    /// anything did.
    pub fn finish(mut self) -> Result<Vec<String>, Failure> {
        self.session.close();
        if self.session.has_begun() {
            self.library.finish(self.slot, &self.session, None);
        }
        if let Some(record) = &mut self.record {
            record.update(&self.session).map_err(|error| Failure::in_file(record.path(), error))?;
        }
        Ok(self.library.troubles(Language::English))
    }

    /// This is all that takes any time.
    fn wait_for_piece(&mut self) {
        while let (None, Some(delay)) = (self.game().piece(), self.session.until_deadline()) {
            self.session.run_for(delay, Duration::ZERO);
        }
    }

    fn apply(&mut self, input: Input) {
        self.session.input(Seat::default(), input, Duration::ZERO);
    }
}
