//! The ways in which a NES cartridge's banks may be mapped when a routine is called.

use crate::memory::nes::{Board, Mapper, NamedBank, ROM_START};

const UPPER_HALF: u32 = 0xC000;
/// MMC1 switches among so many banks; a larger board has two such halves.
const MMC1_BANKS: u16 = 16;

/// How likely a view is, the likeliest last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likelihood {
    /// It needs a mode of the mapper that few games use.
    OtherMode,
    Switched,
    Fixed,
}

/// One bank in one window, and what is mapped beside it.
pub(super) struct View {
    pub shown: NamedBank,
    /// All that must be named to get it.
    pub banks: Vec<NamedBank>,
    /// The banks whose calls into the window surely mean this one; `None` for all of them.
    pub neighbours: Option<Vec<u16>>,
    pub likelihood: Likelihood,
}

/// Every bank in every window that can be switched and that the user has not `named`.
pub(super) fn of(board: &Board, named: &[NamedBank]) -> Vec<View> {
    let at_start = board.banks();
    let is_named = |address| named.iter().any(|bank| bank.address == address);
    let switches = |address: u32| match board.mapper {
        _ if is_named(address) => false,
        Mapper::Nrom | Mapper::Cnrom => false,
        Mapper::Mmc1 | Mapper::Uxrom | Mapper::Mmc3 => address < UPPER_HALF,
        Mapper::Axrom | Mapper::Other(_) => true,
    };
    let view = |shown: NamedBank, beside: Option<NamedBank>, neighbours, likelihood| {
        let chosen = beside.filter(|bank| !is_named(bank.address)).into_iter().chain([shown]);
        let mut banks = named.to_vec();
        banks.extend(chosen.filter(|bank| !at_start.contains(bank)));
        banks.sort_unstable();
        View { shown, banks, neighbours, likelihood }
    };
    let fixed: Vec<NamedBank> =
        at_start.iter().copied().filter(|at| !switches(at.address)).collect();
    let mut views: Vec<View> =
        fixed.iter().map(|&shown| view(shown, None, None, Likelihood::Fixed)).collect();
    let last = board.bank_count() as u16 - 1;
    for address in (ROM_START..=0xFFFF).step_by(board.bank_bytes()) {
        for bank in 0..=last {
            let shown = NamedBank { address, bank };
            if switches(address) {
                let beside = usually_beside(board, shown, last);
                let others = fixed.iter().chain(&beside).map(|other| other.bank);
                views.push(view(
                    shown,
                    beside,
                    Some(others.chain([bank]).collect()),
                    Likelihood::Switched,
                ));
            } else if let Some(beside) =
                in_other_mode(board, shown, last).filter(|_| named.is_empty())
            {
                let neighbours = vec![bank, beside.bank];
                views.push(view(shown, Some(beside), Some(neighbours), Likelihood::OtherMode));
            }
        }
    }
    views
}

fn has_own_size(board: &Board, mapper: Mapper, bytes: usize) -> bool {
    board.mapper == mapper && board.bank_bytes() == bytes
}

/// MMC3 games mostly map two banks in a row. A large MMC1 fixes the last bank of the same half.
fn usually_beside(board: &Board, shown: NamedBank, last: u16) -> Option<NamedBank> {
    let (address, bank) = match shown.address {
        ROM_START if has_own_size(board, Mapper::Mmc3, 0x2000) => (0xA000, shown.bank + 1),
        _ if has_own_size(board, Mapper::Mmc3, 0x2000) => (ROM_START, shown.bank.checked_sub(1)?),
        _ if has_own_size(board, Mapper::Mmc1, 0x4000) => {
            (UPPER_HALF, shown.bank | (MMC1_BANKS - 1))
        }
        _ => return None,
    };
    (bank <= last).then_some(NamedBank { address, bank })
}

/// MMC1 and MMC3 can also switch $C000, and then fix this bank at $8000.
fn in_other_mode(board: &Board, shown: NamedBank, last: u16) -> Option<NamedBank> {
    let bank = match shown.address {
        UPPER_HALF if has_own_size(board, Mapper::Mmc1, 0x4000) => shown.bank & MMC1_BANKS,
        UPPER_HALF if has_own_size(board, Mapper::Mmc3, 0x2000) => last.checked_sub(1)?,
        _ => return None,
    };
    Some(NamedBank { address: ROM_START, bank })
}
