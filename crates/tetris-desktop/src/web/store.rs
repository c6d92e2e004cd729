//! Settings, scores and games, in the browser's local storage.
//!
//! A page cannot lock anything without waiting, nor be sure to unlock it when a phone closes it. So
//! a saved game belongs to the tab that wrote it last: the page reloads a tab that has lost its
//! game, and until then that tab's writes to it are refused.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;

use tetris_app::store::{Claim, Store};
use tetris_formats::text::Limit;

use super::page;

#[derive(Default)]
pub(super) struct LocalStorage {
    /// What each claimed file held when this tab last read or wrote it.
    seen: RefCell<BTreeMap<String, Option<String>>>,
}

fn call(service: &str, name: &str, text: &str) -> io::Result<Option<String>> {
    page::call(service, name, text).map_err(io::Error::other)
}

impl LocalStorage {
    /// The file's text, unless it is claimed and another tab has changed it.
    fn unchanged(&self, name: &str) -> io::Result<Option<String>> {
        let text = call("get", name, "")?;
        match self.seen.borrow().get(name) {
            Some(seen) if *seen != text => Err(io::Error::other("another tab has this game")),
            _ => Ok(text),
        }
    }

    fn set(&self, name: &str, text: String) -> io::Result<()> {
        call("set", name, &text)?;
        if let Some(seen) = self.seen.borrow_mut().get_mut(name) {
            *seen = Some(text);
            call("reloadIfChanged", name, "")?;
        }
        Ok(())
    }
}

impl Store for LocalStorage {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let names = call("list", &format!("{folder}/"), "")?.unwrap_or_default();
        Ok(names.lines().map(String::from).collect())
    }

    fn read(&self, name: &str, _: Limit) -> io::Result<Vec<u8>> {
        call("get", name, "")?.map(String::into_bytes).ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        self.unchanged(name)?;
        self.set(name, text.into())
    }

    fn append(&self, name: &str, text: &str) -> io::Result<()> {
        self.set(name, self.unchanged(name)?.ok_or(io::ErrorKind::NotFound)? + text)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.set(to, self.unchanged(from)?.ok_or(io::ErrorKind::NotFound)?)?;
        self.remove(from)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.seen.borrow_mut().remove(name);
        call("remove", name, "").map(drop)
    }

    fn claim(&self, name: &str) -> Option<Claim> {
        self.seen.borrow_mut().insert(name.into(), call("get", name, "").ok().flatten());
        Some(Box::new(()))
    }

    /// Browsers allow a site about 5 MB.
    fn recent_games(&self) -> usize {
        20
    }
}
