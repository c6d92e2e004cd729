//! One online match with no screen: the bot plays it, or it is only watched.

use std::io::{self, Write};
use std::rc::Rc;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde::Serialize;
use tetris_net::client::Errand;
use tetris_net::protocol::{Outcome, Reason};

use super::App;
use crate::command_line::{Failure, Launch};
use crate::host::{FrontEnd, Host};
use crate::menus::{MatchResults, Parting};
use crate::network::Internet;
use crate::online::{Online, Visit};
use crate::playing::Session;
use crate::storage::store::Disk;

/// How long a server in this program stays after the match, for the others to hear how it ended.
const LINGER: Duration = Duration::from_secs(4);

/// How the match ended. Seats count from 1.
#[derive(Serialize)]
struct Summary {
    winner: Option<usize>,
    wins: Vec<u8>,
    rounds: Vec<Outcome>,
}

/// Plays or watches one match. It prints a line with the link if it opens the room, and one of JSON at
/// the end. What has gone wrong with files goes to stderr, after the `program`'s name.
pub fn play_unattended(program: &str, visit: Visit) -> Result<(), Failure> {
    let (host, store) = (Host::native(FrontEnd::Desktop), Rc::new(Disk::of_user()));
    // A reader that has had enough is no reason to leave the others without an opponent.
    let print = |line: &str| _ = writeln!(io::stdout(), "{line}");
    let (wake, woken) = mpsc::sync_channel(1);
    let network = Rc::new(Internet::waking(move || _ = wake.try_send(())));
    let (started, errand) = (Instant::now(), visit.errand.clone());
    let mut app = App::new(Host { network, ..host }, store, Launch::Visit(visit))?;
    let step = |app: &mut App| {
        let wait = app.next_deadline().map_or(LINGER, |due| due.saturating_sub(started.elapsed()));
        _ = woken.recv_timeout(wait.min(LINGER));
        app.tick(started.elapsed());
        app.take_sounds();
    };
    let (mut must_print_link, mut asked) = (matches!(errand, Errand::Host(_)), None);
    let must_play = !matches!(errand, Errand::Watch(_));
    let ended = loop {
        step(&mut app);
        if let Some(link) = app.room().filter(|_| std::mem::take(&mut must_print_link)) {
            print(&link.to_string());
        }
        if let Some(parting) = app.menus.front::<Parting>() {
            break Err(Failure::new(&parting.ending));
        } else if let Some(MatchResults(Some(reason))) = app.menus.front() {
            break Err(Failure::new(format!("the match was stopped: {reason}")));
        } else if app
            .last_match
            .as_ref()
            .is_some_and(|it| must_play && it.people().next().is_none())
        {
            // That match was on as it came, and its own is the next.
            app.go_to_title();
        } else if let Some(last) = &app.last_match {
            print(&summary(last));
            break Ok(());
        } else if let Some(stay) = &mut app.stay
            && let Err(reason) = get_ready(&mut stay.online, &errand, &mut asked, app.now)
        {
            break Err(Failure::new(reason));
        }
    };
    let until = app.now + LINGER;
    while app.online().is_some_and(|online| must_linger(online, app.now < until)) {
        step(&mut app);
    }
    app.close().iter().for_each(|trouble| _ = writeln!(io::stderr(), "{program}: {trouble}"));
    ended
}

/// A host is ready when the seats are full, and a guest at once. `asked` is when that was last said.
fn get_ready(
    online: &mut Online,
    errand: &Errand,
    asked: &mut Option<Duration>,
    now: Duration,
) -> Result<(), Reason> {
    let Some(me) = online.me().filter(|_| !matches!(errand, Errand::Watch(_))) else {
        return Ok(());
    };
    let is_full = online.client().lobby().seated().count() >= online.client().terms().seats.into();
    let is_ready = is_full || !matches!(errand, Errand::Host(_));
    if !me.seated {
        return Err(Reason::SeatsFull);
    } else if me.ready == is_ready || online.current().is_some() {
        *asked = None;
    } else if asked.is_none_or(|asked| now > asked + Duration::from_millis(500)) {
        *asked = Some(now);
        online.set_ready(is_ready);
    }
    Ok(())
}

/// Whether our own server still has someone in it who may not know the end. One who is away is waited
/// for until they are back or out.
fn must_linger(online: &Online, is_soon: bool) -> bool {
    let others = online
        .client()
        .lobby()
        .members
        .iter()
        .filter(|it| it.bot.is_none() && it.id != online.client().member());
    online.server().is_some() && { others }.any(|member| is_soon || member.away)
}

fn summary(session: &Session) -> String {
    let (played, tally) = (session.play(), session.play().tally());
    let winner = tally.decision().and_then(|it| it.winner()).map(|seat| seat.index() + 1);
    let wins = played.seats().map(|seat| tally.wins(seat)).collect();
    let earlier =
        session.tracked().earlier().iter().map(|round| Outcome::new(round.decision, &round.games));
    let rounds = earlier.chain(Outcome::of(played)).collect();
    serde_json::to_string(&Summary { winner, wins, rounds }).unwrap_or_default()
}
