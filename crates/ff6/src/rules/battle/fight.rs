use luckwright_core::{Error, Evidence, Locate, NoTrace, Result, Trace, number};

use super::running::{Attempt, Running};
use super::start_up::VARIANTS;
use super::{Draw, ENTITIES, Frame, Lineup, PARTY_SLOTS, StartUp, start_up};
use crate::rules::Rules;

/// All that decides a battle's start, but for the frame.
#[derive(Clone, Debug)]
pub struct Fight {
    pub(crate) rules: Rules,
    pub(crate) lineups: Vec<Lineup>,
    /// For each lineup.
    pub(crate) rates: Vec<[Option<u16>; ENTITIES]>,
    pub(crate) caveats: Caveats,
    pub(super) running: Running,
    battle_speed: u8,
}

/// What the user should know of a fight.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caveats {
    pub(crate) notes: Vec<String>,
    assumed: bool,
}

impl Caveats {
    pub(crate) fn assume(&mut self, note: String) {
        self.assumed = true;
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.notes.extend(other.notes);
        self.assumed |= other.assumed;
    }
}

impl Fight {
    /// A fight with one lineup, or with four of which the first draw picks one, as on the
    /// Floating Continent. `battle_speed` is the menu's, 1 to 6.
    ///
    /// # Errors
    /// For any other number of lineups, or another battle speed.
    pub fn new(rules: &Rules, lineups: Vec<Lineup>, battle_speed: u8) -> Result<Self> {
        rules.check_weights().at("rom_base64")?;
        number::within(battle_speed, 1..=6).at("battle_speed")?;
        if ![1, VARIANTS].contains(&lineups.len()) {
            return Err(wrong_variant_count(lineups.len()));
        }
        let rates = |lineup: &Lineup| {
            std::array::from_fn(|entity| {
                lineup.entities[entity].rate((entity >= PARTY_SLOTS).then_some(battle_speed))
            })
        };
        let mut caveats = Caveats::default();
        if lineups.iter().any(Lineup::has_untested_statuses) {
            caveats.assume(
                "someone starts with two of dead, petrify, zombie and sleep; what the game does \
                 then is unknown, and each status is assumed to act as it does alone"
                    .to_owned(),
            );
        }
        Ok(Self {
            rules: rules.clone(),
            rates: lineups.iter().map(rates).collect(),
            caveats,
            running: Running::new(&lineups),
            lineups,
            battle_speed,
        })
    }

    /// What happens if the game samples the frame counter at `frame`. It allocates nothing.
    pub fn start(&self, frame: Frame) -> StartUp {
        self.start_traced(frame, &mut NoTrace)
    }

    /// As [`start`](Self::start), offering each draw to `trace`.
    pub fn start_traced(&self, frame: Frame, trace: &mut impl Trace<Draw>) -> StartUp {
        start_up::run(&self.rules, &self.lineups, &self.rates, frame, trace)
    }

    /// The 60 ways it can start, in order of frame.
    pub fn starts(&self) -> impl Iterator<Item = StartUp> {
        Frame::all().map(|frame| self.start(frame))
    }

    /// The one lineup, or the four variants.
    pub fn lineups(&self) -> &[Lineup] {
        &self.lineups
    }

    /// The lineup that a start-up of this fight has.
    pub fn lineup(&self, start: &StartUp) -> &Lineup {
        &self.lineups[start.variant_index()]
    }

    /// The menu's battle speed, 1 to 6.
    pub fn battle_speed(&self) -> u8 {
        self.battle_speed
    }

    /// What follows if L and R are held from that start-up on, with the lead so much less.
    pub(crate) fn run_away(&self, start: &StartUp, less_lead: u16) -> Attempt {
        self.running.attempt(self.rules.table(), self.lineup(start), start, less_lead)
    }

    pub(crate) fn message_speed(&self) -> u8 {
        self.running.message_speed
    }

    /// Whether running away rests on the monsters' entrance being the usual one.
    pub(crate) fn assumes_entrance(&self) -> bool {
        self.running.lead.is_none() && self.running.traits.iter().any(|one| one.entrance.is_none())
    }

    /// How its attempts to run are known.
    pub(crate) fn running_evidence(&self) -> Evidence {
        if self.assumes_entrance() { Evidence::Assumed } else { self.evidence() }
    }

    /// How its start-ups are known.
    pub fn evidence(&self) -> Evidence {
        if self.caveats.assumed { Evidence::Assumed } else { Evidence::OriginalCode }
    }

    /// What the user should know before trusting it.
    pub fn notes(&self) -> &[String] {
        &self.caveats.notes
    }
}

pub(crate) fn wrong_variant_count(count: usize) -> Error {
    Error::new(format!("a random variant is one of {VARIANTS} formations, not {count}"))
        .with_help("list four `variants`, or give one `formation`")
        .at("variants")
}
