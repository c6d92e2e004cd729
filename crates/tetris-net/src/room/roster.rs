//! Who is in a room, who owns it, and the terms that they are ready to play under.

use std::sync::Arc;
use std::time::Duration;

use tetris_core::battle::Handicap;
use tetris_core::rules::Handling;
use tetris_core::{Button, Contest, Input, Millis, Mode, Rules, Setup};
use tetris_formats::replay::{Entrant, Header, Match};
use tetris_formats::{handling, rules, text};

use crate::protocol::{Link, Lobby, Member, MemberId, Profile, Reason, Terms};
use crate::{Lane, limits};

/// How long new rules are played with keys held, to see what they cost.
const TRIAL: Millis = Millis(1000);

/// What only the server knows of a member who is no bot.
#[derive(Debug)]
pub(super) struct Person {
    pub(super) id: MemberId,
    pub(super) token: String,
    /// The connection, or else since when there has been none.
    pub(super) link: Result<Link, Duration>,
    handling: Handling,
}

#[derive(Debug)]
pub(super) struct Roster {
    lobby: Lobby,
    people: Vec<Person>,
    terms: Terms,
    rules: Arc<Rules>,
    last_id: u32,
    /// How often the lobby and the terms have changed, for readers to compare.
    pub(super) lobby_edition: u32,
    pub(super) terms_edition: u32,
}

impl Roster {
    pub(super) fn new(terms: Terms) -> Result<Self, Reason> {
        let rules = checked(&terms, 0)?;
        let (lobby, people) = Default::default();
        Ok(Self { lobby, people, terms, rules, last_id: 0, lobby_edition: 1, terms_edition: 1 })
    }

    pub(super) const fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    pub(super) const fn terms(&self) -> &Terms {
        &self.terms
    }

    pub(super) fn people(&self) -> &[Person] {
        &self.people
    }

    pub(super) fn link_of(&self, id: MemberId) -> Option<Link> {
        self.people.iter().find(|person| person.id == id)?.link.ok()
    }

    /// Gives a newcomer a seat if one is free and wanted, and otherwise a place to watch from.
    pub(super) fn admit(
        &mut self,
        profile: &Profile,
        watch: bool,
        token: String,
    ) -> Result<MemberId, Reason> {
        let (handling, seated) = (handling_in(profile)?, !watch && self.has_seat());
        if !seated && !self.has_place_to_watch() {
            return Err(Reason::RoomFull);
        }
        let id = self.add(&profile.name, None, seated);
        self.people.push(Person { id, token, link: Err(Duration::ZERO), handling });
        self.pass_ownership();
        Ok(id)
    }

    pub(super) fn add_bot(&mut self, level: u8) -> Result<(), Reason> {
        if !(1..=limits::BOT_LEVEL).contains(&level) {
            return Err(Reason::terms(format!("a bot's level is 1 to {}", limits::BOT_LEVEL)));
        }
        self.has_seat()
            .then(|| _ = self.add(&format!("Bot {level}"), Some(level), true))
            .ok_or(Reason::SeatsFull)
    }

    pub(super) fn remove(&mut self, id: MemberId) {
        self.lobby.members.retain(|member| member.id != id);
        self.people.retain(|person| person.id != id);
        self.lobby_edition += 1;
        self.pass_ownership();
    }

    pub(super) fn set_link(&mut self, id: MemberId, link: Result<Link, Duration>) {
        self.people.iter_mut().filter(|it| it.id == id).for_each(|person| person.link = link);
        self.change(id, |member| member.away = link.is_err());
    }

    pub(super) fn set_profile(&mut self, id: MemberId, profile: &Profile) -> Result<(), Reason> {
        let (handling, name) = (handling_in(profile)?, self.free_name(&profile.name, id));
        self.people.iter_mut().filter(|it| it.id == id).for_each(|it| it.handling = handling);
        self.change(id, |member| member.name = name);
        Ok(())
    }

    pub(super) fn set_seated(&mut self, id: MemberId, seated: bool) -> Result<(), Reason> {
        match self.lobby.member(id).is_some_and(|member| member.seated == seated) {
            true => {}
            false if seated && !self.has_seat() => return Err(Reason::SeatsFull),
            false if !seated && !self.has_place_to_watch() => return Err(Reason::RoomFull),
            false => self.change(id, |member| (member.seated, member.ready) = (seated, false)),
        }
        Ok(())
    }

    /// Being ready for terms that have changed since counts for nothing.
    pub(super) fn set_ready(&mut self, id: MemberId, version: Option<u32>) {
        let is_ready = version == Some(self.lobby.version);
        self.change(id, |member| member.ready = is_ready && member.seated);
    }

    pub(super) fn set_terms(&mut self, terms: Terms) -> Result<(), Reason> {
        self.rules = checked(&terms, self.lobby.seated().count())?;
        (self.terms, self.terms_edition) = (terms, self.terms_edition + 1);
        self.ask_again();
        Ok(())
    }

    pub(super) fn set_handicap(&mut self, id: MemberId, percent: u8) {
        self.change(id, |member| member.handicap = percent);
        self.ask_again();
    }

    /// Makes every person say again that they are ready.
    pub(super) fn ask_again(&mut self) {
        self.lobby.members.iter_mut().for_each(|member| member.ready = member.bot.is_some());
        self.lobby.version += 1;
        self.lobby_edition += 1;
    }

    /// Whether a match can start: two or more are seated, one a person, and all are there and ready.
    pub(super) fn is_ready(&self) -> bool {
        self.lobby.seated().all(|member| member.ready && !member.away)
            && self.lobby.seated().any(|member| member.bot.is_none())
            && self.lobby.seated().count() >= 2
    }

    /// That of a match between those who are seated. Each has their own handling where the rules allow.
    pub(super) fn header(&self, seed: u64) -> Header {
        let entrant = |member: &Member| {
            let mut entrant = Entrant::default();
            let person = self.people.iter().find(|person| person.id == member.id);
            entrant.rules = person.and_then(|person| {
                let mut spec = *self.rules.spec();
                spec.handling = handling::personal(spec.handling, person.handling);
                Rules::new(spec).ok().filter(|own| *own != *self.rules).map(Arc::new)
            });
            (entrant.name, entrant.handicap) =
                (member.name.clone(), Handicap::sending(member.handicap));
            entrant
        };
        let setup = Setup::new(Mode::Endless, self.terms.seed.unwrap_or(seed));
        let mut header = Header::new(self.rules.clone(), setup);
        header.seats = self.lobby.seated().map(entrant).collect();
        (header.contest, header.first_to, header.apart) =
            (Some(Contest::Battle), self.terms.first_to, true);
        header
    }

    fn add(&mut self, name: &str, bot: Option<u8>, seated: bool) -> MemberId {
        self.last_id += 1;
        self.lobby_edition += 1;
        let (id, handicap) = (MemberId(self.last_id), Handicap::NONE.percent());
        let (name, ready) = (self.free_name(name, id), bot.is_some());
        self.lobby.members.push(Member { id, name, bot, seated, ready, away: false, handicap });
        id
    }

    fn change(&mut self, id: MemberId, change: impl FnOnce(&mut Member)) {
        if let Some(member) = self.lobby.members.iter_mut().find(|member| member.id == id) {
            let before = member.clone();
            change(member);
            self.lobby_edition += u32::from(*member != before);
        }
    }

    /// If the owner has gone: to whoever has been there longest, and a player before a watcher.
    fn pass_ownership(&mut self) {
        let people = self.lobby.members.iter().filter(|member| member.bot.is_none());
        let heir = people.min_by_key(|it| (it.id != self.lobby.owner, it.away, !it.seated));
        self.lobby.owner = heir.map_or_else(MemberId::default, |member| member.id);
    }

    fn has_seat(&self) -> bool {
        self.lobby.seated().count() < self.terms.seats.into()
    }

    fn has_place_to_watch(&self) -> bool {
        self.lobby.members.len() - self.lobby.seated().count() < limits::WATCHERS
    }

    /// `wanted` as text that can be shown, with a number after it if another member has that name.
    fn free_name(&self, wanted: &str, id: MemberId) -> String {
        let wanted =
            wanted.replace(|it: char| text::printable(&it.to_string()).chars().ne([it]), " ");
        let wanted = Some(wanted.trim()).filter(|name| !name.is_empty()).unwrap_or("Player");
        let numbered = |number: usize| {
            let suffix = if number == 1 { String::new() } else { format!(" #{number}") };
            let stem = String::from_iter(wanted.chars().take(limits::NAME - suffix.len()));
            format!("{}{suffix}", stem.trim_end())
        };
        let is_free =
            |name: &String| self.lobby.members.iter().all(|it| it.id == id || it.name != *name);
        (1..).map(numbered).find(is_free).unwrap_or_default()
    }
}

fn handling_in(profile: &Profile) -> Result<Handling, Reason> {
    if profile.handling.trim().is_empty() {
        return Ok(handling::usual());
    }
    rules::parse(&profile.handling).map(|rules| rules.spec().handling).map_err(Reason::malformed)
}

/// The rules of `terms`, if those can be played with so many `seated`.
fn checked(terms: &Terms, seated: usize) -> Result<Arc<Rules>, Reason> {
    if !(2..=limits::SEATS).contains(&terms.seats) {
        return Err(Reason::terms(format!("a room has 2 to {} seats", limits::SEATS)));
    } else if usize::from(terms.seats) < seated {
        return Err(Reason::SeatsFull);
    } else if terms.first_to == 0 {
        return Err(Reason::terms("a match is won by at least one round"));
    }
    let rules = Arc::new(rules::parse(&terms.rules).map_err(Reason::terms)?);
    let trial = Match::new(&Header::new(rules.clone(), Setup::new(Mode::Endless, 0)));
    let mut lane = Lane::new(&trial.map_err(Reason::terms)?.games()[0]);
    lane.apply(Input::Press(Button::SoftDrop), |_| {});
    lane.advance_to(TRIAL, |_| {});
    if lane.is_too_fast() {
        let most = limits::PIECES_A_SECOND;
        return Err(Reason::terms(format!(
            "the rules lock over {most} pieces a second by themselves"
        )));
    }
    Ok(rules)
}
