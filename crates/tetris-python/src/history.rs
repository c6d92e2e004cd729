//! The inputs that a game has had, as a list whose copies share it.

use std::iter::successors;
use std::sync::Arc;

use tetris_formats::replay::Entry;

/// It is copied in constant time, so a search pays nothing for the length of a game.
#[derive(Clone, Default)]
pub struct History(Option<Arc<Link>>);

struct Link {
    entry: Entry,
    earlier: History,
}

impl History {
    pub fn push(&mut self, entry: Entry) {
        let earlier = std::mem::take(self);
        self.0 = Some(Arc::new(Link { entry, earlier }));
    }

    /// Oldest first.
    pub fn entries(&self) -> Vec<Entry> {
        let links = successors(self.0.as_deref(), |link| link.earlier.0.as_deref());
        let mut entries = Vec::from_iter(links.map(|link| link.entry));
        entries.reverse();
        entries
    }
}

impl From<&[Entry]> for History {
    fn from(entries: &[Entry]) -> Self {
        let mut history = Self::default();
        entries.iter().for_each(|&entry| history.push(entry));
        history
    }
}

/// In a loop, since recursion would overflow the stack on a long game.
impl Drop for History {
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Arc::into_inner) {
            self.0 = link.earlier.0.take();
        }
    }
}
