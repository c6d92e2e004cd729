//! State that a chip with 2 KB of RAM can do without.
//!
//! A build with `--cfg tetris_basic` leaves it out, with the code that uses it. Such a build plays
//! the rules and modes that need none of it exactly as any other does, and refuses the rest.

/// Whether this build has the extended state.
pub(crate) const EXTENDED: bool = !cfg!(tetris_basic);

/// A `T`; or in a basic build, nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Extended<T>([T; EXTENDED as usize]);

impl<T> Extended<T> {
    #[inline(always)]
    pub(crate) fn get(&self) -> Option<&T> {
        self.0.first()
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self) -> Option<&mut T> {
        self.0.first_mut()
    }
}

impl<T: Default> Default for Extended<T> {
    #[inline(always)]
    fn default() -> Self {
        Self(core::array::from_fn(|_| T::default()))
    }
}
