//! The arithmetic of the 6502 and 65C02, and the flags that it sets.

/// The P register, kept unpacked because nearly every instruction changes a part of it.
#[derive(Default)]
pub(super) struct Flags {
    pub carry: bool,
    pub overflow: bool,
    pub decimal: bool,
    pub interrupt: bool,
    /// Z is set when this is 0.
    pub zero_of: u8,
    /// N is bit 7 of this.
    pub sign_of: u8,
}

impl Flags {
    /// In place: a `Flags` passed by value makes the compiler pack it into one word for good.
    #[inline(always)]
    pub(super) fn unpack(&mut self, p: u8) {
        self.carry = p & 0x01 != 0;
        self.zero_of = !p & 0x02;
        self.interrupt = p & 0x04 != 0;
        self.decimal = p & 0x08 != 0;
        self.overflow = p & 0x40 != 0;
        self.sign_of = p;
    }

    /// The byte that PHP and BRK push, with bits 4 and 5 set.
    #[inline(always)]
    pub(super) fn pack(&self) -> u8 {
        u8::from(self.carry)
            | u8::from(self.zero()) << 1
            | u8::from(self.interrupt) << 2
            | u8::from(self.decimal) << 3
            | 0x30
            | u8::from(self.overflow) << 6
            | self.sign_of & 0x80
    }

    #[inline(always)]
    pub(super) fn zero(&self) -> bool {
        self.zero_of == 0
    }

    #[inline(always)]
    pub(super) fn negative(&self) -> bool {
        self.sign_of >= 0x80
    }

    /// Sets N and Z from `value` and passes it on.
    #[inline(always)]
    pub(super) fn test(&mut self, value: u8) -> u8 {
        (self.zero_of, self.sign_of) = (value, value);
        value
    }

    #[inline(always)]
    pub(super) fn compare(&mut self, register: u8, value: u8) {
        self.carry = register >= value;
        self.test(register.wrapping_sub(value));
    }

    #[inline(always)]
    pub(super) fn bit(&mut self, a: u8, value: u8) {
        (self.zero_of, self.sign_of) = (a & value, value);
        self.overflow = value & 0x40 != 0;
    }

    #[inline(always)]
    pub(super) fn asl(&mut self, value: u8) -> u8 {
        self.carry = false;
        self.rol(value)
    }

    #[inline(always)]
    pub(super) fn lsr(&mut self, value: u8) -> u8 {
        self.carry = false;
        self.ror(value)
    }

    #[inline(always)]
    pub(super) fn rol(&mut self, value: u8) -> u8 {
        let result = value << 1 | u8::from(self.carry);
        self.carry = value >= 0x80;
        self.test(result)
    }

    #[inline(always)]
    pub(super) fn ror(&mut self, value: u8) -> u8 {
        let result = value >> 1 | u8::from(self.carry) << 7;
        self.carry = value & 1 != 0;
        self.test(result)
    }

    #[inline(always)]
    pub(super) fn inc(&mut self, value: u8) -> u8 {
        self.test(value.wrapping_add(1))
    }

    #[inline(always)]
    pub(super) fn dec(&mut self, value: u8) -> u8 {
        self.test(value.wrapping_sub(1))
    }

    #[inline(always)]
    pub(super) fn adc<const CMOS: bool>(&mut self, a: u8, value: u8, has_decimal: bool) -> u8 {
        let carry = u8::from(self.carry);
        let binary = self.add(a, value);
        if !(has_decimal && self.decimal) {
            return binary;
        }
        let mut low = (a & 0x0F) + (value & 0x0F) + carry;
        if low > 9 {
            low = 0x10 | (low + 6) & 0x0F;
        }
        // N and V are taken before the high digit is adjusted. The NMOS chip keeps the binary Z.
        let sum = u16::from(a & 0xF0) + u16::from(value & 0xF0) + u16::from(low);
        self.sign_of = sum as u8;
        self.overflow = (a ^ sum as u8) & (value ^ sum as u8) >= 0x80;
        self.carry = sum >= 0xA0;
        let result = (sum + if self.carry { 0x60 } else { 0 }) as u8;
        if CMOS { self.test(result) } else { result }
    }

    #[inline(always)]
    pub(super) fn sbc<const CMOS: bool>(&mut self, a: u8, value: u8, has_decimal: bool) -> u8 {
        let low_borrows = a & 0x0F < (value & 0x0F) + u8::from(!self.carry);
        let binary = self.add(a, !value);
        if !(has_decimal && self.decimal) {
            return binary;
        }
        let high_adjusted = binary.wrapping_sub(if self.carry { 0 } else { 0x60 });
        let result = high_adjusted.wrapping_sub(if low_borrows { 6 } else { 0 });
        // The NMOS chip adjusts each digit alone, and keeps all the binary flags.
        if CMOS { self.test(result) } else { high_adjusted & 0xF0 | result & 0x0F }
    }

    #[inline(always)]
    fn add(&mut self, a: u8, value: u8) -> u8 {
        let sum = u16::from(a) + u16::from(value) + u16::from(self.carry);
        self.carry = sum > 0xFF;
        self.overflow = (a ^ sum as u8) & (value ^ sum as u8) >= 0x80;
        self.test(sum as u8)
    }
}
