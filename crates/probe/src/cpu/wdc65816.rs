//! The `wdc65816` crate as a [`Core`].

use wdc65816::{HasAddressBus, Processor, StatusRegister};

use super::{Bus, Core, Registers, Step};

const BRK: u8 = 0x00;
const COP: u8 = 0x02;
const WAI: u8 = 0xCB;
const STP: u8 = 0xDB;

pub(crate) struct Wdc65816(Processor);

struct Adapter<'a, B>(&'a mut B);

impl<B: Bus> HasAddressBus for Adapter<'_, B> {
    #[inline]
    fn read(&mut self, address: usize) -> u8 {
        self.0.read(address as u32 & 0xFF_FFFF)
    }

    #[inline]
    fn write(&mut self, address: usize, value: u8) {
        self.0.write(address as u32 & 0xFF_FFFF, value);
    }

    #[inline]
    fn io(&mut self) {}
}

impl Wdc65816 {
    /// Applies what the modes force. The crate does not always: MVN and MVP, for two, leave
    /// rubbish in the high bytes of 8-bit index registers.
    #[inline]
    fn enforce_modes(&mut self) {
        let cpu = &mut self.0;
        if cpu.p.e {
            (cpu.p.m, cpu.p.xb) = (true, true);
            cpu.s = 0x100 | cpu.s & 0xFF;
        }
        if cpu.p.xb {
            (cpu.xh, cpu.yh) = (0, 0);
        }
    }
}

impl Core for Wdc65816 {
    fn load(registers: &Registers) -> Self {
        let [a, b] = registers.accumulator.to_le_bytes();
        let [xl, xh] = registers.x.to_le_bytes();
        let [yl, yh] = registers.y.to_le_bytes();
        let [dl, dh] = registers.direct.to_le_bytes();
        let (pc, pbr) = (registers.pc as u16, (registers.pc >> 16) as u8);
        let (dbr, s) = (registers.data_bank, registers.s);
        let p = StatusRegister::from_byte(registers.flags, registers.emulation);
        let mut core = Self(Processor { pc, pbr, a, b, xl, xh, yl, yh, p, dl, dh, dbr, s });
        core.enforce_modes();
        core
    }

    fn store(&self) -> Registers {
        let cpu = &self.0;
        Registers {
            pc: self.pc(),
            accumulator: u16::from_le_bytes([cpu.a, cpu.b]),
            x: u16::from_le_bytes([cpu.xl, cpu.xh]),
            y: u16::from_le_bytes([cpu.yl, cpu.yh]),
            u: 0,
            s: cpu.s,
            direct: u16::from_le_bytes([cpu.dl, cpu.dh]),
            data_bank: cpu.dbr,
            flags: cpu.p.to_byte(true),
            emulation: cpu.p.e,
        }
    }

    #[inline]
    fn pc(&self) -> u32 {
        u32::from(self.0.pbr) << 16 | u32::from(self.0.pc)
    }

    #[inline]
    fn stack_pointer(&self) -> u16 {
        self.0.s
    }

    #[inline]
    fn step(&mut self, bus: &mut impl Bus) -> Step {
        let opcode = bus.peek(self.pc());
        // The crate runs straight through these two.
        if matches!(opcode, WAI | STP) {
            return Step::Waits;
        }
        self.0.step(&mut Adapter(bus));
        self.enforce_modes();
        if matches!(opcode, BRK | COP) { Step::Interrupted } else { Step::Done }
    }
}
