//! 32-bit FNV-1a, the hash behind every stored fingerprint and checksum.

pub(crate) struct Fnv(pub(crate) u32);

impl Fnv {
    pub(crate) const START: Self = Self(0x811C_9DC5);

    #[inline(never)]
    pub(crate) const fn byte(&mut self, byte: u8) {
        self.0 = (self.0 ^ byte as u32).wrapping_mul(0x0100_0193);
    }

    #[inline(never)]
    pub(crate) const fn word(&mut self, bytes: [u8; 4]) {
        self.bytes(&bytes);
    }

    #[inline(always)]
    pub(crate) const fn bytes(&mut self, mut bytes: &[u8]) {
        while let [byte, rest @ ..] = bytes {
            self.byte(*byte);
            bytes = rest;
        }
    }
}
