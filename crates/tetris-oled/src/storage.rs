//! Best scores and the sound setting, stored so that a power cut loses neither.
//!
//! The layout is promised: see docs/hardware.md. A record is ten bytes: `T`, the version, a
//! little-endian `u32`, and the same four bytes inverted. Each set of rules has two records. A new
//! best replaces the lower one, so the other is whole whenever the power fails.

use crate::Hardware;
use crate::choice::Choice;

/// How many bytes of [`Hardware::store`] the handheld uses, from address 0. A later version may
/// use more, and will still read what this one stored.
pub const STORED_BYTES: u8 = MUTED_AT + RECORD;

const MARK: u8 = b'T';
const VERSION: u8 = 1;
const RECORD: u8 = 10;
const MUTED_AT: u8 = 2 * RECORD * Choice::ALL.len() as u8;

pub(crate) fn best(hardware: &mut impl Hardware, choice: Choice) -> u32 {
    ranked(hardware, choice).0
}

/// Stores `score` if it beats the best.
pub(crate) fn offer(hardware: &mut impl Hardware, choice: Choice, score: u32) {
    let (best, spare) = ranked(hardware, choice);
    if score > best {
        write(hardware, spare, score);
    }
}

pub(crate) fn is_muted(hardware: &mut impl Hardware) -> bool {
    read(hardware, MUTED_AT) as u8 == 1
}

pub(crate) fn set_muted(hardware: &mut impl Hardware, muted: bool) {
    write(hardware, MUTED_AT, u32::from(muted));
}

/// The best score, and the address of the record that does not hold it.
fn ranked(hardware: &mut impl Hardware, choice: Choice) -> (u32, u8) {
    let at = 2 * RECORD * choice as u8;
    let (first, second) = (read(hardware, at), read(hardware, at + RECORD));
    if first > second { (first, at + RECORD) } else { (second, at) }
}

/// The value of a record; 0 if it is blank, foreign or half written.
#[inline(never)]
fn read(hardware: &mut impl Hardware, at: u8) -> u32 {
    let mut flaws = (hardware.load(at) ^ MARK) | (hardware.load(at + 1) ^ VERSION);
    let mut value = 0;
    for at in (at + 2..at + 6).rev() {
        let byte = hardware.load(at);
        flaws |= byte ^ !hardware.load(at + 4);
        value = value << 8 | u32::from(byte);
    }
    if flaws == 0 { value } else { 0 }
}

#[inline(never)]
fn write(hardware: &mut impl Hardware, at: u8, mut value: u32) {
    // The mark is struck out first and put back last: in between, the record is not read.
    hardware.store(at, !MARK);
    hardware.store(at + 1, VERSION);
    for at in at + 2..at + 6 {
        hardware.store(at, value as u8);
        hardware.store(at + 4, !value as u8);
        value >>= 8;
    }
    hardware.store(at, MARK);
}
