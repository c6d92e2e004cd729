//! What a room allows and refuses, said to it in the protocol's own words.

use std::time::Duration;

use tetris_core::Seat;
use tetris_net::protocol::{Hello, Link, Reason, Terms};
use tetris_net::room::TICK;
use tetris_net::{Code, Room, limits};

/// Four columns and only I pieces: each hard drop clears the field, and sends two rows.
const RULES: &str =
    "base = 'modern'\nwidth = 4\npieces = [{ shape = '####' }]\ngarbage_rows = [0, 2, 2, 2, 2, 2]
garbage_combo = [0]\ngarbage_perfect_clear = 0";

struct Table {
    room: Room,
    now: Duration,
    /// When the round starts.
    starts: Duration,
    entered: u32,
}

impl Table {
    fn new() -> Self {
        Self::under(RULES)
    }

    fn under(rules: &str) -> Self {
        let terms = Terms { rules: rules.into(), seats: 2, first_to: 1, seed: Some(1) };
        let room = Room::new(Code::new(None, 0).unwrap(), terms, 0).unwrap();
        Self { room, now: Duration::ZERO, starts: Duration::ZERO, entered: 0 }
    }

    /// Ada and Bo, at time 0 of their first round.
    fn playing() -> (Self, Link, Link) {
        Self::playing_under(RULES)
    }

    fn playing_under(rules: &str) -> (Self, Link, Link) {
        let mut table = Self::under(rules);
        let [ada, bo] = ["Ada", "Bo"].map(|name| table.named(name));
        for link in [ada, bo] {
            table.say(link, r#"{"ready":0}"#);
        }
        for link in [ada, bo] {
            table.say(link, r#"{"round":1}"#);
        }
        table.wait(3000);
        table.starts = table.now;
        for link in [ada, bo] {
            table.hear(link);
        }
        (table, ada, bo)
    }

    fn hello(&mut self, fields: &str) -> Result<Link, Reason> {
        self.entered += 1;
        let hello = Hello::read(&format!(r#"{{"hello":{{"version":1,{fields}}}}}"#))?;
        self.room.enter(&hello, format!("token{}", self.entered), self.now)
    }

    fn named(&mut self, name: &str) -> Link {
        self.hello(&format!(r#""profile":{{"name":"{name}"}}"#)).unwrap()
    }

    fn resume(&mut self, token: &str, after: usize, lines: &str) -> Result<Link, Reason> {
        let unheard = format!(r#"{{"round":1,"after":{after},"lines":{lines:?}}}"#);
        self.hello(&format!(r#""resume":{{"token":"{token}","unheard":{unheard}}}"#))
    }

    fn say(&mut self, link: Link, frame: &str) {
        self.room.receive(link, frame, self.now);
    }

    fn hear(&mut self, link: Link) -> String {
        std::iter::from_fn(|| self.room.next_frame(link, self.now)).map(|it| it.text).collect()
    }

    fn wait(&mut self, millis: u64) {
        let until = self.now + Duration::from_millis(millis);
        while self.now < until {
            self.now = until.min(self.now + TICK);
            self.room.tick(self.now);
        }
    }

    /// Waits while one seat's clock keeps up.
    fn wait_with(&mut self, link: Link, seat: u8, millis: u64) {
        for _ in 0..millis / 250 {
            self.wait(250);
            self.say(link, &format!("{} {seat}", (self.now - self.starts).as_millis()));
        }
    }

    fn departures(&mut self) -> Vec<Reason> {
        self.room.take_departures().into_iter().map(|(_, reason)| reason).collect()
    }

    fn winner(&self) -> Option<usize> {
        self.room.played()?.1.tally().decision()?.winner().map(|seat: Seat| seat.index() + 1)
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part} in:\n{text}");
}

#[test]
fn the_first_version_says_what_its_page_does() {
    let page = include_str!("../../../docs/protocol.md");
    let example = page.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let (mut table, mut links) = (None::<Table>, Vec::new());
    let mut heard = [String::new(), String::new()];
    for line in example.lines() {
        let (who, text) = (usize::from(line.starts_with('B')), &line[4..]);
        match (&line[1..4], &mut table) {
            (" > ", None) => {
                let terms = Hello::read(text).unwrap().terms;
                let room = Room::new("k3v9x2m7qa".parse().unwrap(), terms, 0).unwrap();
                table = Some(Table { room, ..Table::new() });
            }
            (" > ", Some(table)) if who < links.len() => table.say(links[who], text),
            (" < ", Some(table)) => {
                heard[who] += &table.hear(links[who]);
                heard[who] =
                    heard[who].split_once(&format!("{text}\n")).expect(&heard[who]).1.into();
            }
            ("...", Some(table)) => table.wait(text.split(' ').next().unwrap().parse().unwrap()),
            _ => {}
        }
        if let Some(table) = table.as_mut().filter(|_| who == links.len()) {
            let token = format!("secret-{}", who + 1);
            links.push(table.room.enter(&Hello::read(text).unwrap(), token, table.now).unwrap());
        }
    }
    assert_eq!(table.unwrap().winner(), Some(1));
}

#[test]
fn a_hello_of_another_version_is_told_which_end_to_update_whatever_its_form() {
    let refusal = Hello::read(r#"{"hello":{"version":2,"profile":7}}"#);
    assert_eq!(refusal, Err(Reason::Version(1)));
    assert!(Reason::Version(2).to_string().starts_with("this game must be updated"));
    assert!(Reason::Version(0).to_string().starts_with("the server must be updated"));
}

#[test]
fn the_server_works_out_each_attack_from_the_keys() {
    let (mut table, ada, bo) = Table::playing();
    table.say(ada, "10 1 hard-drop");
    assert_has(&table.hear(bo), "10 1 hard-drop\n{\"ruling\":{\"attack\":{\"seat\":2,\"rows\":2,");
}

/// The hole of the first attack in what was `heard`.
fn hole(heard: &str) -> char {
    heard.split_once("\"hole\":").unwrap().1.chars().next().unwrap()
}

#[test]
fn attacks_that_cross_cancel_row_for_row() {
    let (mut table, ada, bo) = Table::playing();
    table.say(ada, "10 1 hard-drop");
    let hole = hole(&table.hear(bo));
    table.say(bo, &format!("12 2 hard-drop\n40 2 garbage 0 {hole}"));
    assert_eq!((table.hear(ada).matches("attack").count(), table.departures()), (1, vec![]));
}

#[test]
fn a_seat_that_lies_is_put_out_with_the_reason_and_loses() {
    let lies = [
        ("20 2 garbage 1 HOLE", Reason::Forged),
        ("20 2 garbage 2 9", Reason::Forged),
        ("20 2 garbage 2 HOLE\n20 2 garbage 2 HOLE", Reason::Forged),
        ("20 1 resign", Reason::Forged),
        ("20 7 left", Reason::Forged),
        ("{\"round\":2}\n20 2 left", Reason::Forged),
        ("1001 2", Reason::Clock),
        ("20 2 left\n19 2 left", Reason::Clock),
    ];
    for (lie, reason) in lies {
        let (mut table, ada, bo) = Table::playing();
        table.say(ada, "10 1 hard-drop\n500 1");
        let hole = hole(&table.hear(bo)).to_string();
        table.say(bo, &lie.replace("HOLE", &hole));
        let said = serde_json::to_string(&reason).unwrap();
        assert_has(&table.hear(bo), &format!("{{\"bye\":{said}}}"));
        assert_has(&table.hear(ada), &format!("{{\"out\":{{\"seat\":2,\"reason\":{said}}}}}"));
        assert_eq!((table.departures(), table.winner()), (vec![reason], Some(1)), "{lie}");
    }
}

#[test]
fn no_client_has_words_for_a_board_a_deal_or_a_result() {
    let decided = r#"{"ruling":{"decided":{"time":1,"outcome":{"winner":2,"hashes":[]}}}}"#;
    for claim in ["5 2 place I north 0 0", "5 2 deal I", "5 2 step", decided] {
        let (mut table, _, bo) = Table::playing();
        table.say(bo, claim);
        assert!(matches!(table.departures()[..], [Reason::Malformed(_)]), "{claim}");
    }
}

#[test]
fn garbage_may_wait_for_the_grace_and_no_longer() {
    for (time, departures) in [(3000, vec![]), (3001, vec![Reason::SatOnGarbage])] {
        let (mut table, ada, bo) = Table::playing();
        table.say(ada, "10 1 hard-drop");
        table.wait_with(ada, 1, 2500);
        table.say(bo, &format!("{time} 2"));
        assert_eq!(table.departures(), departures);
    }
}

#[test]
fn a_client_that_talks_but_stalls_is_cut_twice_and_then_put_out() {
    let (mut table, ada, mut bo) = Table::playing();
    for farewell in ["behind", "behind", "clock"] {
        for _ in 0..7 {
            table.say(bo, r#"{"ping":0}"#);
            table.wait_with(ada, 1, 500);
        }
        assert_has(&table.hear(bo), &format!("{{\"bye\":\"{farewell}\"}}"));
        bo = table.resume("token2", 0, "").unwrap_or(bo);
    }
    assert_eq!((table.departures(), table.winner()), (vec![Reason::Clock], Some(1)));
}

#[test]
fn being_away_dodges_no_garbage_stops_no_clock_and_loses_no_move() {
    let (mut table, ada, bo) = Table::playing();
    table.say(bo, "100 2 +left");
    table.room.disconnect(bo, table.now);
    table.wait_with(ada, 1, 5000);
    table.say(ada, "5000 1 hard-drop");
    table.wait_with(ada, 1, 15_000);
    let bo = table.resume("token2", 0, "100 2 +left\n900 2 rotate-cw\n3100 2\n").unwrap();
    let heard = table.hear(bo);
    assert_eq!(heard.matches("2 +left").count(), 1);
    assert_has(&heard, "900 2 rotate-cw\n3100 2 -left\n5000 2 garbage 2 ");
    assert_has(&heard, r#"{"hand":{"seat":2,"link":3,"time":20000}}"#);
}

#[test]
fn one_who_was_away_cannot_hand_in_more_than_the_grace() {
    let (mut table, ada, bo) = Table::playing();
    table.room.disconnect(bo, table.now);
    table.wait_with(ada, 1, 10_000);
    assert_eq!(table.resume("token2", 0, "3001 2 hard-drop\n"), Err(Reason::Clock));
}

#[test]
fn a_seat_is_kept_for_thirty_seconds_and_only_for_its_holder() {
    let (mut table, ada, bo) = Table::playing();
    table.room.disconnect(bo, table.now);
    table.wait_with(ada, 1, 29_750);
    assert_eq!(table.resume("token3", 0, ""), Err(Reason::NoPlace));
    assert_eq!(table.resume("", 0, ""), Err(Reason::NoPlace));
    assert_eq!((table.departures(), table.winner()), (vec![], None));
    table.wait_with(ada, 1, 250);
    assert_eq!((table.departures(), table.winner()), (vec![Reason::Absent], Some(1)));
    assert_eq!(table.resume("token2", 0, ""), Err(Reason::NoPlace));
}

#[test]
fn the_games_clocks_decide_who_went_out_first_and_not_the_network() {
    let (mut table, ada, bo) = Table::playing();
    table.wait(1000);
    table.say(ada, "900 1 resign");
    assert_eq!(table.winner(), None);
    table.say(bo, "899 2 resign");
    assert_eq!(table.winner(), Some(1));
}

#[test]
fn a_watcher_comes_in_mid_round_sees_all_of_it_and_cannot_act() {
    let (mut table, ada, _) = Table::playing();
    table.say(ada, "10 1 left");
    let watcher = table.named("Cy");
    let heard = table.hear(watcher);
    assert_has(&heard, "10 1 left\n");
    assert!(!heard.contains("token1") && !heard.contains("token2"));
    table.say(watcher, "{\"round\":1}\n20 1 resign");
    assert_eq!((table.departures(), table.room.is_playing()), (vec![Reason::Forged], true));
}

#[test]
fn only_the_owner_has_the_owners_powers_and_they_pass_on() {
    let mut table = Table::new();
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|name| table.named(name));
    let handicap = r#"{"handicap":{"member":2,"percent":200}}"#;
    let (before, powers) = (
        table.room.lobby().clone(),
        [handicap, r#"{"terms":{}}"#, r#"{"add-bot":1}"#, r#"{"remove":3}"#],
    );
    for power in powers {
        table.say(bo, power);
        assert_has(&table.hear(bo), r#"{"refused":"not-owner"}"#);
    }
    assert_eq!(*table.room.lobby(), before);
    table.say(ada, "\"leave\"");
    for power in powers {
        table.say(bo, power);
    }
    assert_has(&table.hear(cy), r#"{"bye":"removed"}"#);
    let members = table.room.lobby().members.iter().map(|it| (it.name.as_str(), it.handicap));
    assert_eq!(Vec::from_iter(members), [("Bo", 200), ("Bot 1", 100)]);
}

#[test]
fn nobody_is_held_to_terms_that_they_have_not_seen() {
    let mut table = Table::new();
    let [ada, bo] = ["Ada", "Bo"].map(|name| table.named(name));
    table.say(bo, r#"{"ready":0}"#);
    table.say(ada, "{\"handicap\":{\"member\":2,\"percent\":0}}\n{\"ready\":1}");
    table.say(bo, r#"{"ready":0}"#);
    assert!(!table.room.is_playing());
    table.say(bo, r#"{"ready":1}"#);
    assert!(table.room.is_playing());
}

#[test]
fn a_player_has_their_own_handling_and_nothing_else_of_their_own() {
    for (base, is_own) in [("versus", true), ("classic", false)] {
        let mut table = Table::new();
        let ada = table.hello(r#""profile":{"handling":"repeat_delay = 50\nwidth = 4"}"#).unwrap();
        table.say(ada, &format!("{{\"terms\":{{\"rules\":\"base = '{base}'\"}}}}\n{{\"add-bot\":1}}\n{{\"ready\":1}}"));
        let heard = table.hear(ada);
        assert_eq!(
            (heard.contains("seat 1 set repeat_delay = 50"), heard.contains("set width")),
            (is_own, false)
        );
    }
}

#[test]
fn names_are_short_plain_text_and_tell_members_apart() {
    let mut table = Table::new();
    for name in
        [r"\u001b[2JAda\n0 1 resign", "", "  ", r"\u202eadA", "Ада", "Ада", "0123456789abcdefg"]
    {
        table.named(name);
    }
    let names = Vec::from_iter(table.room.lobby().members.iter().map(|it| it.name.as_str()));
    assert_eq!(
        names,
        ["[2JAda 0 1 resig", "Player", "Player #2", "adA", "Ада", "Ада #2", "0123456789abcdef"]
    );
}

#[test]
fn fifty_may_watch_and_no_more() {
    let mut table = Table::new();
    (0..2 + limits::WATCHERS).for_each(|_| _ = table.named("Ada"));
    assert_eq!(table.hello(r#""watch":true"#), Err(Reason::RoomFull));
}

#[test]
fn too_much_or_too_fast_is_refused_at_once() {
    let (mut table, ada, bo) = Table::playing();
    table.say(ada, &"\n".repeat(limits::FRAME_FROM_CLIENT + 1));
    (0..1000).for_each(|_| table.say(bo, "0 2 left"));
    assert_eq!(table.departures(), [Reason::TooLarge]);
    (0..1000).for_each(|_| table.say(bo, "0 2 left"));
    assert_eq!(table.departures(), [Reason::TooFast]);

    let (mut table, ada, _) = Table::playing();
    table.say(ada, &"0 1 hard-drop\n".repeat(101));
    assert_eq!(table.departures(), [Reason::TooFast]);

    let (mut table, ada, _) = Table::playing();
    table.say(ada, &"{\"profile\":{}}\n".repeat(limits::BURST_OF_CHANGES + 1));
    assert_eq!(table.hear(ada).matches(r#"{"refused":"too-fast"}"#).count(), 1);
}

#[test]
fn terms_that_cannot_be_played_or_cost_too_much_are_refused_with_the_cause() {
    let costly = format!("{RULES}\ngravity = 0\nlock_delay = 1");
    for (terms, cause) in [
        (Terms { rules: costly, ..Terms::default() }, "over 40 pieces a second"),
        (Terms { rules: "width = 99".into(), ..Terms::default() }, "width"),
        (Terms { seats: 9, ..Terms::default() }, "2 to 8 seats"),
        (Terms { first_to: 0, ..Terms::default() }, "at least one round"),
    ] {
        assert_has(
            &Room::new(Code::new(None, 0).unwrap(), terms, 0).unwrap_err().to_string(),
            cause,
        );
    }
}

#[test]
fn a_match_is_stopped_after_an_hour() {
    let endless = "width = 4\npieces = [{ shape = '####' }]\ngarbage = false\nlevel_up = 'never'";
    let (mut table, ada, bo) = Table::playing_under(endless);
    while table.room.is_playing() {
        table.now += Duration::from_secs(2);
        let time = (table.now - table.starts).as_millis();
        for (link, seat) in [(ada, 1), (bo, 2)] {
            table.say(link, &format!("{time} {seat}"));
        }
    }
    assert_eq!(table.now.as_secs(), 3601);
    assert_has(&table.hear(ada), r#"{"stopped":"too-long"}"#);
}

#[test]
fn a_room_that_winds_down_finishes_its_round_and_takes_only_those_who_return() {
    let (mut table, ada, _) = Table::playing();
    table.room.wind_down(table.now);
    assert_eq!(table.hello(r#""watch":true"#), Err(Reason::Stopping));
    let bo = table.resume("token2", 0, "").unwrap();
    table.say(bo, "{\"round\":1}\n5 2 resign");
    table.say(ada, "6 1");
    let heard = table.hear(ada);
    assert!(
        heard.contains("\"winner\":1") && heard.ends_with("{\"bye\":\"stopping\"}\n"),
        "{heard}"
    );
}

#[test]
fn a_connection_that_says_nothing_is_closed_and_an_empty_room_is_deserted() {
    let mut table = Table::new();
    let ada = table.named("Ada");
    table.wait(15_000);
    assert_has(&table.hear(ada), "bye");
    table.wait(29_750);
    assert!(!table.room.is_deserted());
    table.wait(250);
    assert!(table.room.is_deserted());
}
