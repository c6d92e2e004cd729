//! The OLED handheld on a simulated display.

mod demo;
mod playback;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use playback::Playback;
use tetris_core::{Game, Preset};
use tetris_oled::{PRESETS, Picture};
use tetris_oled_sim::{Device, Simulated, display_of, export, terminal};

/// The OLED handheld on a simulated display.
///
/// The arrow keys are its four buttons, with Up for Turn. Space drops, C holds, Z turns back,
/// P pauses and Q quits.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// Start at the title screen, with these rules chosen
    #[arg(long, value_name = "NAME", value_parser = preset())]
    rules: Option<Preset>,
    /// Deal every game from this seed, 0 to 4294967295
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Show this replay instead of playing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rules", "seed"])]
    replay: Option<PathBuf>,
    /// Write a picture and exit: the end of the replay, the start of the game that --rules or
    /// --seed names, or else the title screen
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write an animation and exit: the replay, or else a demonstration
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Play in the terminal, even if this build can open a window
    #[arg(long)]
    terminal: bool,
}

fn preset() -> impl TypedValueParser<Value = Preset> {
    PossibleValuesParser::new(PRESETS.iter().map(|preset| preset.name())).try_map(|name| {
        PRESETS.iter().copied().find(|preset| preset.name() == name).ok_or("no such rules")
    })
}

impl Args {
    fn run(&self) -> Result<()> {
        let is_live = self.png.is_none() && self.gif.is_none();
        match self.replay.as_deref().map(Playback::open).transpose()? {
            Some(mut playback) if is_live => self.play(&mut playback),
            Some(playback) => self.export_replay(playback),
            None if is_live => self.play(&mut Simulated::new(self.rules, self.seed)),
            None => self.export_handheld(),
        }
    }

    fn export_replay(&self, playback: Playback) -> Result<()> {
        if let Some(path) = &self.png {
            export::png(&playback.end()?, path)?;
        }
        self.gif.as_ref().map_or(Ok(()), |path| playback.film()?.save(path))
    }

    fn export_handheld(&self) -> Result<()> {
        let (rules, seed) = (self.rules.unwrap_or_default(), self.seed.unwrap_or(0));
        if let Some(path) = &self.png {
            if self.rules.is_none() && self.seed.is_none() {
                export::png(Simulated::new(Some(rules), None).display()?, path)?;
            } else {
                export::png(&display_of(&Picture::of_game(&Game::new(rules, seed.into()))?), path)?;
            }
        }
        if let Some(path) = &self.gif {
            demo::film(&mut Simulated::new(self.rules, Some(seed)))?.save(path)?;
        }
        Ok(())
    }

    fn play(&self, device: &mut dyn Device) -> Result<()> {
        #[cfg(feature = "window")]
        if !self.terminal {
            return tetris_oled_sim::window::play(device);
        }
        terminal::play(device)
    }
}

fn main() -> ExitCode {
    match Args::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("tetris-oled-sim: {error:#}");
            ExitCode::FAILURE
        }
    }
}
