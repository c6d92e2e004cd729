//! One game of an environment: its steps, its reward, and what is observed of it.

use pyo3::prelude::*;
use tetris_core::{Colours, Event, Garbage, Input, Seat};
use tetris_formats::replay::{Entry, Header, Match};

use super::arrays::Arrays;
use super::play::{Play, Untimed};
use super::prefetch::prefetch_start;
use super::settings::{Controls, Reward, Settings};
use super::sight::Sight;
use crate::arguments::invalid;
use crate::game;

/// The counts in `info`, over the episode so far.
pub const TOTALS: [&str; 4] = ["lines", "score", "attack", "pieces"];

/// A cell of the piece in play, in the board of the buttons environment.
const IN_PLAY: u8 = 2;

/// The seed, the game, the actions, the attack, and whether the last action was illegal.
pub type Saved = (u64, Vec<u8>, Vec<u8>, u32, bool);

#[derive(Clone)]
// A game ends with its colours, which only a lock touches. All that comes before is in few cache lines.
#[repr(C, align(64))]
pub struct Episode {
    pub seed: u64,
    /// With the seed, all that a replay needs.
    pub actions: Vec<u16>,
    /// Whether the last action was one that the mask forbade.
    pub illegal: bool,
    attack: u32,
    /// The last step's reward, and the sum of all.
    reward: u32,
    earned: u32,
    /// The steps until gravity next moves an untimed piece.
    until_fall: u8,
    pub sight: Sight,
    pub game: Play,
}

/// Number `index` of the stream of `seed`, by Vigna's `SplitMix64`.
const fn random(seed: u64, index: u64) -> u64 {
    let mut x = seed.wrapping_add((index + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    x = (x ^ (x >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ (x >> 31)
}

impl Episode {
    pub fn new(settings: &Settings) -> PyResult<Self> {
        let game = game::begin(&settings.header)?;
        Ok(Self {
            sight: Sight::new(&game, settings.rows),
            game: Play::from(&game),
            seed: settings.header.setup.seed,
            actions: Vec::new(),
            illegal: false,
            attack: 0,
            reward: 0,
            earned: 0,
            until_fall: 0,
        })
    }

    /// Begins again from `seed`, or else from one that follows from the last.
    #[inline(never)]
    pub fn restart(&mut self, settings: &mut Settings, seed: Option<u64>) {
        self.seed = seed.unwrap_or(random(self.seed, 0));
        settings.header.setup.seed = self.seed;
        let start = Match::new(&settings.header).expect("no seed makes a start impossible");
        self.game = Play::from(&start.games()[0]);
        self.actions.clear();
        (self.illegal, self.attack) = (false, 0);
        self.take_up(settings);
    }

    /// Works out all that follows from another game and its actions.
    fn take_up(&mut self, settings: &Settings) {
        (self.reward, self.earned) = (0, self.total(settings.reward));
        let since_fall = self.actions.len().checked_rem(settings.gravity.into()).unwrap_or(0);
        self.until_fall = settings.gravity - since_fall as u8;
        self.sight.forget();
        self.sight.update(&self.game);
    }

    pub fn header(&self, settings: &Settings) -> Header {
        let mut header = settings.header.clone();
        header.setup.seed = self.seed;
        header
    }

    /// Starts bringing into the cache what a button reads.
    #[inline(always)]
    pub fn prefetch(&self) {
        let own = size_of::<Self>() - size_of::<Play>();
        prefetch_start(self, own + size_of::<Untimed>() - size_of::<Colours>());
    }

    #[inline]
    fn is_terminated(&self) -> bool {
        self.game.is_over() | self.illegal
    }

    /// Whether a step has told that the episode is over. A game may be over before its first.
    #[inline]
    pub fn has_ended(&self, settings: &Settings) -> bool {
        self.actions.len() >= settings.limit || self.is_terminated() && !self.actions.is_empty()
    }

    /// Plays `action`, which is `input`, and then gravity or time. Each input is passed to `record`.
    #[inline(always)]
    pub fn step(
        &mut self,
        settings: &Settings,
        action: u16,
        input: Option<Input>,
        mut record: impl FnMut(Entry),
    ) {
        self.actions.push(action);
        let pieces = self.game.pieces();
        let Self { game, sight, attack, .. } = self;
        let mut note = |event: &Event| {
            *attack = attack.saturating_add(event.lock().map_or(0, |lock| lock.attack().into()));
            sight.note(event, &settings.stamps);
        };
        if let Some(input) = input {
            record(Entry::seated(game.time(), Seat::default(), input));
            game.apply(input, &mut note);
        }
        if self.until_fall == 1 {
            self.until_fall = settings.gravity;
            record(Entry::seated(game.time(), Seat::default(), Input::Step));
            game.apply(Input::Step, &mut note);
        } else {
            self.until_fall = self.until_fall.saturating_sub(1);
            game.advance(settings.step, &mut note);
        }
        if settings.garbage_chance > 0 {
            self.draw_garbage(settings, pieces, record);
        }
        let earned = self.total(settings.reward);
        (self.reward, self.earned) = (earned - self.earned, earned);
        self.sight.update(&self.game);
    }

    /// Gives each piece that has locked since there were so many its chance to bring an attack.
    fn draw_garbage(&mut self, settings: &Settings, since: u32, mut record: impl FnMut(Entry)) {
        for piece in since..self.game.pieces() {
            let bits = random(self.seed, u64::from(piece) + 1);
            if bits >> 32 < settings.garbage_chance && !self.game.is_over() {
                let below = |bound: usize, bits: u16| ((bound * usize::from(bits)) >> 16) as u8;
                let rows = below(settings.garbage_rows.len(), bits as u16);
                let hole = below(self.game.board().width().into(), (bits >> 16) as u16);
                let attack =
                    Input::Garbage(Garbage::new(settings.garbage_rows.start() + rows, hole));
                record(Entry::seated(self.game.time(), Seat::default(), attack));
                self.game.apply(attack, &mut |_| {});
            }
        }
    }

    #[inline]
    fn total(&self, reward: Reward) -> u32 {
        match reward {
            Reward::Lines => self.game.lines(),
            Reward::Score => self.game.score(),
            Reward::Attack => self.attack,
        }
    }

    /// Writes what every environment observes of `episodes`, which are the games of `out`.
    pub fn observe(episodes: &[Self], settings: &Settings, out: &mut Arrays<'_>) {
        let games = episodes.len();
        let shown = 2 + usize::from(settings.header.rules.spec().previews);
        let size = out.board.len() / games;
        let has_buttons = matches!(settings.controls, Controls::Buttons(_));
        // Of known length, so that no index needs a check.
        let state = &mut out.state.as_chunks_mut().0[..games];
        let totals = &mut out.totals.as_chunks_mut().0[..games];
        let reward = &mut out.reward[..games];
        let (terminated, truncated) = (&mut out.terminated[..games], &mut out.truncated[..games]);
        // In a pass of its own, so that no piece is stamped on a copy that is still under way.
        for (episode, board) in episodes.iter().zip(out.board.chunks_exact_mut(size)) {
            board.copy_from_slice(episode.sight.picture.cells());
        }
        let boards = out.board.chunks_exact_mut(size).zip(out.pieces.chunks_exact_mut(shown));
        for ((index, episode), (board, pieces)) in episodes.iter().enumerate().zip(boards) {
            let (game, sight) = (&*episode.game, &episode.sight);
            sight.write_pieces(pieces);
            totals[index] =
                [game.lines(), game.score(), episode.attack, game.pieces()].map(i64::from);
            reward[index] = episode.reward.into();
            terminated[index] = episode.is_terminated();
            truncated[index] = episode.actions.len() >= settings.limit;
            let piece = game.piece();
            sight.write_state(piece.as_ref(), episode.until_fall, &mut state[index]);
            if has_buttons && let Some(piece) = &piece {
                settings.stamps.stamp(piece, IN_PLAY, board);
            }
        }
    }

    pub fn save(&self) -> Saved {
        let actions = self.actions.iter().flat_map(|action| action.to_le_bytes()).collect();
        (self.seed, self.game.to_match_game().save().to_vec(), actions, self.attack, self.illegal)
    }

    pub fn load(&mut self, settings: &Settings, saved: Saved) -> PyResult<()> {
        let (seed, game, actions, attack, illegal) = saved;
        let actions = Vec::from_iter(actions.as_chunks().0.iter().copied().map(u16::from_le_bytes));
        if actions.iter().any(|&action| action >= settings.action_count()) {
            return Err(invalid("the pickle has an action that this environment does not"));
        }
        self.game = Play::from(&game::load(&settings.header, &game)?);
        (self.seed, self.actions, self.attack) = (seed, actions, attack);
        self.illegal = illegal;
        self.take_up(settings);
        Ok(())
    }
}
