//! The real programs, on a real screen, in a real browser and as they are installed.
//!
//! `cargo test -p xtask --test e2e NAME` picks tests, and `cargo xtask ci PART` runs a module. Each
//! key is pressed once, and each wait is for a state, so a lost key fails and a slow machine does not.

#![cfg(target_os = "linux")]
#![expect(clippy::duplicate_mod, reason = "`install` and `archive` both have the tests of `trial`")]

mod api;
mod archive;
mod desktop;
mod install;
mod online;
mod rig;
mod sim;
mod web;
