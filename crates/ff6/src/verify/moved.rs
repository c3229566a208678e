//! Finding the four routines by what they do, in a hack that has moved them.

use std::cmp::Reverse;

use luckwright_core::Result;
use luckwright_probe::Memory;

use super::contract::{CONTRACTS, Contract};
use crate::generator::Table;

/// Bank C2, which holds the battle code.
const BANK: u32 = 0xC2_0000;
const BANK_BYTES: usize = 0x1_0000;
/// Within this many bytes of the usual address, a routine need have no caller to be tried.
const REACH: u32 = 0x1000;
/// Routines this close in the original move together.
const NEIGHBOURS: u32 = 0x40;
const NOP: u8 = 0xEA;
const JSR: u8 = 0x20;
const JMP: u8 = 0x4C;
/// JSR, JSL, JMP and JML: how a patch sends a routine elsewhere.
const HOOKS: [u8; 4] = [JSR, 0x22, JMP, 0x5C];

/// The address at which to compare each of the [`CONTRACTS`].
pub(super) fn addresses(
    memory: &Memory,
    table: &Table,
    report: impl Fn() -> Result<()>,
) -> Result<Vec<u32>> {
    let bank = Bank::read(memory);
    let mut matches = Vec::new();
    for contract in &CONTRACTS {
        report()?;
        let usual = contract.address;
        let mut found =
            contract.seem_to_agree(memory, table, bank.is_entry(usual).then_some(usual))?;
        if found.is_empty() {
            let entries = (BANK..BANK + BANK_BYTES as u32).filter(|&at| bank.is_entry(at));
            let likely = entries.filter(|&at| bank.callers(at) > 0 || at.abs_diff(usual) <= REACH);
            found = contract.seem_to_agree(memory, table, likely)?;
        }
        matches.push(found);
    }
    let moved = (0..CONTRACTS.len()).map(|index| bank.choose(index, &matches));
    let moved: Vec<Option<u32>> = moved.collect();
    let address = |(contract, found): (&Contract, &Option<u32>)| {
        // One that was changed as well as moved is compared beside its neighbour.
        let neighbours = CONTRACTS.iter().zip(&moved);
        let mut neighbours =
            neighbours.filter(|(other, _)| other.address.abs_diff(contract.address) < NEIGHBOURS);
        let beside = neighbours
            .find_map(|(other, found)| Some((*found)? + contract.address - other.address));
        let is_near = |at: &u32| at.abs_diff(contract.address) <= REACH;
        found.or(beside.filter(is_near)).unwrap_or(contract.address)
    };
    Ok(CONTRACTS.iter().zip(&moved).map(address).collect())
}

struct Bank {
    bytes: Vec<u8>,
    /// For each address, the JSRs and JMPs that name it.
    callers: Vec<u16>,
}

impl Bank {
    fn read(memory: &Memory) -> Self {
        let bytes: Vec<u8> = (BANK..).take(BANK_BYTES).map(|at| memory.peek(at)).collect();
        let mut callers = vec![0_u16; BANK_BYTES];
        for call in bytes.windows(3).filter(|call| matches!(call[0], JSR | JMP)) {
            let target = usize::from(u16::from_le_bytes([call[1], call[2]]));
            callers[target] = callers[target].saturating_add(1);
        }
        Self { bytes, callers }
    }

    fn byte(&self, address: u32) -> u8 {
        self.bytes[(address - BANK) as usize]
    }

    fn callers(&self, address: u32) -> u16 {
        self.callers[(address - BANK) as usize]
    }

    /// Padding is no entry, though NOPs lead on to one.
    fn is_entry(&self, address: u32) -> bool {
        self.callers(address) > 0 || !matches!(self.byte(address), 0x00 | 0xFF | NOP)
    }

    /// Of the places that behave as routine number `index` should, the one that the game calls. A
    /// hack that replaces a routine may leave the old one behind, and that must not pass for it.
    fn choose(&self, index: usize, matches: &[Vec<u32>]) -> Option<u32> {
        let usual = CONTRACTS[index].address;
        let moved_alike = |address: u32| {
            let others = CONTRACTS.iter().zip(matches);
            others
                .filter(|(other, found)| found.contains(&(other.address + address - usual)))
                .count()
        };
        let is_replaced = |address: u32| {
            HOOKS.contains(&self.byte(usual)) || self.callers(usual) >= self.callers(address).max(1)
        };
        let believed = matches[index].iter().copied();
        let believed =
            believed.filter(|&at| at == usual || moved_alike(at) > 1 || !is_replaced(at));
        believed.max_by_key(|&at| (moved_alike(at), self.callers(at), Reverse(at.abs_diff(usual))))
    }
}
