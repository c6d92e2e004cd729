//! Describes a match, played or watched, for the screen.

use std::time::Duration;

use tetris_core::{Contest, Mode, Player, Preset};
use tetris_formats::replay::Header;

use super::call_outs::call_outs;
use super::help::KeyHelp;
use super::{EFFECT_TIME, Effect, Figure, MatchView, Side, Standing, Timeline, clock};
use crate::host::Host;
use crate::input::KeySet;
use crate::playing::{Notes, Opponent, Session, TrackedMatch, Viewer};
use crate::storage::library::preset_of;
use crate::storage::settings::{NAME_LENGTH, Settings};
use crate::words::{Language, Word};

/// Describes matches as this player wants them, at the app's time `now`.
#[derive(Clone, Copy)]
pub(crate) struct Describer<'a> {
    pub(crate) host: &'a Host,
    pub(crate) settings: &'a Settings,
    pub(crate) language: Language,
    pub(crate) now: Duration,
}

/// A match to describe.
#[derive(Clone, Copy)]
struct Shown<'a> {
    tracked: &'a TrackedMatch,
    header: &'a Header,
    notes: &'a Notes,
    /// `None` for a replay.
    session: Option<&'a Session>,
}

impl Describer<'_> {
    /// A match that is being played, as running and without a countdown.
    pub(crate) fn session(self, session: &Session) -> MatchView<'_> {
        self.describe(Shown {
            tracked: session.tracked(),
            header: session.replay().header(),
            notes: session.notes(),
            session: Some(session),
        })
    }

    pub(crate) fn viewer(self, viewer: &Viewer) -> MatchView<'_> {
        let (replay, time, length) = (viewer.replay(), viewer.time(), viewer.length());
        let shown = Shown {
            tracked: viewer.tracked(),
            header: replay.header(),
            notes: &replay.notes,
            session: None,
        };
        let speed = match viewer.quarters() {
            _ if viewer.is_paused() => self.language.say(Word::Paused).into(),
            quarters => format!("{}x", f64::from(quarters) / 4.0),
        };
        let label = format!("{} / {}  {speed}", clock(time, 0), clock(length, 0));
        MatchView {
            running: viewer.is_running(),
            timeline: Some(Timeline { time, length, label }),
            ..self.describe(shown)
        }
    }

    fn describe(self, shown: Shown<'_>) -> MatchView<'_> {
        let name = self.language.say(Word::for_match(shown.header));
        let title = match preset_of(&shown.header.rules) {
            None | Some(Preset::Modern) => name.into(),
            Some(preset) => format!("{name} / {}", preset.name()),
        };
        let sides = Player::BOTH
            .into_iter()
            .take(shown.tracked.seen.len())
            .map(|player| self.side(shown, player));
        MatchView {
            title,
            sides: sides.collect(),
            countdown: None,
            restarting: None,
            running: true,
            timeline: None,
        }
    }

    fn name(self, shown: Shown, player: Player) -> String {
        let language = self.language;
        let own = shown.session.and_then(|session| session.name(player.into()));
        match (own, shown.notes.opponent_in(player.into())) {
            (Some(name), _) => name.chars().take(NAME_LENGTH).collect(),
            (None, None) => language.fill(Word::Player, &[&(player.index() + 1)]),
            (None, Some(Opponent::Bot(level))) => format!("{} {level}", language.say(Word::Bot)),
            (None, Some(Opponent::Program(_))) => language.say(Word::Bot).into(),
        }
    }

    fn side(self, shown: Shown<'_>, player: Player) -> Side<'_> {
        let Self { host, settings, language, now } = self;
        let Shown { tracked, header, notes, session, .. } = shown;
        let (game, seen) = (&tracked.play.games()[player.index()], &tracked.seen[player.index()]);
        let effects =
            seen.locks.iter().map(|&(when, lock)| Effect { age: now.saturating_sub(when), lock });
        let effects: Vec<_> = effects.filter(|effect| effect.age < EFFECT_TIME).collect();
        let is_battle = header.contest == Some(Contest::Battle);
        let announced = effects
            .iter()
            .rev()
            .map(|effect| (effect.age, call_outs(&effect.lock, game, is_battle, language)));
        let leader = tracked
            .play
            .duel()
            .filter(|duel| duel.contest() == Contest::Race)
            .and_then(|duel| duel.leader());
        let advice = session.and_then(Session::advice);
        let must_hold =
            advice.zip(game.piece()).is_some_and(|(to, piece)| to.kind() != piece.kind());
        Side {
            player,
            name: header.contest.map(|_| self.name(shown, player)),
            advice,
            game,
            ghost: game.ghost().filter(|_| settings.ghost && game.rules().spec().ghost),
            previews: game.previews().take(settings.previews.into()).collect(),
            stats: seen.stats,
            sent: if header.contest == Some(Contest::Battle) { seen.stats.sent } else { 0 },
            wins: session.map_or(notes.wins(&tracked.play, player.into()), |session| {
                session.wins(player.into())
            }),
            standing: leader.map_or(Standing::Even, |leader: Player| {
                if leader == player { Standing::Leading } else { Standing::Trailing }
            }),
            figures: figures(header),
            call_outs: match game.is_over() && !tracked.play.is_over() {
                // These stay for as long as they hold true.
                true => Some((EFFECT_TIME / 4, vec![language.say(Word::Out).into()])),
                false if must_hold => {
                    Some((EFFECT_TIME / 4, vec![language.say(Word::Hold).into()]))
                }
                false => announced.into_iter().find(|(_, lines)| !lines.is_empty()),
            },
            effects,
            help: match session.and_then(|session| keys_of(session, player)) {
                Some(set) => KeyHelp { host, bindings: &settings.keys, language }
                    .buttons(set, game.rules().spec()),
                None => Vec::new(),
            },
        }
    }
}

/// The keys that steer a seat, if a person at this computer has it.
fn keys_of(session: &Session, player: Player) -> Option<KeySet> {
    let sets = KeySet::for_players(session.people().count());
    session.people().zip(sets).find(|&(seat, _)| seat == player.into()).map(|(_, &set)| set)
}

fn figures(header: &Header) -> &'static [Figure] {
    match header.contest {
        Some(Contest::Race) => &[Figure::Score, Figure::Lines, Figure::Wins],
        Some(_) => &[Figure::Score, Figure::Sent, Figure::Wins],
        None if header.setup.mode == Mode::Dig => {
            &[Figure::Score, Figure::Lines, Figure::RowsLeft, Figure::Time, Figure::Pace]
        }
        None => &[Figure::Score, Figure::Lines, Figure::Level, Figure::Time, Figure::Pace],
    }
}
