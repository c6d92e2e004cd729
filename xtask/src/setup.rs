//! Installs what the builds, the emulators and the checks need.

use anyhow::Result;
use clap::ValueEnum;
use xshell::Shell;

use crate::firmware::{self, Board};
use crate::tools::{self, Tool};
use crate::{cross, desktop, sim, web};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    /// Sound and gamepads
    Desktop,
    /// Building the browser game
    Web,
    /// The simulator's window
    Sim,
    /// Building, emulating and flashing the Arduino Uno
    Uno,
    /// Building and flashing the Stellaris Launchpad
    Launchpad,
    /// Building and emulating the LM3S6965 board
    Lm3s6965evb,
    /// What only `cargo xtask ci` needs
    Ci,
}

impl Part {
    fn tools(self) -> Vec<Tool> {
        match self {
            Self::Desktop => desktop::TOOLS.to_vec(),
            Self::Web => Vec::new(),
            Self::Sim => vec![sim::SDL2],
            Self::Uno => Board::Uno.tools(),
            Self::Launchpad => Board::Launchpad.tools(),
            Self::Lm3s6965evb => Board::Lm3s6965evb.tools(),
            Self::Ci => {
                [sim::CHECK_TOOLS, firmware::CHECK_TOOLS, desktop::CHECK_TOOLS, web::CHECK_TOOLS]
                    .concat()
            }
        }
    }

    fn cross_compiles(self) -> bool {
        matches!(self, Self::Web | Self::Uno | Self::Launchpad | Self::Lm3s6965evb)
    }
}

/// Sets up `parts`, or all of them if there are none.
pub fn run(sh: &Shell, parts: &[Part]) -> Result<()> {
    let parts = if parts.is_empty() { Part::value_variants() } else { parts };
    if parts.iter().any(|part| part.cross_compiles()) {
        cross::install_source(sh)?;
    }
    tools::install(sh, &parts.iter().flat_map(|part| part.tools()).collect::<Vec<_>>())?;
    println!("All that is needed is installed.");
    Ok(())
}
