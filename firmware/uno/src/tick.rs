//! The millisecond interrupt. It keeps time and samples the buttons, whatever else is going on.

use core::cell::{Cell, RefCell};

use avr_device::atmega328p::Peripherals;
use avr_device::interrupt::{self, Mutex};
use tetris_core::Millis;
use tetris_oled::{Keypad, Keys};

use crate::{CPU_HZ, pins};

static NOW: Mutex<Cell<Millis>> = Mutex::new(Cell::new(Millis(0)));
static KEYPAD: Mutex<RefCell<Keypad>> = Mutex::new(RefCell::new(Keypad::new()));

pub fn start(chip: &Peripherals) {
    chip.TC0.tccr0a.write(|w| w.wgm0().ctc());
    chip.TC0.tccr0b.write(|w| w.cs0().prescale_64());
    chip.TC0.ocr0a.write(|w| w.bits((CPU_HZ / 64 / 1000 - 1) as u8));
    chip.TC0.timsk0.write(|w| w.ocie0a().set_bit());
    // From now on `sleep` idles until the next tick.
    chip.CPU.smcr.write(|w| w.sm().idle().se().set_bit());
    // SAFETY: this is outside any critical section.
    unsafe { interrupt::enable() };
}

pub fn now() -> Millis {
    interrupt::free(|cs| NOW.borrow(cs).get())
}

pub fn next_keys() -> Option<Keys> {
    interrupt::free(|cs| KEYPAD.borrow(cs).borrow_mut().next_keys())
}

#[avr_device::interrupt(atmega328p)]
fn TIMER0_COMPA() {
    // SAFETY: only the input registers of the ports are used, and reading them changes nothing.
    let closed = pins::closed(&unsafe { Peripherals::steal() });
    interrupt::free(|cs| {
        NOW.borrow(cs).update(|now| Millis(now.0.wrapping_add(1)));
        KEYPAD.borrow(cs).borrow_mut().sample(closed);
    });
}
