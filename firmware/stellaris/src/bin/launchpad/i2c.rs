//! Writes on an I2C controller that the HAL has set up. The HAL's own `write` waits without limit,
//! and leaves the bus claimed when nothing answers.

use cortex_m::asm::delay;
use tetris_oled::{Bus, NoAnswer};
use tm4c123x_hal::tm4c123x::I2C0;

/// A byte takes 360 cycles, and each look at the status several.
const PATIENCE: u32 = 2000;

pub struct Writer(pub I2C0);

impl Writer {
    fn wait(&self) -> Result<(), NoAnswer> {
        // The busy bit rises a few cycles after a command.
        delay(16);
        (0..PATIENCE).any(|_| self.0.mcs.read().busy().bit_is_clear()).then_some(()).ok_or(NoAnswer)
    }
}

impl Bus for Writer {
    fn write(&mut self, address: u8, first: u8, rest: &[u8]) -> Result<(), NoAnswer> {
        // SAFETY: every seven-bit value is an address.
        self.0.msa.write(|w| unsafe { w.sa().bits(address) });
        for (index, &byte) in [first].iter().chain(rest).enumerate() {
            let is_last = index == rest.len();
            // SAFETY: every value is a byte of data.
            self.0.mdr.write(|w| unsafe { w.data().bits(byte) });
            self.0.mcs.write(|w| w.start().bit(index == 0).run().set_bit().stop().bit(is_last));
            self.wait()?;
            let status = self.0.mcs.read();
            if status.error().bit_is_set() {
                if !is_last && status.arblst().bit_is_clear() {
                    self.0.mcs.write(|w| w.stop().set_bit());
                    self.wait()?;
                }
                return Err(NoAnswer);
            }
        }
        Ok(())
    }
}
