//! The buzzer, the EEPROM, the source of noise and the serial port.

use avr_device::atmega328p::{ADC, EEPROM, TC1, USART0};
use avr_device::interrupt;
use tetris_core::Millis;
use tetris_oled::{Hardware, Keys, Tone};

use crate::{CPU_HZ, pins, tick};

const BAUD: u32 = 115_200;
const FNV_PRIME: u32 = 0x0100_0193;

pub struct Uno {
    buzzer: TC1,
    eeprom: EEPROM,
    adc: ADC,
    serial: USART0,
}

impl Uno {
    #[inline(always)]
    pub fn new(buzzer: TC1, eeprom: EEPROM, adc: ADC, serial: USART0) -> Self {
        // Timer 1 counts half microseconds, and starts again on reaching its compare value.
        buzzer.tccr1b.write(|w| w.wgm1().bits(0b01).cs1().prescale_8());
        adc.admux.write(|w| {
            // SAFETY: the channel is one of the six analogue pins.
            unsafe { w.refs().avcc().mux().bits(pins::NOISE_CHANNEL) }
        });
        // At double speed the rate is 2.1% off, as in every Arduino sketch; without, 3.5%.
        serial.ucsr0a.write(|w| w.u2x0().set_bit());
        serial.ubrr0.write(|w| w.bits(((CPU_HZ / 8 + BAUD / 2) / BAUD - 1) as u16));
        serial.ucsr0b.write(|w| w.txen0().set_bit());
        Self { buzzer, eeprom, adc, serial }
    }
}

impl Hardware for Uno {
    fn now(&mut self) -> Millis {
        tick::now()
    }

    fn next_keys(&mut self) -> Option<Keys> {
        tick::next_keys()
    }

    fn tone(&mut self, tone: Option<Tone>) {
        // Cut off from the timer, the pin rests low.
        self.buzzer.tccr1a.reset();
        if let Some(tone) = tone {
            self.buzzer.ocr1a.write(|w| w.bits(tone.period_micros() - 1));
            self.buzzer.tcnt1.reset();
            self.buzzer.tccr1a.write(|w| w.com1a().match_toggle());
        }
    }

    #[inline(never)]
    fn load(&mut self, address: u8) -> u8 {
        while self.eeprom.eecr.read().eepe().bit_is_set() {}
        self.eeprom.eear.write(|w| w.bits(u16::from(address)));
        self.eeprom.eecr.write(|w| w.eere().set_bit());
        self.eeprom.eedr.read().bits()
    }

    #[inline(never)]
    fn store(&mut self, address: u8, byte: u8) {
        // Loading waits for the last write and sets the address. A cell wears only when written.
        if self.load(address) != byte {
            self.eeprom.eedr.write(|w| w.bits(byte));
            // The second write must follow within four cycles.
            interrupt::free(|_| {
                self.eeprom.eecr.write(|w| w.eempe().set_bit());
                self.eeprom.eecr.write(|w| w.eempe().set_bit().eepe().set_bit());
            });
        }
    }

    fn seed(&mut self, timing: u32) -> u32 {
        let mut seed = timing;
        // Only the lowest bits of a floating pin are noise, so many readings are stirred in.
        for _ in 0..32_u8 {
            self.adc.adcsra.write(|w| w.aden().set_bit().adsc().set_bit().adps().prescaler_128());
            while self.adc.adcsra.read().adsc().bit_is_set() {}
            seed = (seed ^ u32::from(self.adc.adc.read().bits())).wrapping_mul(FNV_PRIME);
        }
        seed
    }

    #[inline(never)]
    fn print(&mut self, byte: u8) {
        while self.serial.ucsr0a.read().udre0().bit_is_clear() {}
        self.serial.udr0.write(|w| w.bits(byte));
    }
}
