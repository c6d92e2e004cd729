//! Plays a game, and says what each position turned out to be worth.

use tetris_bot::training::{Pupil, Study, Style, View};
use tetris_core::{Board, Choice, Game, Garbage, Mode, Preset, Setup};

use crate::random::Random;

const PIECES: usize = 150;
/// What topping out is worth, in rows.
const LOSS: f32 = -40.0;
/// How much of a position's value is from what really followed, rather than from its own search.
const HINDSIGHT: f32 = 0.8;
/// The sizes of the attacks that come in a battle.
const ATTACKS: [u8; 12] = [1, 1, 1, 2, 2, 4, 4, 5, 5, 5, 7, 10];

pub struct Lesson {
    pub views: [View; 2],
    pub style: Style,
    pub value: f32,
}

/// Sums over games.
#[derive(Clone, Copy, Default)]
pub struct Record {
    pub pieces: u32,
    pub rows: u32,
    pub losses: u32,
}

pub fn rules_of(style: Style) -> Preset {
    if style == Style::Versus { Preset::Versus } else { Preset::Modern }
}

/// A stack with a well, which a combo can be started in. Play alone would seldom find one.
fn well(random: &mut Random) -> Board {
    let mut board = *Game::new(Preset::Modern, 0).board();
    let (width, height) = (2 + random.below(3), 3 + random.below(15));
    let left = [0, 10 - width, (10 - width) / 2, random.below(11 - width)][random.below(4)];
    let sides = !(((1 << width) - 1) << left);
    (0..height).for_each(|y| board.set_row(y as u8, sides));
    let residue = random.below(width).max(random.below(width));
    board.set_row(0, sides | ((1 << residue) - 1) << left);
    board
}

/// Returns the rows that it earns.
fn place(game: &mut Game, choice: Choice) -> u8 {
    let outcome = game.place(choice).expect("the generator's choices can be played");
    outcome.lock().map_or(0, |lock| lock.attack())
}

/// An attack so many times in a hundred, and otherwise one of no rows.
fn attack(style: Style, percent: usize, random: &mut Random) -> Garbage {
    let comes = style != Style::Alone && random.chance(percent);
    let rows = if comes { ATTACKS[random.below(ATTACKS.len())] } else { 0 };
    Garbage::new(rows, random.below(10) as u8)
}

fn worth(study: &Study) -> f32 {
    study.best.map_or(LOSS, |(value, _)| value.max(LOSS))
}

/// Adds the lessons of one game, and returns how it went if it began on an empty board.
pub fn play(
    pupil: &mut Pupil,
    style: Style,
    nodes: u64,
    random: &mut Random,
    lessons: &mut Vec<Lesson>,
) -> Record {
    let mut setup = Setup::new(Mode::Endless, random.next() | 1 << 32);
    setup.board = random.chance(if style == Style::Alone { 30 } else { 10 }).then(|| well(random));
    let mut game = Game::with_setup(rules_of(style), &setup).expect("a well fits the field");
    let pieces = if setup.board.is_some() { PIECES / 3 } else { PIECES };

    let (mut turns, mut record) = (Vec::new(), Record::default());
    let (mut value, mut instead) = (LOSS, None);
    while !game.is_over() {
        let study = pupil.study(&game, style, nodes);
        let Some((_, best)) = study.best.filter(|_| turns.len() < pieces) else {
            value = worth(&study);
            lessons.extend(study.best.is_none().then_some(Lesson {
                views: study.views,
                style,
                value,
            }));
            break;
        };
        let (mut other, turned_down) = (game.clone(), instead.take());
        // Some attacks come too late to be seen.
        let [unseen, seen] = [9, 7].map(|percent| attack(style, percent, random));
        game.receive_garbage(unseen);
        let rows = place(&mut game, best);
        game.receive_garbage(seen);
        // The moves that were turned down must be learnt too, or it would overrate them.
        if random.chance(40) && !study.tempting.is_empty() {
            other.receive_garbage(unseen);
            place(&mut other, study.tempting[random.below(study.tempting.len())]);
            other.receive_garbage(seen);
            instead = (!other.is_over()).then(|| pupil.study(&other, style, nodes));
        }
        (record.pieces, record.rows) = (record.pieces + 1, record.rows + u32::from(rows));
        turns.push((study, turned_down, rows));
    }
    record.losses = u32::from(value <= LOSS);

    for (study, turned_down, rows) in turns.into_iter().rev() {
        let followed = f32::from(rows) - 1.0 + value * style.patience() as f32 / 1000.0;
        value = HINDSIGHT * followed + (1.0 - HINDSIGHT) * worth(&study);
        // A search expects no garbage, and believes its own errors. What hindsight takes off for
        // that is taken off the other move too, or it would seem the better.
        let surprise = value - worth(&study);
        lessons.extend(turned_down.map(|other| Lesson {
            value: (worth(&other) + surprise).max(LOSS),
            views: other.views,
            style,
        }));
        lessons.push(Lesson { views: study.views, style, value });
    }
    if setup.board.is_some() { Record::default() } else { record }
}
