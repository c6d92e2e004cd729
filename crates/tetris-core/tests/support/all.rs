//! Every test of the core as one program, for `cargo xtask mutants`. That builds them anew for each
//! bug that it plants, and one program takes a fraction of the time of ten.

#![allow(clippy::duplicate_mod, reason = "each file is also a program of its own")]

#[path = "../arcade.rs"]
mod arcade;
#[path = "../battle.rs"]
mod battle;
#[path = "../dealing.rs"]
mod dealing;
#[path = "../handling.rs"]
mod handling;
#[path = "../limits.rs"]
mod limits;
#[path = "../modern_moves.rs"]
mod modern_moves;
#[path = "../modern_scoring.rs"]
mod modern_scoring;
#[path = "../modern_timing.rs"]
mod modern_timing;
#[path = "../modes.rs"]
mod modes;
#[path = "../placements.rs"]
mod placements;
#[path = "../placing.rs"]
mod placing;
#[path = "../play_properties.rs"]
mod play_properties;
#[path = "../presets.rs"]
mod presets;
#[path = "../promises.rs"]
mod promises;
#[path = "../rotation_properties.rs"]
mod rotation_properties;
#[path = "../saving.rs"]
mod saving;
#[path = "../shape_properties.rs"]
mod shape_properties;
#[path = "../values.rs"]
mod values;
#[path = "../versus.rs"]
mod versus;
