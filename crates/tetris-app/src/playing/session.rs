//! A match that is being played: its clock, its seats and its replay so far.

use std::time::Duration;

use tetris_bot::protocol::Fault;
use tetris_core::battle::Decision;
use tetris_core::{Button, Contest, Input, Millis, Mode, Piece, Rules, Seat};
use tetris_formats::Error;
use tetris_formats::replay::{Entry, Header, Match, Replay};

use super::advice::Advice;
use super::bot::{BotPlayer, Opponent};
use super::handling::HandlingNotes;
use super::notes::{Notes, Recorded};
use super::rounds::Rounds;
use super::seat::{Occupant, OccupantKind, Person};
use super::tracked::TrackedMatch;
use super::undo::History;
use crate::sound::Sound;

/// A hard drop this soon after a piece locked by itself was meant for that piece.
const MISDROP_GUARD: Duration = Duration::from_millis(200);
/// How many times faster a race runs once only bots are left in it.
const HASTE: u32 = 8;

/// A match, and the replay that leads to it. Nothing changes one without the other.
pub(crate) struct Session {
    tracked: TrackedMatch,
    replay: Replay,
    notes: Notes,
    /// One for each game of the match.
    occupants: Vec<Box<dyn Occupant>>,
    advice: Option<Advice>,
    /// Only in zen.
    history: Option<History>,
    cuts: u32,
    /// The time played, finer than the game's own, so that no fraction of a frame is lost.
    elapsed: Duration,
}

impl Session {
    /// A match at its start, after so many `rounds`, with a person in every seat.
    pub(crate) fn new(header: Header, rounds: Rounds) -> Result<Self, Error> {
        let tracked = TrackedMatch::new(&header)?;
        let notes = Notes { rounds, ..Notes::default() };
        Ok(Self::resume(Recorded { replay: Replay::new(header), notes }, tracked))
    }

    /// Carries on from `tracked`, which is where the replay leads, with a person in every seat and
    /// no button down.
    pub(crate) fn resume(Recorded { replay, notes }: Recorded, tracked: TrackedMatch) -> Self {
        let header = replay.header();
        let is_solo = header.contest.is_none();
        let is_ordinary = is_solo && header.setup.board.is_none() && header.queue.is_empty();
        let mut session = Self {
            notes: Notes { unranked: notes.unranked || !is_ordinary, ..notes },
            occupants: tracked.play.seats().map(|_| Box::new(Person::default()) as _).collect(),
            advice: None,
            history: (is_solo && header.setup.mode == Mode::Zen).then(|| History::of(&replay)),
            cuts: 0,
            elapsed: Duration::from(tracked.play.time()),
            tracked,
            replay,
        };
        session.remember();
        session.release_buttons(Duration::ZERO);
        session
    }

    pub(crate) const fn play(&self) -> &Match {
        &self.tracked.play
    }

    pub(crate) const fn tracked(&self) -> &TrackedMatch {
        &self.tracked
    }

    pub(crate) const fn replay(&self) -> &Replay {
        &self.replay
    }

    pub(crate) const fn notes(&self) -> &Notes {
        &self.notes
    }

    /// All of it so far, to watch.
    pub(crate) fn recorded(&self) -> Recorded {
        let mut replay = self.replay.clone();
        replay.close(self.play());
        Recorded { replay, notes: self.notes.clone() }
    }

    /// How often the replay has been cut back, so that its copies know to start again.
    pub(crate) const fn cuts(&self) -> u32 {
        self.cuts
    }

    pub(crate) fn is_over(&self) -> bool {
        self.play().is_over()
    }

    /// Whether anything has been played that is worth keeping.
    pub(crate) fn has_begun(&self) -> bool {
        let is_move = |entry: &Entry| !matches!(entry.input, Input::Release(_));
        self.tracked.pieces() > 0 || self.cuts > 0 || self.replay.entries().iter().any(is_move)
    }

    /// Whether it has ended, be it only because a program has failed in a duel without seats. With
    /// seats, one that fails resigns.
    pub(crate) fn has_ended(&self) -> bool {
        self.is_over() || self.forfeit().is_some()
    }

    /// How this round has ended, if it has.
    pub(crate) fn decision(&self) -> Option<Decision> {
        self.forfeit().or_else(|| self.play().decision())
    }

    fn forfeit(&self) -> Option<Decision> {
        let (failed, _) = self.fault().filter(|_| self.play().duel().is_some())?;
        self.play().seats().find(|&seat| seat != failed).map(Decision::Won)
    }

    /// The rounds that a seat has won, with this one once it has ended.
    pub(crate) fn wins(&self, seat: Seat) -> u32 {
        let by_forfeit = !self.is_over() && self.forfeit() == Some(Decision::Won(seat));
        self.notes.wins(self.play(), seat).saturating_add(by_forfeit.into())
    }

    /// The wins that a match straight after this one starts with: single rounds add up.
    pub(crate) fn rounds_to_carry(&self) -> Rounds {
        let mut rounds = self.notes.rounds;
        let decision = self.decision().filter(|_| self.replay.header().first_to == 1);
        decision.into_iter().for_each(|decision| rounds.record(decision));
        rounds
    }

    /// Says whether it is played in plain mode from here on. Once it has been, it never ranks.
    pub(crate) const fn set_plain(&mut self, plain: bool) {
        self.notes.plain = plain;
        self.notes.unranked |= plain;
    }

    /// Notes which handling is that of the `rules` as they were before the player's was put in.
    pub(crate) fn note_handling_of(&mut self, rules: &Rules) {
        let recorded = self.replay.header().rules.spec().handling;
        self.notes.handling = HandlingNotes::new(rules.spec().handling, recorded);
    }

    /// The header, without the handling of whoever began the game.
    pub(crate) fn impersonal_header(&self) -> Header {
        let mut header = self.replay.header().clone();
        header.rules = self.notes.handling.restore(&header.rules).into();
        let spec = *header.rules.spec();
        for entrant in &mut header.seats {
            entrant.rules.take_if(|own| {
                let mut own = *own.spec();
                own.handling = spec.handling;
                own == spec
            });
        }
        header
    }

    /// Gives the replay its `end`.
    pub(crate) fn close(&mut self) {
        self.replay.close(&self.tracked.play);
    }

    /// Takes the replay's `end` away.
    pub(crate) fn reopen(&mut self) {
        self.replay.truncate(usize::MAX);
    }

    /// A replay without an end stops at its last input. This line would carry it on to the present
    /// with an input that does nothing: the release of a button that is up.
    pub(crate) fn time_mark(&self) -> Option<Entry> {
        let idle =
            Button::ALL.iter().rev().find(|&&button| !self.is_pressed(Seat::default(), button))?;
        Some(Entry::seated(self.play().time(), Seat::default(), Input::Release(*idle)))
    }

    pub(crate) fn take_sounds(&mut self) -> Vec<Sound> {
        self.tracked.take_sounds(self.notes.person)
    }

    /// Forgets the effects and sounds that are under way.
    pub(crate) fn calm(&mut self) {
        self.tracked.calm();
    }
}

/// The seats.
impl Session {
    /// Gives a seat, if the match has it, to `occupant`.
    pub(crate) fn fill_seat(&mut self, seat: Seat, occupant: Box<dyn Occupant>) {
        if let Some(place) = self.occupants.get_mut(seat.index()) {
            *place = occupant;
        }
    }

    /// Gives every seat but the `person`'s to a bot, and notes that, so that a continued game has
    /// them too.
    pub(crate) fn seat_bots(&mut self, opponent: &Opponent, person: Seat) -> Result<(), Fault> {
        (self.notes.opponent, self.notes.person) = (Some(opponent.clone()), person);
        let mut others = self.play().seats().filter(|&seat| seat != person);
        others.try_for_each(|seat| self.seat_bot(seat, opponent))
    }

    pub(super) fn seat_bot(&mut self, seat: Seat, opponent: &Opponent) -> Result<(), Fault> {
        self.fill_seat(seat, Box::new(BotPlayer::new(seat, opponent, self.play())?));
        Ok(())
    }

    /// The seats of the people at this computer.
    pub(crate) fn people(&self) -> impl Iterator<Item = Seat> {
        let people = self.seated().filter(|(_, occupant)| occupant.kind() == OccupantKind::Person);
        people.map(|(seat, _)| seat)
    }

    /// Whether everyone in it can wait while its clock is stopped.
    pub(crate) fn can_pause(&self) -> bool {
        self.occupants.iter().all(|occupant| occupant.kind() != OccupantKind::Remote)
    }

    /// What a seat's occupant calls itself, if it has said.
    pub(crate) fn name(&self, seat: Seat) -> Option<&str> {
        self.occupants.get(seat.index())?.name()
    }

    /// Who has failed, and how.
    pub(crate) fn fault(&self) -> Option<(Seat, &str)> {
        self.seated().find_map(|(seat, occupant)| Some((seat, occupant.fault()?)))
    }

    /// Tells every seat that the clock has stopped.
    pub(crate) fn rest(&mut self) {
        self.occupants.iter_mut().for_each(|occupant| occupant.rest());
    }

    /// Hands an input from this computer to a seat. Only a person's heeds it.
    pub(crate) fn input(&mut self, seat: Seat, input: Input, now: Duration) {
        if let Some(occupant) = self.occupants.get_mut(seat.index()) {
            occupant.hear(input);
            if occupant.due().is_some_and(|due| due <= self.tracked.play.time()) {
                self.act(seat, now);
            }
        }
    }

    /// Whether `input` is a hard drop that has come just too late for its piece.
    pub(crate) fn is_misdrop(&self, seat: Seat, input: Input, now: Duration) -> bool {
        matches!(input, Input::Press(Button::HardDrop) | Input::Tap(Button::HardDrop))
            && self.tracked.seen[seat.index()].locks.last().is_some_and(|(when, lock)| {
                lock.hard_drop().is_none() && now.saturating_sub(*when) < MISDROP_GUARD
            })
    }

    pub(crate) fn is_pressed(&self, seat: Seat, button: Button) -> bool {
        self.play().games().get(seat.index()).is_some_and(|game| game.is_pressed(button))
    }

    /// Lets go of every button that the people at this computer have down.
    pub(crate) fn release_buttons(&mut self, now: Duration) {
        for seat in Vec::from_iter(self.people()) {
            for &button in Button::ALL {
                if self.is_pressed(seat, button) {
                    self.input(seat, Input::Release(button), now);
                }
            }
        }
    }

    fn seated(&self) -> impl Iterator<Item = (Seat, &dyn Occupant)> {
        self.play().seats().zip(self.occupants.iter().map(Box::as_ref))
    }
}

/// The rounds.
impl Session {
    /// Whether a round has been decided, and another is to come.
    pub(crate) fn is_between_rounds(&self) -> bool {
        self.play().next_round_at().is_some()
    }

    /// Goes straight to the start of the next round, if it is between two.
    pub(crate) fn next_round(&mut self, now: Duration) {
        if let Some(start) = self.play().next_round_at() {
            self.advance_towards(start, now);
            self.elapsed = start.into();
        }
    }

    /// Whether the people are out of a round of this `contest`, which bots have yet to decide.
    pub(crate) fn is_left_to_bots(&self, contest: Contest) -> bool {
        let (play, least) = (self.play(), if contest == Contest::Battle { 2 } else { 1 });
        let is_bot = |seat: Seat| self.occupants[seat.index()].kind() == OccupantKind::Bot;
        play.contest() == Some(contest)
            && play.decision().is_none()
            && self.standing().all(is_bot)
            && self.standing().count() >= least
            && self.people().next().is_some()
    }

    fn standing(&self) -> impl Iterator<Item = Seat> {
        self.play().seats().filter(|seat| !self.play().games()[seat.index()].is_over())
    }
}

/// The clock.
impl Session {
    /// Lets time pass, and all that falls due in it happen, each thing at its own moment. Unless
    /// someone cannot wait, the clock stops between rounds, until [`next_round`](Self::next_round).
    pub(crate) fn run_for(&mut self, time: Duration, now: Duration) {
        self.elapsed += time * self.speed();
        let until = Millis::from_duration(self.elapsed);
        while !(self.is_over() || self.is_between_rounds() && self.can_pause()) {
            let (time, due) = (self.play().time(), self.next_due());
            let seated = self.seated().find(|(_, occupant)| occupant.due() == due);
            match (due.filter(|&due| due <= time), seated) {
                (Some(_), Some((seat, _))) => self.act(seat, now),
                (Some(_), None) => self.advise(),
                (None, _) if time >= until => return,
                (None, _) => self.advance_towards(due.map_or(until, |due| due.min(until)), now),
            }
        }
        self.elapsed = self.play().time().into();
    }

    /// How long until the game, a seat or the hint has something to do.
    pub(crate) fn until_deadline(&self) -> Option<Duration> {
        let play = self.play();
        // At the very end of the game's clock nothing more falls due.
        let timer = play.time().0.checked_add(play.next_deadline()?.0).map(Millis);
        let due = timer.into_iter().chain(self.next_due()).min()?;
        Some(Duration::from(due).saturating_sub(self.elapsed) / self.speed())
    }

    fn speed(&self) -> u32 {
        if self.is_left_to_bots(Contest::Race) { HASTE } else { 1 }
    }

    /// When a seat next acts, or the hint is next thought about.
    fn next_due(&self) -> Option<Millis> {
        let advice = self.advice.as_ref().and_then(|advice| advice.due);
        let seats = self.occupants.iter().filter_map(|occupant| occupant.due());
        seats.chain(advice).min().filter(|_| !self.is_over())
    }

    fn act(&mut self, seat: Seat, now: Duration) {
        let occupant = &mut self.occupants[seat.index()];
        let (input, kind) = (occupant.act(&self.tracked.play), occupant.kind());
        let Some(input) = input else { return };
        let heard = self.tracked.sounds.len();
        self.record(seat, input, now);
        // Another's shifts and turns make no sound, or they would drown the player's own.
        let is_drop = matches!(
            input,
            Input::Tap(Button::HardDrop | Button::SoftDrop)
                | Input::Press(Button::HardDrop | Button::SoftDrop)
        );
        if kind != OccupantKind::Person && !is_drop {
            self.tracked.sounds.truncate(heard);
        }
    }

    fn record(&mut self, seat: Seat, input: Input, now: Duration) {
        if !self.is_over() && !self.is_between_rounds() {
            self.replay.push(Entry::seated(self.play().time(), seat, input));
            self.tracked.apply(seat, input, now);
            self.remember();
        }
    }

    fn advance_towards(&mut self, time: Millis, now: Duration) {
        let round = self.play().round();
        self.tracked.advance_towards(time, now);
        if self.play().round() != round {
            self.occupants.iter_mut().for_each(|occupant| occupant.begin_round(&self.tracked.play));
        }
        self.remember();
    }
}

/// Zen's hints and undo.
impl Session {
    /// Whether there are undo and hints.
    pub(crate) const fn is_zen(&self) -> bool {
        self.history.is_some()
    }

    /// Asks the bot where the piece should go.
    pub(crate) fn ask_advice(&mut self) {
        if self.is_zen() {
            self.advice = Some(Advice::ask(&self.play().games()[0]));
            self.notes.unranked = true;
        }
    }

    fn advise(&mut self) {
        self.advice.iter_mut().for_each(|advice| advice.think(&self.tracked.play.games()[0]));
    }

    /// Where the bot would put the piece, once it has been asked and has thought.
    pub(crate) fn advice(&self) -> Option<Piece> {
        self.advice.as_ref()?.target(&self.play().games()[0])
    }

    /// Takes back the last piece that locked. The replay forgets it too, so it needs no undo of
    /// its own.
    pub(crate) fn undo(&mut self, now: Duration) {
        let Some((tracked, inputs)) = self.history.as_mut().and_then(History::go_back) else {
            return;
        };
        self.tracked = tracked;
        self.calm();
        self.replay.truncate(inputs);
        self.elapsed = Duration::from(self.play().time());
        (self.notes.unranked, self.cuts, self.advice) = (true, self.cuts + 1, None);
        self.release_buttons(now);
    }

    fn remember(&mut self) {
        if let Some(history) = &mut self.history {
            history.note(&self.tracked, self.replay.entries().len());
        }
    }
}
