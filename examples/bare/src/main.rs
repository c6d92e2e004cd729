//! Both `no_std` libraries with nothing under them. There is no allocator, so this would not link
//! if either needed one.
//!
//! It names no chip: `black_box` stands for the registers, and a real program would take its entry
//! point and memory map from `cortex-m-rt`, as `firmware/stellaris` does.

#![no_std]
#![no_main]

use core::convert::Infallible;
use core::hint::black_box;
use core::panic::PanicInfo;

use tetris_core::{Button, Game, Millis, Preset, TimedGame};
use tetris_oled::{Painter, Picture};

// SAFETY: nothing else in the program has this name, at which the linker starts it.
#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    let mut painter = Painter::new();
    loop {
        let mut game = TimedGame::new(Game::new(Preset::Modern, black_box(42)));
        while !game.is_over() {
            game.advance(Millis(1), |event| _ = black_box(event));
            for &button in Button::ALL {
                // A press of a button that is down, or a release of one that is up, does nothing.
                if black_box(false) {
                    game.press(button, |event| _ = black_box(event));
                } else {
                    game.release(button, |event| _ = black_box(event));
                }
            }
            if let Ok(picture) = Picture::of_game(&game) {
                let Ok(()) = painter.paint(&picture, |patch| {
                    black_box((patch.page, patch.column, patch.bytes));
                    Ok::<(), Infallible>(())
                });
            }
        }
    }
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
