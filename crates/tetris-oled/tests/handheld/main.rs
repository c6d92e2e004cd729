//! The handheld on a bench: buttons in; pixels, tones, stored bytes and replays out.

mod bench;
mod buttons;
mod drawing;
mod screens;
mod sound;
mod storage;
