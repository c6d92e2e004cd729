//! Which keys stand for which buttons.

use tetris_core::{Button, Player};

use crate::Key;

/// Whose keys: a player alone has the whole keyboard, and in a duel each has a side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// The only player.
    Solo,
    /// One side of a duel.
    Duel(Player),
}

impl Seat {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Solo, Self::Duel(Player::One), Self::Duel(Player::Two)];

    /// The seats that share the keyboard in a match of so many players.
    pub fn for_players(players: usize) -> &'static [Self] {
        if players == 1 { &Self::ALL[..1] } else { &Self::ALL[1..] }
    }

    /// The player whose game these keys steer.
    pub const fn player(self) -> Player {
        match self {
            Self::Solo => Player::One,
            Self::Duel(player) => player,
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        ["solo", "player1", "player2"][self.index()]
    }

    /// The seats whose keys are in use at the same time as this one's, itself included.
    pub(crate) fn table(self) -> &'static [Self] {
        Self::for_players(if self == Self::Solo { 1 } else { 2 })
    }

    const fn index(self) -> usize {
        match self {
            Self::Solo => 0,
            Self::Duel(player) => 1 + player.index(),
        }
    }
}

/// The keys for each button of each seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([[Vec<Key>; Button::ALL.len()]; 3]);

impl Default for Bindings {
    fn default() -> Self {
        use Key::{Char, Down, Enter, Left, Right, Up};
        // In the order of `Button::ALL`.
        let solo = [
            vec![Left, Char('h')],
            vec![Right, Char('l')],
            vec![Down, Char('j')],
            vec![Char(' ')],
            vec![Up, Char('x'), Char('k')],
            vec![Char('z')],
            vec![Char('a')],
            vec![Char('c')],
        ];
        let one = ['a', 'd', 's', ' ', 'w', 'z', 'x', 'c'].map(Char);
        let two = [Left, Right, Down, Enter, Up, Char('.'), Char(','), Char('/')];
        Self([solo, one.map(|key| vec![key]), two.map(|key| vec![key])])
    }
}

impl Bindings {
    /// The keys for a button, the one to show in the help first.
    pub fn keys(&self, seat: Seat, button: Button) -> &[Key] {
        &self.0[seat.index()][button as usize]
    }

    pub(crate) fn keys_mut(&mut self, seat: Seat, button: Button) -> &mut Vec<Key> {
        &mut self.0[seat.index()][button as usize]
    }

    /// Everything that `key` stands for among `seats`. More than one is a conflict; the first wins.
    pub(crate) fn uses(
        &self,
        key: Key,
        seats: &'static [Seat],
    ) -> impl Iterator<Item = (Seat, Button)> {
        let buttons =
            seats.iter().flat_map(|&seat| Button::ALL.iter().map(move |&button| (seat, button)));
        buttons.filter(move |&(seat, button)| self.keys(seat, button).contains(&key))
    }
}
