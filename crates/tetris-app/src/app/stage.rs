//! Describes the match on the screen, and the keys that work.

use tetris_core::rules::RuleSpec;
use tetris_core::{Button, Contest, Mode, Player, Preset, Rounds};
use tetris_formats::replay::Header;

use super::pages::Page;
use super::{App, Command};
use crate::scene::Scene;
use crate::view::{self, EFFECT_TIME, Effect, Figure, Hint, Menu, Side, Stage, Standing, Timeline};
use crate::{FrontEnd, Key, Seat, Word, call_outs};

impl App {
    pub(super) fn stage(&self) -> Option<Stage<'_>> {
        let (scene, header, rounds) = match (&self.viewer, &self.playing) {
            (Some(viewer), _) => (&viewer.scene, viewer.replay().header(), Rounds::default()),
            (None, Some(playing)) => {
                (&playing.session.scene, playing.session.replay.header(), playing.rounds)
            }
            (None, None) => return None,
        };
        let mut title = String::from(self.mode_name(header));
        if let Some(preset) =
            crate::library::preset_of(&header.rules).filter(|&preset| preset != Preset::Modern)
        {
            title = format!("{title} / {}", preset.name());
        }
        let seats = Seat::for_players(scene.play.games().len());
        let countdown = self.playing.as_ref().map(|playing| playing.countdown);
        Some(Stage {
            title,
            sides: seats.iter().map(|&seat| self.side(scene, header, seat, rounds)).collect(),
            countdown: countdown.filter(|left| !left.is_zero() && self.is_playing()),
            running: self.is_running(),
            timeline: self.viewer.as_ref().map(|viewer| Timeline {
                time: viewer.time(),
                length: viewer.length(),
                label: format!(
                    "{} / {}  {}",
                    view::clock(viewer.time(), 0),
                    view::clock(viewer.length(), 0),
                    match viewer.quarters() {
                        _ if viewer.paused => self.language().say(Word::Paused).into(),
                        quarters => format!("{}x", f64::from(quarters) / 4.0),
                    }
                ),
            }),
        })
    }

    fn side<'a>(&self, scene: &'a Scene, header: &Header, seat: Seat, rounds: Rounds) -> Side<'a> {
        let (language, player) = (self.language(), seat.player());
        let (game, seen) = (&scene.play.games()[player.index()], &scene.seen[player.index()]);
        let effects = seen
            .locks
            .iter()
            .map(|&(when, lock)| Effect { age: self.now.saturating_sub(when), lock });
        let effects: Vec<_> = effects.filter(|effect| effect.age < EFFECT_TIME).collect();
        let announced = effects
            .iter()
            .rev()
            .map(|effect| (effect.age, call_outs(&effect.lock, game.level(), language)));
        let leader = scene
            .play
            .duel()
            .filter(|duel| duel.contest() == Contest::Race)
            .and_then(|duel| duel.leader());
        Side {
            player,
            name: (seat != Seat::Solo)
                .then(|| language.fill(Word::Player, &[&(player.index() + 1)])),
            game,
            ghost: game.ghost().filter(|_| self.settings.ghost && game.rules().spec().ghost),
            previews: game.previews().take(self.settings.previews.into()).collect(),
            stats: seen.stats,
            wins: rounds.won_by(player),
            standing: leader.map_or(Standing::Even, |leader: Player| {
                if leader == player { Standing::Leading } else { Standing::Trailing }
            }),
            figures: match header.contest {
                Some(Contest::Race) => &[Figure::Score, Figure::Lines, Figure::Wins],
                Some(_) => &[Figure::Score, Figure::Sent, Figure::Wins],
                None if header.setup.mode == Mode::Dig => {
                    &[Figure::Score, Figure::Lines, Figure::RowsLeft, Figure::Time, Figure::Pace]
                }
                None => &[Figure::Score, Figure::Lines, Figure::Level, Figure::Time, Figure::Pace],
            },
            call_outs: match game.is_over() && !scene.play.is_over() {
                // It stays for as long as the other plays on.
                true => Some((EFFECT_TIME / 4, vec![language.say(Word::Out).into()])),
                false => announced.into_iter().find(|(_, lines)| !lines.is_empty()),
            },
            effects,
            help: if self.viewer.is_some() {
                Vec::new()
            } else {
                self.side_help(seat, game.rules().spec())
            },
        }
    }

    fn hint(&self, keys: &[Key], word: Word, commands: &'static [Command]) -> Hint {
        let labels: Vec<_> = keys.iter().map(|&key| self.host.label(key)).collect();
        Hint { keys: labels.join(" "), label: self.language().say(word), commands }
    }

    /// The keys for the buttons that these rules have.
    fn side_help(&self, seat: Seat, rules: &RuleSpec) -> Vec<Hint> {
        use Button::{HardDrop, Hold, Left, Right, Rotate180, RotateCcw, RotateCw, SoftDrop};
        let is_present = |button: &&Button| match button {
            HardDrop => rules.hard_drop,
            Rotate180 => rules.half_turn,
            Hold => rules.hold,
            _ => true,
        };
        // Two players share the room that one has, so their turns go on one line.
        let groups: &[&[Button]] = match seat {
            Seat::Solo => &[
                &[Left, Right],
                &[SoftDrop],
                &[HardDrop],
                &[RotateCw],
                &[RotateCcw],
                &[Rotate180],
                &[Hold],
            ],
            Seat::Duel(_) => &[
                &[Left, Right],
                &[SoftDrop],
                &[HardDrop],
                &[RotateCw, RotateCcw, Rotate180],
                &[Hold],
            ],
        };
        let hint = |group: &&[Button]| {
            let each = if **group == [RotateCw] { 2 } else { 1 };
            let keys = group
                .iter()
                .filter(is_present)
                .flat_map(|&button| self.settings.keys.keys(seat, button).iter().take(each));
            let word = if group[0] == Left { Word::Move } else { Word::for_button(group[0]) };
            self.hint(&keys.copied().collect::<Vec<_>>(), word, &[])
        };
        groups.iter().map(hint).filter(|hint| !hint.keys.is_empty()).collect()
    }

    pub(super) fn help(&self, menu: Option<&Menu>) -> Vec<Hint> {
        use Command as C;
        use Key::{Char, Down, Enter, Escape, Left, Right, Up};
        let page = self.pages.last().map(|open| &open.page);
        let back = self.hint(&[Escape], Word::Back, &[C::Back]);
        let quit = (self.host.front_end != FrontEnd::Web)
            .then(|| self.hint(&[Char('q')], Word::Quit, &[C::Quit]));
        let hints = match (menu, page) {
            _ if self.viewer.is_some() => vec![
                Some(self.hint(&[Char('p')], Word::Pause, &[C::Pause])),
                Some(self.hint(&[Left, Right], Word::Seek, &[C::Left, C::Right])),
                Some(self.hint(&[Down, Up], Word::Speed, &[C::Down, C::Up])),
                Some(self.hint(
                    &[Char(','), Char('.')],
                    Word::Piece,
                    &[C::LastPiece, C::NextPiece],
                )),
                Some(self.hint(&[Char('t')], Word::TakeOver, &[C::TakeOver])),
                Some(back),
            ],
            (_, Some(page)) if page.is_editing() => vec![Some(back)],
            (_, Some(Page::Question(_))) => vec![
                Some(self.hint(&[Char('y')], Word::Yes, &[C::Yes])),
                Some(self.hint(&[Char('n')], Word::No, &[C::No])),
            ],
            (Some(menu), _) => vec![
                Some(self.hint(&[Up, Down], Word::Choose, &[C::Up, C::Down])),
                menu.items[menu.selected]
                    .adjustable
                    .then(|| self.hint(&[Left, Right], Word::Change, &[C::Left, C::Right])),
                Some(self.hint(&[Enter], Word::Select, &[C::Confirm])),
                if matches!(page, Some(Page::Title { .. })) { quit } else { Some(back) },
            ],
            (None, _) => {
                let can_undo =
                    self.playing.as_ref().is_some_and(|playing| playing.session.can_undo());
                vec![
                    can_undo.then(|| self.hint(&[Char('u')], Word::Undo, &[C::Undo])),
                    Some(self.hint(&[Char('p')], Word::Pause, &[C::Pause])),
                    Some(self.hint(&[Char('r')], Word::Restart, &[C::Restart])),
                    quit,
                ]
            }
        };
        hints.into_iter().flatten().collect()
    }
}
