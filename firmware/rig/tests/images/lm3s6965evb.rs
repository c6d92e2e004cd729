use anyhow::Result;
use tetris_core::Preset;
use tetris_oled::Keys;
use tetris_rig::qemu::Qemu;

use crate::{host, whole_game};

/// QEMU runs in real time, where a busy host could spoil a double tap. So Select drops.
fn prove(rules: Preset) -> Result<()> {
    let mut board = Qemu::start(&host::built("firmware/lm3s6965evb.elf")?)?;
    whole_game::prove(&mut board, rules, Keys::DROP, 2)
}

#[test]
fn a_whole_game_of_modern() -> Result<()> {
    prove(Preset::Modern)
}

#[test]
fn a_whole_game_of_pivot() -> Result<()> {
    prove(Preset::Pivot)
}

#[test]
fn a_whole_game_of_corner() -> Result<()> {
    prove(Preset::Corner)
}
