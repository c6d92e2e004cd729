//! From bouncing contacts to clean changes.

use core::ops::{BitOr, BitOrAssign};

/// A set of the handheld's buttons. The first four play the whole game; the rest are short cuts.
///
/// ```
/// use tetris_oled::Keys;
///
/// let both = Keys::LEFT | Keys::RIGHT;
/// assert!(both.contains(Keys::LEFT));
/// assert_eq!(both.without(Keys::LEFT), Keys::RIGHT);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys(u8);

impl Keys {
    /// No button.
    pub const NONE: Self = Self(0);
    /// Moves left. Together with [`RIGHT`](Self::RIGHT), it holds the piece.
    pub const LEFT: Self = Self(1 << 0);
    /// Moves right.
    pub const RIGHT: Self = Self(1 << 1);
    /// Turns clockwise. A long press pauses.
    pub const TURN: Self = Self(1 << 2);
    /// Soft drop. A double tap is a hard drop.
    pub const DOWN: Self = Self(1 << 3);
    /// Hard drop.
    pub const DROP: Self = Self(1 << 4);
    /// Holds the piece.
    pub const HOLD: Self = Self(1 << 5);
    /// Pauses and resumes.
    pub const PAUSE: Self = Self(1 << 6);
    /// Turns counter-clockwise.
    pub const TURN_BACK: Self = Self(1 << 7);

    /// Whether all of `keys` are in the set.
    pub const fn contains(self, keys: Self) -> bool {
        self.0 & keys.0 == keys.0
    }

    /// The set less `keys`.
    #[must_use]
    pub const fn without(self, keys: Self) -> Self {
        Self(self.0 & !keys.0)
    }

    /// Takes one step towards `target`. Answers with the one key that changed, if any did.
    pub(crate) fn step_towards(&mut self, target: Self) -> Option<Self> {
        // Releases go first, or rolling from Left to Right would look like both together.
        let released = self.without(target).0;
        let changed = if released != 0 { released } else { self.0 ^ target.0 };
        let lowest = changed & changed.wrapping_neg();
        self.0 ^= lowest;
        (lowest != 0).then_some(Self(lowest))
    }
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Keys {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// A level counts once it has been seen in so many samples in a row.
const STEADY: usize = 5;
/// The changes that can wait. A power of two, so that the counters may wrap.
const QUEUE: u8 = 8;

/// Debounces the buttons, and queues their changes until the game is ready for them.
///
/// Feed it from a 1 kHz timer interrupt, and no press is lost while the display is being written.
/// A button counts after 5 ms at the same level. One that is down from the first sample on is
/// taken as stuck or miswired, and ignored until it has been seen up.
///
/// ```
/// use tetris_oled::{Keypad, Keys};
///
/// let mut keypad = Keypad::new();
/// for level in "___#_##_#########_#_______".chars() {
///     keypad.sample(if level == '#' { Keys::TURN } else { Keys::NONE });
/// }
/// assert_eq!(keypad.next_keys(), Some(Keys::TURN));
/// assert_eq!(keypad.next_keys(), Some(Keys::NONE));
/// assert_eq!(keypad.next_keys(), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keypad {
    samples: [u8; STEADY],
    seen_up: u8,
    down: u8,
    written: u8,
    read: u8,
    queue: [Keys; QUEUE as usize],
}

impl Keypad {
    /// A keypad with no button down.
    pub const fn new() -> Self {
        let queue = [Keys::NONE; QUEUE as usize];
        Self { samples: [0; STEADY], seen_up: 0, down: 0, written: 0, read: 0, queue }
    }

    /// Takes the buttons whose contacts are closed at this instant. Call it every millisecond.
    #[inline]
    pub fn sample(&mut self, closed: Keys) {
        self.seen_up |= !closed.0;
        let mut sample = closed.0 & self.seen_up;
        let (mut always, mut ever) = (u8::MAX, 0);
        for older in &mut self.samples {
            always &= sample;
            ever |= sample;
            core::mem::swap(older, &mut sample);
        }
        let down = (self.down | always) & ever;
        // While the queue is full the change waits, so a release is never missed.
        if down != self.down && self.written.wrapping_sub(self.read) < QUEUE {
            self.down = down;
            self.queue[usize::from(self.written % QUEUE)] = Keys(down);
            self.written = self.written.wrapping_add(1);
        }
    }

    /// The answer to [`Hardware::next_keys`](crate::Hardware::next_keys).
    #[inline]
    pub fn next_keys(&mut self) -> Option<Keys> {
        (self.read != self.written).then(|| {
            let keys = self.queue[usize::from(self.read % QUEUE)];
            self.read = self.read.wrapping_add(1);
            keys
        })
    }
}
