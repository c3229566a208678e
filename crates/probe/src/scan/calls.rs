//! The targets of calls. Every byte is taken for a possible instruction, so data adds false ones;
//! running them sorts those out.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::code::Code;
use super::opcodes::{call_target, is_long_call};
use super::views::{self, Likelihood, View};
use crate::Memory;
use crate::memory::nes::{Board, NamedBank};

/// The most candidates that only calls from some other switched bank could mean.
const MAX_DOUBTFUL: usize = 500_000;

/// One call instruction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Site {
    /// The target's offset; on the NES, its address.
    key: u32,
    target: u32,
    offset: u32,
}

/// A place that is called.
#[derive(Clone)]
pub(super) struct Candidate {
    /// Its address, as its callers give it.
    pub entry: u32,
    pub offset: u32,
    pub callers: u32,
    /// False if its only callers lie in other switched banks, and so may mean another.
    pub is_sure: bool,
    /// Among the NES's views.
    pub view: u16,
    sites: Range<u32>,
}

pub(super) struct Calls {
    sites: Vec<Site>,
    views: Vec<View>,
    bank_bytes: usize,
    /// In the order in which to try them: the likeliest first, with few changes of bank.
    pub candidates: Vec<Candidate>,
}

impl Calls {
    pub(super) fn find(memory: &Memory, code: &Code, named: &[NamedBank]) -> Self {
        let site = |offset: usize| {
            let address = code.address(offset).unwrap_or(0);
            let target = call_target(memory.cpu(), &code.bytes[offset..], address)?;
            let key = match memory.board() {
                Some(_) => target,
                None => code.offset(memory, target)? as u32,
            };
            Some(Site { key, target, offset: offset as u32 })
        };
        let mut sites: Vec<Site> = (0..code.bytes.len()).filter_map(site).collect();
        sites.sort_unstable();
        let views = memory.board().map(|board| views::of(board, named)).unwrap_or_default();
        let bank_bytes = memory.board().map_or(1, Board::bank_bytes);
        let mut calls = Self { sites, views, bank_bytes, candidates: Vec::new() };
        let (mut candidates, mut start) = (Vec::new(), 0);
        for group in calls.sites.chunk_by(|one, next| one.key == next.key) {
            let sites = start..start + group.len() as u32;
            start = sites.end;
            let Site { key: offset, target, .. } = group[0];
            let callers = group.len() as u32;
            let candidate =
                Candidate { entry: target, offset, callers, is_sure: true, view: 0, sites };
            match memory.board() {
                Some(_) => calls.add_in_each_bank(&mut candidates, code, group, &candidate),
                None => candidates
                    .push(Candidate { entry: usual_mirror(memory, code, group), ..candidate }),
            }
        }
        candidates.retain(|candidate| !code.is_padding(candidate.offset as usize));
        candidates.sort_by_key(|one| (!one.is_sure, one.view, Reverse(one.callers)));
        calls.candidates = candidates;
        calls
    }

    fn add_in_each_bank(
        &self,
        all: &mut Vec<Candidate>,
        code: &Code,
        group: &[Site],
        call: &Candidate,
    ) {
        let mut by_bank = BTreeMap::<u16, u32>::new();
        for site in group {
            *by_bank.entry(self.bank_of(site)).or_default() += 1;
        }
        for (view, View { shown, neighbours, likelihood, .. }) in (0..).zip(&self.views) {
            let within = call.entry.wrapping_sub(shown.address) as usize;
            if within >= self.bank_bytes {
                continue;
            }
            let is_near = |bank: &u16| neighbours.as_ref().is_none_or(|near| near.contains(bank));
            let near: u32 = by_bank.iter().filter(|(bank, _)| is_near(bank)).map(|(_, n)| n).sum();
            if near > 0 || *likelihood == Likelihood::Switched && all.len() < MAX_DOUBTFUL {
                let offset =
                    (usize::from(shown.bank) * self.bank_bytes + within) % code.bytes.len();
                let (is_sure, offset) = (near > 0, offset as u32);
                let callers = if is_sure { near } else { call.callers };
                all.push(Candidate { offset, callers, is_sure, view, ..call.clone() });
            }
        }
    }

    fn bank_of(&self, site: &Site) -> u16 {
        (site.offset as usize / self.bank_bytes) as u16
    }

    pub(super) fn view(&self, candidate: &Candidate) -> Option<&View> {
        self.views.get(usize::from(candidate.view))
    }

    /// The offsets of the calls that were counted for it.
    pub(super) fn callers(&self, candidate: &Candidate) -> impl Iterator<Item = usize> {
        let near = self.view(candidate).and_then(|view| view.neighbours.as_ref());
        let near = near.filter(|_| candidate.is_sure);
        let sites = &self.sites[candidate.sites.start as usize..candidate.sites.end as usize];
        let counted =
            move |site: &&Site| near.is_none_or(|near| near.contains(&self.bank_of(site)));
        sites.iter().filter(counted).map(|site| site.offset as usize)
    }
}

/// The mirror that most long calls name, since a routine may take its data bank from it. Short
/// calls name none, and get the one that listings use: bank $00 up for a slow LoROM.
fn usual_mirror(memory: &Memory, code: &Code, group: &[Site]) -> u32 {
    let is_long = |site: &&Site| is_long_call(memory.cpu(), &code.bytes[site.offset as usize..]);
    let mirrors = group.chunk_by(|one, next| one.target == next.target);
    let votes = mirrors.map(|sites| (sites.iter().filter(is_long).count(), sites[0].target));
    match votes.max() {
        Some((1.., target)) => target,
        _ => memory.listed_address(group[0].target),
    }
}
