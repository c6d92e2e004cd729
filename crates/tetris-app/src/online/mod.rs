//! Being in a room: the client, a field for each seat of its match, and the bots that are played here.
//!
//! It must not know keys, words, menus, settings or where a game is stored.

mod field;
mod news;
mod visit;

use std::time::Duration;

pub(crate) use field::Field;
pub(crate) use news::{Finished, News};
use tetris_core::rules::Handling;
use tetris_core::{Button, Input, Millis, Rules, Seat};
use tetris_formats::rules;
use tetris_net::client::{Followed, Status};
use tetris_net::protocol::{Member, Profile, Request};
use tetris_net::{Address, Client, Invitation};
pub use visit::{Venue, Visit};

use crate::network::{LocalServer, Network};
use crate::playing::Level;
use crate::sound::Sound;

pub(crate) struct Online {
    client: Client,
    /// After the client, so that its goodbye is heard before the server stops.
    server: Option<LocalServer>,
    /// The name and the handling that the server has.
    player: (String, Handling),
    bot: Option<Level>,
    /// The match's number, and a field for each of its seats.
    fields: (u32, Vec<Field>),
    /// The seat that a watcher has large.
    followed: usize,
    /// The terms' rules, as text and read.
    rules: (String, Option<Rules>),
    /// The last of them that were no preset, for the owner to go back to.
    custom_rules: Option<Rules>,
    told: news::Told,
    now: Duration,
}

impl Online {
    /// Sets out for a room at `address`, which may be that of our own `server`.
    pub(crate) fn new(
        visit: Visit,
        (address, server): (Address, Option<LocalServer>),
        player: (String, Handling),
        network: &dyn Network,
        now: Duration,
    ) -> Self {
        let mut online = Self {
            client: Client::new(
                network.socket(),
                address,
                Profile::new(&player.0, player.1),
                visit.errand,
            ),
            server,
            player,
            bot: visit.bot,
            fields: Default::default(),
            followed: 0,
            rules: Default::default(),
            custom_rules: None,
            told: news::Told::default(),
            now,
        };
        online.told.finished = visit.stored;
        online.listen(now);
        online
    }

    pub(crate) const fn client(&self) -> &Client {
        &self.client
    }

    pub(crate) const fn server(&self) -> Option<&LocalServer> {
        self.server.as_ref()
    }

    pub(crate) fn status(&self) -> Status {
        self.client.status(self.now)
    }

    /// The player, once they have been let in.
    pub(crate) fn me(&self) -> Option<&Member> {
        self.client.lobby().member(self.client.member())
    }

    pub(crate) fn is_owner(&self) -> bool {
        self.me().is_some_and(|me| me.id == self.client.lobby().owner)
    }

    /// The link for others.
    pub(crate) fn invitation(&self) -> Option<Invitation> {
        let address =
            self.server.as_ref().map_or(self.client.address(), |it| &it.address_for_others);
        Some(Invitation {
            address: Some(address.clone()),
            code: self.client.code()?.clone(),
            watch: false,
        })
    }

    /// What [`Visit::or_resume`] takes.
    pub(crate) fn ticket(&self) -> Option<String> {
        serde_json::to_string(&(self.client.ticket()?, self.told.finished)).ok()
    }

    /// Those of the next match. `None` if they are from a newer version.
    pub(crate) const fn rules(&self) -> Option<&Rules> {
        self.rules.1.as_ref()
    }

    pub(crate) const fn custom_rules(&self) -> Option<&Rules> {
        self.custom_rules.as_ref()
    }

    /// The match that is on.
    pub(crate) fn current(&self) -> Option<&Followed> {
        self.client
            .followed()
            .filter(|followed| followed.number() > self.told.finished && !followed.is_over())
    }

    /// Those of the match that is on, or of the last.
    pub(crate) fn fields(&self) -> &[Field] {
        &self.fields.1
    }

    /// The player's seat in that match.
    pub(crate) fn seat(&self) -> Option<Seat> {
        self.client.followed()?.seat_of(self.client.member())
    }

    /// The seat to draw large and to hear.
    pub(crate) fn large(&self) -> Seat {
        self.seat().unwrap_or(Seat::ALL[self.followed % self.fields().len().max(1)])
    }

    /// How long until the round starts.
    pub(crate) fn countdown(&self) -> Option<Duration> {
        self.client.round_time(self.now)?.err()
    }

    pub(crate) fn ask(&mut self, request: &Request) {
        self.client.ask(request);
    }

    pub(crate) fn set_ready(&mut self, is_ready: bool) {
        self.ask(&Request::Ready(is_ready.then_some(self.client.lobby().version)));
    }

    pub(crate) fn set_player(&mut self, name: &str, handling: Handling) {
        if (name, handling) != (&self.player.0, self.player.1) && self.status() == Status::Connected
        {
            self.ask(&Request::Profile(Profile::new(name, handling)));
            self.player = (name.into(), handling);
        }
    }

    pub(crate) fn leave(&mut self) {
        self.client.leave();
    }

    /// Takes what the network has brought. `now` must be fresh, since the clock is set by it.
    pub(crate) fn listen(&mut self, now: Duration) {
        self.pace(now);
        self.client.listen(now);
        if self.rules.0 != self.client.terms().rules {
            let text = self.client.terms().rules.clone();
            self.rules = (text.clone(), rules::parse(&text).ok());
            let is_custom =
                |rules: &&Rules| tetris_core::Preset::ALL.iter().all(|it| it.rules() != *rules);
            self.custom_rules =
                self.rules().filter(is_custom).cloned().or(self.custom_rules.take());
        }
        self.show();
    }

    /// Lets time pass for all that is played here, and for what is shown of the rest.
    pub(crate) fn advance(&mut self, now: Duration) {
        self.pace(now);
        self.fields.1.iter_mut().for_each(|field| field.run_bot(&mut self.client, now));
        self.client.advance(now);
        self.show();
    }

    pub(crate) fn next_deadline(&self) -> Option<Duration> {
        let (now, time) = (self.now, self.client.round_time(self.now).and_then(Result::ok));
        let fields =
            self.fields().iter().filter(|it| !it.is_own || self.client.takes_keys(it.seat, now));
        let waits = fields
            .filter_map(|it| it.until_deadline(self.client.followed()?.stream(it.seat), time?));
        // A count of seconds is on the screen.
        let counted = match self.status() {
            Status::Reconnecting(left) => Some(left),
            _ => self.countdown(),
        };
        let second =
            counted.map(|left| Duration::new(0, left.subsec_nanos()) + Duration::from_millis(1));
        waits.chain(second).map(|wait| now + wait).chain(self.client.next_deadline(now)).min()
    }

    /// The person's field, the first time that it takes keys: in each round, and after each return.
    pub(crate) fn begin_steering(&mut self) -> Option<&Field> {
        let field = self.fields.1.iter_mut().find(|it| it.is_steered && !it.has_begun)?;
        field.has_begun = self.client.takes_keys(field.seat, self.now);
        field.has_begun.then_some(field)
    }

    pub(crate) fn is_pressed(&self, button: Button) -> bool {
        self.steered().is_some_and(|field| field.shown.game().is_pressed(button))
    }

    /// Gives an input to the person's game. For a watcher, left and right choose whom to follow.
    pub(crate) fn steer(&mut self, input: Input) {
        let (now, seats) = (self.now, self.fields().len());
        match (self.steered(), input) {
            (Some(field), _) if field.shown.is_misdrop(input, now) => {}
            // A release always counts, or its button would stay down.
            (Some(&Field { seat, .. }), _)
                if matches!(input, Input::Release(_)) || self.client.takes_keys(seat, now) =>
            {
                self.client.play(seat, Millis(u32::MAX), input, now);
                self.advance(now);
            }
            (None, Input::Press(Button::Left) | Input::Tap(Button::Left)) => {
                self.followed += seats.saturating_sub(1)
            }
            (None, Input::Press(Button::Right) | Input::Tap(Button::Right)) => self.followed += 1,
            _ => {}
        }
    }

    /// Lets go of the buttons, since the keys no longer reach them.
    pub(crate) fn let_go(&mut self) {
        let releases = self.steered().map(|field| field.shown.releases()).unwrap_or_default();
        releases.into_iter().for_each(|release| self.steer(release));
    }

    pub(crate) fn take_sounds(&mut self) -> Vec<Sound> {
        let large = self.large();
        let all = self.fields.1.iter_mut().map(|field| (field.seat, field.shown.take_sounds()));
        all.filter(|(seat, _)| *seat == large).flat_map(|(_, sounds)| sounds).collect()
    }

    fn steered(&self) -> Option<&Field> {
        self.fields().iter().find(|field| field.is_steered)
    }

    fn pace(&mut self, now: Duration) {
        let passed = now.saturating_sub(std::mem::replace(&mut self.now, now));
        if let (Some(followed), Some(Ok(time))) =
            (self.client.followed(), self.client.round_time(now))
        {
            self.fields.1.iter_mut().for_each(|it| it.pace(followed.stream(it.seat), time, passed));
        }
    }

    /// Brings each field up to date, and starts afresh one whose lines are no longer the same.
    fn show(&mut self) {
        let Some(followed) = self.client.followed() else { return };
        let (now, (number, fields)) = (self.now, &mut self.fields);
        let fresh = |seat: Seat| {
            let member = followed.members()[seat.index()];
            let level = self.client.lobby().member(member).and_then(|member| member.bot);
            let other = Some(level.and_then(Level::numbered).unwrap_or_default());
            Field::new(
                followed,
                seat,
                if member == self.client.member() { self.bot } else { other },
                now,
            )
        };
        if std::mem::replace(number, followed.number()) != *number {
            *fields = followed.settled().seats().map_while(fresh).collect();
        }
        let time = self.client.round_time(now).map(Result::unwrap_or_default);
        for field in fields {
            let stream = followed.stream(field.seat);
            if (field.edition, field.is_own) != (stream.edition, stream.is_own)
                && let Some(afresh) = fresh(field.seat)
            {
                *field = afresh;
            }
            field.show(stream, time, now);
        }
    }
}
