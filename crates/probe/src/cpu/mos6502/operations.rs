//! The addressing modes, and the instructions that use memory.

use super::{Bus, Core, Flags, Mode, Mos6502, Step};

const BRK_VECTOR: u16 = 0xFFFE;

#[inline(always)]
fn word(bus: &mut impl Bus, low: u16, high: u16) -> u16 {
    u16::from_le_bytes([bus.read(low.into()), bus.read(high.into())])
}

impl<const CMOS: bool> Mos6502<CMOS> {
    #[inline(always)]
    fn advance(&mut self) -> u16 {
        let address = self.pc;
        self.pc = address.wrapping_add(1);
        address
    }

    #[inline(always)]
    pub(super) fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        bus.read(self.advance().into())
    }

    #[inline(always)]
    pub(super) fn fetch_word(&mut self, bus: &mut impl Bus) -> u16 {
        word(bus, self.advance(), self.advance())
    }

    /// Follows a pointer, which wraps within the zero page.
    #[inline(always)]
    fn pointer(&mut self, bus: &mut impl Bus, index: u8) -> u16 {
        let at = self.fetch(bus).wrapping_add(index);
        word(bus, at.into(), at.wrapping_add(1).into())
    }

    #[inline(always)]
    fn address(&mut self, bus: &mut impl Bus, mode: Mode) -> u32 {
        u32::from(match mode {
            Mode::Immediate => self.advance(),
            Mode::ZeroPage => self.fetch(bus).into(),
            Mode::ZeroPageX => self.fetch(bus).wrapping_add(self.x).into(),
            Mode::ZeroPageY => self.fetch(bus).wrapping_add(self.y).into(),
            Mode::Absolute => self.fetch_word(bus),
            Mode::AbsoluteX => self.fetch_word(bus).wrapping_add(self.x.into()),
            Mode::AbsoluteY => self.fetch_word(bus).wrapping_add(self.y.into()),
            Mode::Indirect => self.pointer(bus, 0),
            Mode::IndirectX => self.pointer(bus, self.x),
            Mode::IndirectY => self.pointer(bus, 0).wrapping_add(self.y.into()),
        })
    }

    #[inline(always)]
    fn operand(&mut self, bus: &mut impl Bus, mode: Mode) -> u8 {
        let address = self.address(bus, mode);
        bus.read(address)
    }

    /// LDA, LDX and LDY.
    #[inline(always)]
    pub(super) fn get(&mut self, bus: &mut impl Bus, mode: Mode) -> u8 {
        let value = self.operand(bus, mode);
        self.p.test(value)
    }

    /// STA, STX, STY and STZ.
    #[inline(always)]
    pub(super) fn put(&mut self, bus: &mut impl Bus, mode: Mode, value: u8) {
        let address = self.address(bus, mode);
        bus.write(address, value);
    }

    #[inline(always)]
    pub(super) fn ora(&mut self, bus: &mut impl Bus, mode: Mode) {
        self.a |= self.operand(bus, mode);
        self.p.test(self.a);
    }

    #[inline(always)]
    pub(super) fn and(&mut self, bus: &mut impl Bus, mode: Mode) {
        self.a &= self.operand(bus, mode);
        self.p.test(self.a);
    }

    #[inline(always)]
    pub(super) fn eor(&mut self, bus: &mut impl Bus, mode: Mode) {
        self.a ^= self.operand(bus, mode);
        self.p.test(self.a);
    }

    #[inline(always)]
    pub(super) fn adc<B: Bus>(&mut self, bus: &mut B, mode: Mode) {
        let value = self.operand(bus, mode);
        self.a = self.p.adc::<CMOS>(self.a, value, B::HAS_DECIMAL_MODE);
    }

    #[inline(always)]
    pub(super) fn sbc<B: Bus>(&mut self, bus: &mut B, mode: Mode) {
        let value = self.operand(bus, mode);
        self.a = self.p.sbc::<CMOS>(self.a, value, B::HAS_DECIMAL_MODE);
    }

    #[inline(always)]
    pub(super) fn compare(&mut self, bus: &mut impl Bus, mode: Mode, register: u8) {
        let value = self.operand(bus, mode);
        self.p.compare(register, value);
    }

    #[inline(always)]
    pub(super) fn bit(&mut self, bus: &mut impl Bus, mode: Mode) {
        let value = self.operand(bus, mode);
        self.p.bit(self.a, value);
    }

    #[inline(always)]
    pub(super) fn modify(
        &mut self,
        bus: &mut impl Bus,
        mode: Mode,
        change: impl FnOnce(&mut Flags, u8) -> u8,
    ) {
        let address = self.address(bus, mode);
        let value = change(&mut self.p, bus.read(address));
        bus.write(address, value);
    }

    /// TSB and TRB: the bits that are set in A become those of `bits`.
    #[inline(always)]
    pub(super) fn test_and_change(&mut self, bus: &mut impl Bus, mode: Mode, bits: u8) {
        let a = self.a;
        self.modify(bus, mode, |p, value| {
            p.zero_of = a & value;
            value & !a | bits
        });
    }

    /// RMB, SMB, BBR and BBS.
    #[inline(always)]
    pub(super) fn single_bit(&mut self, bus: &mut impl Bus, opcode: u8) {
        let mask = 1 << (opcode >> 4 & 7);
        let wanted = if opcode >= 0x80 { mask } else { 0 };
        if opcode & 0x08 == 0 {
            self.modify(bus, Mode::ZeroPage, |_, value| value & !mask | wanted);
        } else {
            let value = self.operand(bus, Mode::ZeroPage);
            self.branch(bus, value & mask == wanted);
        }
    }

    #[inline(always)]
    pub(super) fn branch(&mut self, bus: &mut impl Bus, taken: bool) {
        let offset = self.fetch(bus) as i8;
        if taken {
            self.pc = self.pc.wrapping_add_signed(offset.into());
        }
    }

    #[inline(always)]
    pub(super) fn jump_indirect(&mut self, bus: &mut impl Bus, index: u8) {
        let low = self.fetch_word(bus).wrapping_add(index.into());
        let next = low.wrapping_add(1);
        // The NMOS chip does not carry into the pointer's page.
        self.pc = word(bus, low, if CMOS { next } else { low & 0xFF00 | next & 0x00FF });
    }

    #[inline(always)]
    pub(super) fn push(&mut self, bus: &mut impl Bus, value: u8) {
        bus.write(self.stack_pointer().into(), value);
        self.s = self.s.wrapping_sub(1);
    }

    #[inline(always)]
    fn push_pc(&mut self, bus: &mut impl Bus) {
        self.push(bus, (self.pc >> 8) as u8);
        self.push(bus, self.pc as u8);
    }

    #[inline(always)]
    pub(super) fn pull(&mut self, bus: &mut impl Bus) -> u8 {
        self.s = self.s.wrapping_add(1);
        bus.read(self.stack_pointer().into())
    }

    #[inline(always)]
    pub(super) fn pull_and_test(&mut self, bus: &mut impl Bus) -> u8 {
        let value = self.pull(bus);
        self.p.test(value)
    }

    #[inline(always)]
    pub(super) fn pull_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.pull(bus), self.pull(bus)])
    }

    /// The target's high byte is fetched after the push, which may have overwritten it.
    #[inline(always)]
    pub(super) fn jsr(&mut self, bus: &mut impl Bus) {
        let low = self.fetch(bus);
        self.push_pc(bus);
        self.pc = u16::from_le_bytes([low, self.fetch(bus)]);
    }

    #[inline(always)]
    pub(super) fn plp(&mut self, bus: &mut impl Bus) {
        let p = self.pull(bus);
        self.p.unpack(p);
    }

    #[inline(always)]
    pub(super) fn rti(&mut self, bus: &mut impl Bus) {
        self.plp(bus);
        self.pc = self.pull_word(bus);
    }

    #[inline(always)]
    pub(super) fn brk(&mut self, bus: &mut impl Bus) -> Step {
        self.advance();
        self.push_pc(bus);
        self.push(bus, self.p.pack());
        self.p.interrupt = true;
        self.p.decimal &= !CMOS;
        self.pc = word(bus, BRK_VECTOR, BRK_VECTOR + 1);
        Step::Interrupted
    }
}
