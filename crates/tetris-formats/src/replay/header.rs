//! How a match starts.

use std::sync::Arc;

use tetris_core::battle::Handicap;
use tetris_core::{Contest, Rules, Seat, Setup};

use crate::board::CellColours;

/// Everything that decides a match, other than its inputs. Every seat starts from the same position.
///
/// ```
/// use tetris_core::{Mode, Preset, Setup};
/// use tetris_formats::replay::{Entrant, Header, Match};
///
/// let mut header = Header::new(Preset::Modern.rules().clone(), Setup::new(Mode::Endless, 7));
/// (header.seats, header.first_to) = (vec![Entrant::default(); 3], 2);
/// header.seats[0].name = "Ada".into();
/// assert!(header.to_string().ends_with("duel battle\nseats 3\nfirst-to 2\nseat 1 name Ada\n"));
/// assert_eq!(Match::new(&header)?.games().len(), 3);
/// # Ok::<(), tetris_formats::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The rules, with any custom pieces and the player's key repeat.
    pub rules: Arc<Rules>,
    /// The mode, the seed, the start level and the position.
    pub setup: Setup,
    /// The colours of the cells of the setup's board.
    pub colours: CellColours,
    /// The letters of pieces to deal before the randomizer's own.
    pub queue: Arc<str>,
    /// Whether there are timers. Without them, inputs act as on a [`Game`](tetris_core::Game).
    pub timed: bool,
    /// How a round is won, if there are several players. With `seats`, none means a battle.
    pub contest: Option<Contest>,
    /// The two to eight players of a [`Battle`](tetris_core::Battle). With none this is a game for
    /// one, or a [`Duel`](tetris_core::Duel) if there is a `contest`.
    pub seats: Vec<Entrant>,
    /// How many rounds win the match. More than 1 needs `seats`.
    pub first_to: u8,
    /// Whether the `seats` played apart, as online. No attack then arrives by itself: each is among
    /// its receiver's inputs.
    pub apart: bool,
}

/// What is particular to one seat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entrant {
    /// What the player is called, or nothing. One that was read has no control characters.
    pub name: String,
    /// The seat's own rules and handling, if they are not the header's.
    pub rules: Option<Arc<Rules>>,
    /// How much of the seat's attack arrives.
    pub handicap: Handicap,
}

impl Header {
    /// A timed game for one player, with nothing queued.
    pub fn new(rules: impl Into<Arc<Rules>>, setup: Setup) -> Self {
        Self {
            rules: rules.into(),
            setup,
            colours: CellColours::new(),
            queue: Arc::default(),
            timed: true,
            contest: None,
            seats: Vec::new(),
            first_to: 1,
            apart: false,
        }
    }

    /// The rules that `seat` plays under.
    pub fn rules_of(&self, seat: Seat) -> &Arc<Rules> {
        let own = self.seats.get(seat.index()).and_then(|entrant| entrant.rules.as_ref());
        own.unwrap_or(&self.rules)
    }

    /// A game for one that starts as `seat`'s does in a round with this `seed`.
    #[doc(hidden)]
    pub fn alone(&self, seat: Seat, seed: u64) -> Self {
        let mut alone = Self::new(self.rules_of(seat).clone(), self.setup);
        (alone.colours, alone.queue) = (self.colours.clone(), self.queue.clone());
        (alone.timed, alone.setup.seed) = (self.timed, seed);
        alone
    }

    pub(super) fn players(&self) -> usize {
        match self.seats.len() {
            0 => 1 + usize::from(self.contest.is_some()),
            seats => seats,
        }
    }
}
