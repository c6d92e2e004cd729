//! Deals pieces: first any that were queued by hand, then the randomizer's.

use crate::random::{Random, Stream};
use crate::rules::{Randomizer, StartColumn, Tables};
use crate::saved::{Reader, require};
use crate::{Colour, Kind, LoadError, Piece, Rotation, RuleSource, Saved, backend};

/// Where a game's pieces come from, after any that are [`Queued`](crate::Queued).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Supply {
    /// The rules' randomizer.
    #[default]
    Randomizer,
    /// The caller, who [deals](crate::Game::deal) them as play goes on.
    Caller,
    /// Nowhere. The piece in the hold is played last, and then the game is
    /// [over](crate::Ending::OutOfPieces).
    Nothing,
}

impl Supply {
    /// Every supply.
    pub const ALL: &[Self] = &[Self::Randomizer, Self::Caller, Self::Nothing];

    /// The supply's name in a replay.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Randomizer => "randomizer",
            Self::Caller => "caller",
            Self::Nothing => "nothing",
        }
    }
}

/// All that chance decides about a piece, in two bytes. It is drawn when the piece joins the
/// queue, so neither holding nor the number of previews changes what comes later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Deal {
    rotation_and_kind: u8,
    column_and_colour: u8,
}

impl Deal {
    pub(crate) const fn kind(self) -> Kind {
        Kind(self.rotation_and_kind & 31)
    }

    pub(crate) const fn to_bytes(self) -> [u8; 2] {
        [self.rotation_and_kind, self.column_and_colour]
    }

    pub(crate) const fn from_bytes([rotation_and_kind, column_and_colour]: [u8; 2]) -> Self {
        Self { rotation_and_kind, column_and_colour }
    }

    /// Itself, if `rules` could have dealt it.
    pub(crate) fn checked(self, rules: &impl RuleSource) -> Result<Self, LoadError> {
        let is_turned = self.rotation_and_kind >> 6 != 0;
        require(self.rotation_and_kind & 63 < rule!(rules, index.kinds), "pieces")?;
        require(!is_turned || rule!(rules, spec.start.random_rotation), "pieces")?;
        let (piece, colours) = (self.piece(rules), rule!(rules, spec.random_colours));
        let is_coloured = colours == 0 || (1..=colours).contains(&piece.colour.0);
        require(is_coloured && piece.x + piece.width <= rule!(rules, spec.width), "pieces")?;
        Ok(self)
    }

    /// The piece in its start position.
    #[inline]
    pub(crate) fn piece(self, rules: &impl RuleSource) -> Piece {
        let rotation = Rotation::from_quarters(self.rotation_and_kind >> 6);
        let mut piece = Tables(rules).piece(self.kind(), rotation);
        if rule!(rules, spec.random_colours) > 0 {
            piece.colour = Colour(self.column_and_colour & 15);
        }
        if matches!(rule!(rules, spec.start.column), StartColumn::Random) {
            piece.x = self.column_and_colour >> 4;
        }
        piece
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dealer {
    random: Random,
    /// The bag's remaining pieces as a bit each; or a byte for each of the last pieces, one more than
    /// its kind, the latest lowest.
    memory: u32,
    /// How many of the source's queued pieces have been dealt. It has at most `u16::MAX`.
    queued: u16,
}

impl Dealer {
    #[inline(always)]
    pub(crate) const fn new(seed: u64) -> Self {
        Self { random: Random::new(seed, Stream::Pieces), memory: 0, queued: 0 }
    }

    pub(crate) fn write(&self, out: &mut Saved) {
        out.put(self.random.0.to_le_bytes());
        out.put(self.memory.to_le_bytes());
        out.put(self.queued.to_le_bytes());
    }

    pub(crate) fn read(rules: &impl RuleSource, from: &mut Reader<'_>) -> Result<Self, LoadError> {
        let dealer = Self { random: Random(from.u32()?), memory: from.u32()?, queued: from.u16()? };
        let is_bag = rule!(rules, spec.randomizer) == Randomizer::Bag;
        require(!is_bag || dealer.memory <= full_bag(rule!(rules, index.kinds)), "bag")?;
        Ok(dealer)
    }

    pub(crate) const fn reseed(&mut self, seed: u64) {
        self.random = Random::new(seed, Stream::Pieces);
    }

    pub(crate) fn still_queued(&self, rules: &impl RuleSource) -> impl Iterator<Item = Kind> {
        (self.queued..u16::MAX).map_while(|index| rules.queued(index))
    }

    pub(crate) fn is_past_queue(&self, rules: &impl RuleSource) -> bool {
        rules.queued(self.queued).is_none()
    }

    #[inline]
    pub(crate) fn deal(&mut self, rules: &impl RuleSource) -> Deal {
        let kind = match rules.queued(self.queued) {
            Some(kind) => {
                self.queued += 1;
                kind.0
            }
            None => self.draw(rules),
        };
        self.dress(rules, kind)
    }

    /// Draws whatever else the rules leave to chance about a piece.
    #[inline(always)]
    pub(crate) fn dress(&mut self, rules: &impl RuleSource, kind: u8) -> Deal {
        let mut deal = Deal { rotation_and_kind: kind, column_and_colour: 0 };
        if rule!(rules, spec.start.random_rotation) {
            deal.rotation_and_kind |= self.random.below(4) << 6;
        }
        if matches!(rule!(rules, spec.start.column), StartColumn::Random) {
            let columns = rule!(rules, spec.width) - deal.piece(rules).width + 1;
            deal.column_and_colour = self.random.below(columns) << 4;
        }
        let colours = rule!(rules, spec.random_colours);
        if colours != 0 {
            deal.column_and_colour |= 1 + self.random.below(colours);
        }
        deal
    }

    #[inline(always)]
    fn draw(&mut self, rules: &impl RuleSource) -> u8 {
        let kinds = rule!(rules, index.kinds);
        match rule!(rules, spec.randomizer) {
            Randomizer::Uniform => self.random.below(kinds),
            Randomizer::Reroll => {
                let mut kind = self.random.below(kinds);
                if u32::from(kind) + 1 == self.memory {
                    kind = self.random.below(kinds);
                }
                self.memory = u32::from(kind) + 1;
                kind
            }
            Randomizer::Bag => {
                if self.memory == 0 {
                    self.memory = full_bag(kinds);
                }
                // Fisher and Yates's shuffle as they gave it: strike out the nth of those left.
                backend::take(&mut self.memory, |left| self.random.below(left))
            }
            Randomizer::History => self.draw_unlike_history(rules),
        }
    }

    fn draw_unlike_history(&mut self, rules: &impl RuleSource) -> u8 {
        let kind = if self.memory == 0 {
            self.memory = u32::from_le_bytes([rule!(rules, index.z_in_history); 4]);
            backend::take(&mut rule!(rules, index.first_kinds), |left| self.random.below(left))
        } else {
            let (history, kinds) = (self.memory.to_le_bytes(), rule!(rules, index.kinds));
            let mut tries = (0..3).map(|_| self.random.below(kinds));
            let fresh = tries.find(|kind| !history.contains(&(kind + 1)));
            fresh.unwrap_or_else(|| self.random.below(kinds))
        };
        self.memory = self.memory << 8 | u32::from(kind + 1);
        kind
    }
}

#[inline(always)]
const fn full_bag(kinds: u8) -> u32 {
    u32::MAX >> (32 - kinds)
}
