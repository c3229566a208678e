//! Random bytes for experiments. They are the same on every run, so answers are too.

/// Knuth's 64-bit congruential generator.
#[derive(Clone, Default)]
pub(crate) struct Noise(pub u64);

impl Noise {
    pub(crate) fn byte(&mut self) -> u8 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 56) as u8
    }

    pub(crate) fn bytes(&mut self, length: usize) -> Vec<u8> {
        (0..length).map(|_| self.byte()).collect()
    }
}
