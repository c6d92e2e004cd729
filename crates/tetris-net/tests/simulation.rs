//! Whole matches on a bad network, between people who come, go and change their minds at every moment.
//! `MATCHES=10000 cargo test --release -p tetris-net --test simulation -- --nocapture` runs more.

#[path = "support/player.rs"]
mod player;
#[path = "support/world.rs"]
mod world;

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use tetris_core::{Button, Input, Millis, Seat};
use tetris_formats::replay::{Match, Replay};
use tetris_net::client::{Ending, Errand, Status};
use tetris_net::protocol::{Outcome, Profile, Reason, Request, Terms};
use tetris_net::{Client, Line};
use world::{Cut, World, ms};

/// A small field on which every clear attacks, so that rounds are short and attacks cross.
const RULES: &str = "base = 'versus'\nwidth = 5\nheight = 10\ngarbage_rows = [0, 1, 2, 3, 4, 5]";
/// Mishaps go on for so long. Then all are ready, and a match must come to its end.
const TROUBLE: Duration = Duration::from_secs(25);
const LONGEST: Duration = Duration::from_secs(900);

#[derive(Debug, Default)]
struct Counts {
    matches: u64,
    rounds: u64,
    attacks: u64,
    returns: u64,
    /// Clients that had a whole match, and agreed with the server on it.
    agreements: u64,
}

struct Actor {
    client: Client,
    path: usize,
    /// Its clock is so far ahead of the world's.
    skew: Duration,
    next_key: Duration,
    asked: Duration,
    plans: [Vec<Button>; 8],
    /// The match, the round and the inputs that it last saw in its own seat.
    played: (u32, usize, Vec<Line>),
    /// The replays that it would store.
    stored: BTreeMap<u32, Replay>,
    was_away: bool,
}

impl Actor {
    fn new(world: &World, rng: &mut Rng, errand: Errand) -> Self {
        let path = world.lay_path(rng.u64(..=400), rng.u64(..=100));
        let handling = format!("repeat_delay = {}\nrepeat_rate = {}", rng.u8(1..), rng.u8(..40));
        let profile = Profile { name: "Ada".into(), handling };
        Self {
            client: Client::new(world.socket(path), "localhost".parse().unwrap(), profile, errand),
            path,
            skew: Duration::from_micros(rng.u64(..100_000_000)),
            next_key: world.now(),
            asked: world.now(),
            plans: Default::default(),
            played: Default::default(),
            stored: BTreeMap::new(),
            was_away: false,
        }
    }

    fn is_in(&self) -> bool {
        !matches!(self.client.status(self.skew), Status::Ended(_))
    }

    fn due(&self, world: &World) -> Option<Duration> {
        let own = self.client.next_deadline(world.now() + self.skew)?.saturating_sub(self.skew);
        let arrival = world.network.borrow().arrival(self.path).unwrap_or(own);
        Some(own.min(arrival).min(self.next_key))
    }

    fn wake(&mut self, world: &World, rng: &mut Rng, counts: &mut Counts) {
        let now = world.now() + self.skew;
        self.client.listen(now);
        let is_away = matches!(self.client.status(now), Status::Reconnecting(_));
        counts.returns += u64::from(std::mem::replace(&mut self.was_away, is_away) && !is_away);
        self.check_nothing_is_lost();
        if world.now() >= self.next_key {
            self.next_key = world.now() + ms(rng.u64(20..200));
            Seat::ALL.into_iter().for_each(|seat| self.press(seat, rng, now));
        }
        self.client.advance(now);
        let superseded = self.client.take_superseded();
        for whole in superseded.iter().chain(self.client.followed()).filter(|it| it.is_decided()) {
            self.stored.entry(whole.number()).or_insert_with(|| whole.replay_so_far());
        }
    }

    fn press(&mut self, seat: Seat, rng: &mut Rng, now: Duration) {
        let Some(followed) = self.client.followed().filter(|_| self.client.takes_keys(seat, now))
        else {
            return;
        };
        let (game, plan) = (followed.stream(seat).lane.game(), &mut self.plans[seat.index()]);
        if plan.is_empty() {
            *plan = player::plan(game);
        }
        let any = Button::ALL[rng.usize(..Button::ALL.len())];
        let input = match Button::ALL.iter().find(|&&button| game.is_pressed(button)) {
            Some(&down) if rng.bool() => Input::Release(down),
            _ if rng.u8(..12) == 0 => [Input::Press(any), Input::Charge(any)][rng.usize(..2)],
            _ => Input::Tap(plan.pop().unwrap()),
        };
        self.client.play(seat, Millis(u32::MAX), input, now);
    }

    /// Whatever the own seat has taken stays in it, through every cut, while its round is on.
    fn check_nothing_is_lost(&mut self) {
        let Some(followed) = self.client.followed() else { return };
        let seat = followed.seat_of(self.client.member());
        let Some(stream) = seat.map(|seat| followed.stream(seat)).filter(|it| it.is_own) else {
            return;
        };
        let (number, round, lines) = &mut self.played;
        if (*number, *round) == (followed.number(), followed.round()) {
            assert!(stream.lines.starts_with(lines), "{lines:?} became {:?}", stream.lines);
            lines.extend(&stream.lines[lines.len()..]);
        } else {
            self.played = (followed.number(), followed.round(), stream.lines.into());
        }
    }

    fn get_ready(&mut self, now: Duration) {
        let (client, lobby) = (&self.client, self.client.lobby());
        let me = lobby.member(client.member()).filter(|_| now > self.asked + ms(1000));
        let request = match me {
            _ if client.followed().is_some_and(|it| !it.is_over()) => return,
            Some(me) if me.seated && !me.ready => Request::Ready(Some(lobby.version)),
            Some(me) if !me.seated && lobby.seated().all(|it| it.bot.is_some()) => lobby
                .seated()
                .next()
                .filter(|_| lobby.owner == me.id && lobby.seated().count() > 1)
                .map_or(Request::Seated(true), |bot| Request::Remove(bot.id)),
            Some(me) if lobby.owner == me.id && lobby.seated().count() < 2 => Request::AddBot(1),
            _ => return,
        };
        self.asked = now;
        self.client.ask(&request);
    }
}

fn mishap(world: &World, actors: &mut Vec<Actor>, rng: &mut Rng) {
    let count = actors.len();
    let actor = &mut actors[rng.usize(..count)];
    let members = &actor.client.lobby().members;
    let other = rng.choice(members).map(|member| member.id).unwrap_or_default();
    let length = ms(if rng.u8(..8) == 0 { rng.u64(..45_000) } else { rng.u64(..5000) });
    let cut = |cut| world.network.borrow_mut().cut(actor.path, cut, length);
    match rng.u8(..16) {
        0 | 1 => cut(Cut::Stall),
        2 | 3 => cut(Cut::Silent),
        4 | 5 => cut(Cut::Reset),
        6 => {
            if let Some(ticket) = actor.client.ticket() {
                let (socket, address) = (world.socket(actor.path), actor.client.address().clone());
                actor.client =
                    Client::new(socket, address, Profile::default(), Errand::Resume(ticket));
            }
        }
        7 => actor.client.leave(),
        8 | 9 => actor.client.ask(&Request::Seated(rng.bool())),
        10 => actor.client.ask(&Request::Ready(None)),
        11 => actor.client.ask(&Request::AddBot(3)),
        12 => actor.client.ask(&Request::Remove(other)),
        13 => actor.client.ask(&Request::Handicap { member: other, percent: rng.u8(50..) }),
        14 => actors.push(Actor::new(world, rng, Errand::Watch(world.code.clone()))),
        _ => actors.push(Actor::new(world, rng, Errand::Join(world.code.clone()))),
    }
}

fn run_room(seed: u64, counts: &mut Counts) {
    let rng = &mut Rng::with_seed(seed);
    let terms =
        Terms { rules: RULES.into(), seats: rng.u8(2..=8), first_to: rng.u8(1..=2), seed: None };
    let mut world = World::new(seed, terms);
    let people = if rng.u8(..8) == 0 { rng.u8(2..=8) } else { rng.u8(2..=3) };
    let join = Errand::Join(world.code.clone());
    let mut actors = Vec::from_iter((0..people).map(|_| Actor::new(&world, rng, join.clone())));
    let (mut results, mut next_mishap) = (BTreeMap::<u32, Match>::new(), ms(rng.u64(..3000)));
    let mut calm_since = None;

    // Until a match has ended in calm, and all have had time to hear of it.
    while calm_since.is_none_or(|since| world.now() < since + ms(5000)) {
        let now = world.now();
        assert!(now < LONGEST, "the room has stuck: {:#?}", world.room.lobby());
        let due = actors.iter().filter_map(|actor| actor.due(&world)).min();
        world.step(due.unwrap_or(LONGEST));
        if let Some((number, played)) = world.room.played().filter(|(_, played)| played.is_over()) {
            results.entry(number).or_insert_with(|| played.clone());
        }
        if now >= next_mishap && now < TROUBLE {
            // They come thick round the first start.
            next_mishap = now + ms(rng.u64(..if now < ms(6000) { 1500 } else { 5000 }));
            mishap(&world, &mut actors, rng);
        }
        let is_deserted = world.room.is_deserted() && !actors.iter().any(Actor::is_in);
        if now > TROUBLE && !world.room.is_playing() && (!results.is_empty() || is_deserted) {
            calm_since.get_or_insert(now);
        }
        for actor in
            actors.iter_mut().filter(|it| it.due(&world).is_some_and(|due| due <= world.now()))
        {
            actor.wake(&world, rng, counts);
            if calm_since.is_none() {
                actor.get_ready(now);
            }
        }
    }
    check_agreement(&actors, &results, counts);

    actors.iter_mut().for_each(|actor| actor.client.leave());
    let end = world.now() + ms(100_000);
    while !world.room.is_deserted() {
        assert!(world.now() < end, "the room never empties: {:#?}", world.room.lobby());
        world.step(end);
    }
    let is_fair = |it: &&Reason| matches!(it, Reason::Left | Reason::Removed | Reason::Absent);
    assert_eq!(
        world.departures.iter().find(|it| !is_fair(it)),
        None,
        "an honest client was put out"
    );
}

fn check_agreement(actors: &[Actor], results: &BTreeMap<u32, Match>, counts: &mut Counts) {
    let mut first = BTreeMap::new();
    for actor in actors {
        let status = actor.client.status(actor.skew);
        assert!(!matches!(status, Status::Ended(Ending::Told(Reason::Malformed(_)))), "{status:?}");
        for (number, replay) in &actor.stored {
            assert_eq!(*first.entry(number).or_insert(replay), replay);
            counts.agreements += 1;
        }
        if let Some(followed) = actor.client.followed() {
            let played = followed.replay_so_far().play().unwrap();
            assert!(
                !followed.is_decided()
                    || Outcome::of(&played).as_ref() == followed.outcomes().last()
            );
        }
    }
    for (number, replay) in first {
        let replay: Replay = replay.to_string().parse().unwrap();
        assert!(
            replay.play().unwrap() == results[number],
            "the server ended otherwise than\n{replay}"
        );
        let attacks = replay.entries().iter().filter(|it| matches!(it.input, Input::Garbage(_)));
        counts.attacks += attacks.count() as u64;
        counts.rounds += u64::from(results[number].tally().rounds());
        counts.matches += 1;
    }
}

#[test]
fn every_client_the_server_and_the_stored_replay_agree_and_no_room_sticks() {
    let wanted = std::env::var("MATCHES").map_or(300, |count| count.parse().unwrap());
    let (mut counts, mut seed) = (Counts::default(), 0);
    while counts.matches < wanted {
        let run = std::panic::AssertUnwindSafe(|| run_room(seed, &mut counts));
        assert!(std::panic::catch_unwind(run).is_ok(), "with seed {seed}");
        seed += 1;
        assert!(seed < 2 * wanted + 10, "hardly a match comes to its end: {counts:?}");
    }
    println!("{seed} rooms: {counts:?}");
    assert!(
        counts.attacks > 2 * wanted && counts.returns > wanted && counts.agreements > 2 * wanted
    );
}
