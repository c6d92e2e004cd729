//! Colours and symbols, for what the terminal can show.
//!
//! Text keeps the terminal's own colours or mid tones, and fields have a dark background of their
//! own, so the game reads on light and dark terminals alike.

use std::env;

use ratatui_core::style::{Color, Style};
use tetris_app::settings::Palette;
use tetris_core::Colour;

type Rgb = [u8; 3];

const WELL: Rgb = [14, 16, 26];
const WHITE: Rgb = [255; 3];

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// None, or the user has set `NO_COLOR`.
    None,
    /// The sixteen that its theme chooses.
    Sixteen,
    /// The xterm palette.
    Indexed,
    /// Any.
    True,
}

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// Its colours.
    pub depth: Depth,
    /// Whether it takes UTF-8.
    pub unicode: bool,
}

impl Capabilities {
    /// What the usual environment variables say.
    pub fn of_environment() -> Self {
        let get = |name| {
            env::var(name).ok().filter(|value| !value.is_empty()).map(|value| value.to_lowercase())
        };
        let has = |name, words: &[&str]| {
            get(name).is_some_and(|value| words.iter().any(|word| value.contains(word)))
        };
        let depth =
            if get("NO_COLOR").is_some() || has("TERM", &["vt100", "vt102", "vt220", "mono"]) {
                Depth::None
            } else if has("COLORTERM", &["truecolor", "24bit"])
                || has("TERM", &["direct", "kitty"])
                || cfg!(windows)
            {
                Depth::True
            } else if has("TERM", &["256"]) {
                Depth::Indexed
            } else {
                Depth::Sixteen
            };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find(|name| get(name).is_some());
        Self {
            depth,
            unicode: cfg!(windows) || locale.is_some_and(|name| has(name, &["utf-8", "utf8"])),
        }
    }
}

/// How a cell is shown.
#[derive(Clone, Copy)]
pub(crate) enum Look {
    /// The falling piece, a preview, or every other locked cell.
    Bright,
    /// The other locked cells, a shade darker, so that a stack reads as tiles.
    Shaded,
    /// A piece that has just locked.
    Flash,
    Ghost,
    /// Where the bot would put the piece.
    Advice,
}

impl Look {
    /// The look of a locked cell, from the sum of its column and row.
    pub(crate) const fn chequered(sum: u16) -> Self {
        if sum.is_multiple_of(2) { Self::Bright } else { Self::Shaded }
    }
}

/// A cell's left and right column, and their style.
#[derive(Clone, Copy)]
pub(crate) struct Tile(pub [&'static str; 2], pub Style);

/// The styles for one terminal and palette.
pub struct Theme {
    capabilities: Capabilities,
    palette: Palette,
    /// By colour and then by [`Look`].
    tiles: Vec<[Tile; 5]>,
    pub(crate) well: Style,
    pub(crate) empty: Tile,
    pub(crate) clearing: Tile,
    pub(crate) frame: Style,
    pub(crate) faint: Style,
    pub(crate) accent: Style,
    pub(crate) good: Style,
    pub(crate) bad: Style,
}

fn mix(from: Rgb, to: Rgb, percent: u16) -> Rgb {
    std::array::from_fn(|index| {
        ((u16::from(from[index]) * (100 - percent) + u16::from(to[index]) * percent) / 100) as u8
    })
}

impl Theme {
    /// Works out every style.
    pub fn new(capabilities: Capabilities, palette: Palette) -> Self {
        let depth = if palette == Palette::Monochrome { Depth::None } else { capabilities.depth };
        // A shade, and the one of the sixteen that stands for it.
        let colour = |[red, green, blue]: Rgb, basic: u8| match depth {
            Depth::None => Color::Reset,
            Depth::Sixteen => Color::Indexed(basic),
            Depth::Indexed => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue)).0)
            }
            Depth::True => Color::Rgb(red, green, blue),
        };
        let ink = |rgb, basic| Style::new().fg(colour(rgb, basic));
        let well = ink([208, 212, 224], 7).bg(colour(WELL, 0));
        let tile = |unicode, ascii, rgb, basic| {
            Tile(if capabilities.unicode { unicode } else { ascii }, well.fg(colour(rgb, basic)))
        };
        let solid = |rgb, basic| match tile(["█"; 2], ["[", "]"], rgb, basic) {
            Tile(symbols, style) if !capabilities.unicode && depth != Depth::None => {
                Tile(symbols, style.reversed())
            }
            tile => tile,
        };
        let basics = match palette {
            Palette::ColourBlind => [14, 11, 13, 6, 1, 12, 15, 8, 7],
            _ => [14, 11, 13, 10, 9, 12, 3, 7, 15],
        };
        let looks = (1..).map_while(Colour::new).zip(basics).map(|(colour, basic)| {
            let rgb = palette.rgb(colour);
            let ghost = tile(["░"; 2], [":"; 2], rgb, basic);
            let advice = tile(["(", ")"], ["(", ")"], mix(rgb, WHITE, 55), 15);
            let [bright, shaded, flash, ghost] = match depth {
                Depth::None if colour == Colour::GARBAGE => {
                    [tile(["▒"; 2], ["#"; 2], rgb, basic); 4]
                }
                // The xterm palette has no near shades.
                Depth::Indexed => {
                    [solid(rgb, basic), solid(rgb, basic), solid(mix(rgb, WHITE, 55), 15), ghost]
                }
                _ => [
                    solid(rgb, basic),
                    solid(mix(rgb, WELL, 12), basic),
                    solid(mix(rgb, WHITE, 55), 15),
                    ghost,
                ],
            };
            [bright, shaded, flash, ghost, advice]
        });
        Self {
            capabilities,
            palette,
            tiles: looks.collect(),
            well,
            empty: tile([" ", "·"], [" ", "."], [58, 62, 84], 8),
            clearing: tile([if depth == Depth::None { "▓" } else { "█" }; 2], ["="; 2], WHITE, 15),
            frame: ink([104, 112, 148], 8),
            faint: if depth == Depth::Sixteen { Style::new() } else { ink([124, 130, 150], 7) },
            accent: ink([20, 150, 200], 5).bold(),
            good: ink([40, 165, 70], 2).bold(),
            bad: ink([225, 65, 80], 1).bold(),
        }
    }

    pub(crate) fn set_palette(&mut self, palette: Palette) {
        if palette != self.palette {
            *self = Self::new(self.capabilities, palette);
        }
    }

    pub(crate) const fn is_unicode(&self) -> bool {
        self.capabilities.unicode
    }

    pub(crate) fn tile(&self, colour: Colour, look: Look) -> Tile {
        self.tiles[usize::from(colour.number() - 1)][look as usize]
    }
}
