//! The game that the pictures show, and the checks use too.

/// A saved game, one hard drop from a tetris.
pub const REPLAY: &str = include_str!("showcase.replay");

/// Where a front-end finds it as the game to continue.
pub const SAVE: &str = "saves/game.replay";
