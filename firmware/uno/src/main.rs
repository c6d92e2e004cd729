//! The handheld on an Arduino Uno or Nano: an `ATmega328P` at 16 MHz.
//!
//! docs/hardware.md has the wiring.

#![no_std]
#![no_main]
#![feature(abi_avr_interrupt, asm_experimental_arch)]

mod board;
mod i2c;
mod pins;
mod tick;

use avr_device::atmega328p::Peripherals;
use avr_progmem::progmem;
use tetris_core::{Preset, TimedGame};
use tetris_oled::{Controller, Handheld, NoAnswer, Panel, ROM, Rom};

const CPU_HZ: u32 = 16_000_000;
const CONTROLLER: Controller =
    if cfg!(feature = "sh1106") { Controller::Sh1106 } else { Controller::Ssd1306 };

/// A whole timed game, with its rules named in one byte as the handheld names them.
const GAME_BYTES: usize = size_of::<TimedGame<Preset>>();
const _: () = assert!(GAME_BYTES <= 192, "a game must fit in 192 bytes of RAM");
// A symbol that takes no room, for `cargo xtask build uno` to print.
core::arch::global_asm!(".global GAME_BYTES", ".set GAME_BYTES, {}", const GAME_BYTES);

progmem! {
    static progmem IN_FLASH: [u8; ROM.len()] = *ROM.first_chunk().unwrap();
}

/// Keeps the font, the texts and the rules out of RAM.
struct Flash;

impl Rom for Flash {
    fn byte(index: u16) -> u8 {
        // SAFETY: `lpm` can read any address of program memory, and has no side effect.
        unsafe {
            avr_progmem::raw::read_byte(IN_FLASH.as_ptr().cast::<u8>().wrapping_add(index.into()))
        }
    }
}

#[avr_device::entry]
fn main() -> ! {
    // SAFETY: this runs once, and nothing else takes the peripherals.
    let chip = unsafe { Peripherals::steal() };
    pins::set_up(&chip);
    tick::start(&chip);
    let mut bus = i2c::I2c::new(chip.TWI, chip.PORTC);
    let uno = board::Uno::new(chip.TC1, chip.EEPROM, chip.ADC, chip.USART0);
    let mut handheld = Handheld::with_rom(uno);
    let mut panel = Panel::new(CONTROLLER);
    loop {
        handheld.update();
        let missing = show(&handheld, &mut panel, &mut bus).is_err();
        pins::set_led(&chip.PORTB, missing && tick::now().0 & 256 != 0);
        avr_device::asm::sleep();
    }
}

/// A function of its own, so that the picture is off the stack while the game runs.
#[inline(never)]
fn show(
    handheld: &Handheld<board::Uno, Flash>,
    panel: &mut Panel<Flash>,
    bus: &mut i2c::I2c,
) -> Result<(), NoAnswer> {
    panel.show(&handheld.picture(), bus)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        avr_device::asm::sleep();
    }
}
