//! Keeps what the title menu is set to from one run to the next, as a word for each choice.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::{Map, Value};
use tetris_formats::text::{self, Limit};

use crate::storage::store::Store;
use crate::words::{Notices, Word};

const NAME: &str = "title.json";

pub(crate) struct TitleFile {
    pub(super) store: Rc<dyn Store>,
    pub(super) notices: Notices,
}

impl TitleFile {
    /// The words, by the choices' keys. A file that is missing or damaged has none.
    pub(crate) fn load(&self) -> BTreeMap<String, String> {
        let word = |(key, value): (String, Value)| Some((key, value.as_str()?.to_owned()));
        self.read().unwrap_or_default().into_iter().filter_map(word).collect()
    }

    /// Writes one word into the file as it is now, so that those of another running copy, or of a
    /// newer version, stay.
    pub(crate) fn save(&self, key: &str, word: &str) {
        let mut file = self.read().unwrap_or_default();
        file.insert(key.into(), word.into());
        if let Err(error) = self.store.write(NAME, &format!("{:#}\n", Value::Object(file))) {
            self.notices.add(Word::NotSaving, format!("{}: {error}", self.store.locate(NAME)));
        }
    }

    fn read(&self) -> Option<Map<String, Value>> {
        let bytes = self.store.read(NAME, Limit::SMALL).ok()?;
        serde_json::from_str(&text::read(&bytes[..], Limit::SMALL).ok()?).ok()
    }
}
