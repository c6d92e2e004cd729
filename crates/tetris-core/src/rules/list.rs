//! A short list that constants can hold.

use core::fmt;
use core::ops::Deref;

/// One to `N` values, stored in place. It reads as a slice.
///
/// ```
/// use tetris_core::Span;
/// use tetris_core::rules::{Gravity, KickList, List};
///
/// let gravity = Gravity::Table(List::new(&[Span::from_millis(800), Span::from_millis(400)])?);
/// assert_eq!(KickList::new(&[(0, 0), (-1, 0)])?.len(), 2);
/// assert!(KickList::new(&[]).is_err());
/// # Ok::<(), tetris_core::rules::ListError>(())
/// ```
// Unlike a `heapless::Vec` it is `Copy`, and can be filled in a `const`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct List<T, const N: usize> {
    /// Padded with copies of the first value.
    items: [T; N],
    len: usize,
}

/// A [`List`] was given no values, or too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("needs 1 to {capacity} entries, not {len}")]
pub struct ListError {
    len: usize,
    capacity: usize,
}

impl<T: Copy, const N: usize> List<T, N> {
    /// Copies `values` into a list.
    ///
    /// # Errors
    ///
    /// If there are none, or more than `N`.
    pub const fn new(values: &[T]) -> Result<Self, ListError> {
        if values.is_empty() || values.len() > N {
            return Err(ListError { len: values.len(), capacity: N });
        }
        let mut items = [values[0]; N];
        items.split_at_mut(values.len()).0.copy_from_slice(values);
        Ok(Self { items, len: values.len() })
    }

    /// For the presets, where a wrong length fails the build.
    pub(super) const fn of(values: &[T]) -> Self {
        match Self::new(values) {
            Ok(list) => list,
            Err(_) => panic!("a preset's list has the wrong length"),
        }
    }

    /// The values.
    pub const fn as_slice(&self) -> &[T] {
        self.items.split_at(self.len).0
    }
}

impl<T: Copy, const N: usize> Deref for List<T, N> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T: Copy + fmt::Debug, const N: usize> fmt::Debug for List<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}
