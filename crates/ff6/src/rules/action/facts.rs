//! What can be said of an outcome. An action's facts are the rows of its odds and the words of a want.

use super::attack::{Attack, AttackKind};
use super::command::Command;
use super::flee::Stop;
use super::hit::StrikeResult;
use super::named::Named;
use super::outcome::ActionOutcome;
use super::skills::Attempt;
use super::status::Status;
use super::steal::Theft;
use super::strike::{Counter, Strike, StrikeSource};
use super::victory::{Ending, Rarity, Victory};

/// Something that happens some number of times in an outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    Theft(Theft),
    /// Either item is stolen.
    Stolen,
    /// A theft that the screen shows as a failure.
    NotStolen,
    /// It is stolen, dropped or made by Metamorph.
    Item(Named),
    /// An item from a rare slot, stolen or dropped.
    Rare,
    Drop(Rarity),
    AnyDrop,
    Ending(Ending),
    Strike(StrikeResult),
    Critical,
    By(StrikeSource),
    Inflicted(Status),
    ImageLost,
    Kill,
    /// This counter, or any.
    Counter(Option<Counter>),
    Attempt(Attempt),
    Move(Named),
    /// A script takes a choice that ends its line.
    NoMove,
    Stumbled(bool),
    Choice(u8),
    Target(u8),
    Stop(Stop),
    /// A character runs away.
    Leaves,
}

impl Fact {
    pub(super) fn count(&self, outcome: &ActionOutcome) -> usize {
        let strikes = outcome.strikes();
        let drops = outcome.drops().iter();
        let in_strikes =
            |test: &dyn Fn(&Strike) -> bool| strikes.iter().filter(|s| test(s)).count();
        let thefts = || outcome.steal.into_iter().chain(strikes.iter().filter_map(|s| s.steal));
        let in_thefts = |wanted: &[Theft]| thefts().filter(|one| wanted.contains(one)).count();
        let counter = outcome.attack.as_ref().and_then(|attack| attack.counter);
        match *self {
            Self::Theft(theft) => in_thefts(&[theft]),
            Self::Stolen => in_thefts(&[Theft::Rare, Theft::Common]),
            Self::NotStolen => in_thefts(&[Theft::Failed, Theft::EmptySlot]),
            Self::Item(item) => {
                let stolen = outcome.item.iter().chain(strikes.iter().flat_map(|s| &s.item));
                stolen
                    .chain(drops.flat_map(|drop| &drop.item))
                    .filter(|it| it.is_same(&item))
                    .count()
            }
            Self::Rare => in_thefts(&[Theft::Rare]) + Self::Drop(Rarity::Rare).count(outcome),
            Self::Drop(roll) => {
                drops.filter(|drop| drop.roll == roll && drop.item.is_some()).count()
            }
            Self::AnyDrop => drops.filter(|drop| drop.item.is_some()).count(),
            Self::Ending(ending) => (outcome.ending == Some(ending)).into(),
            Self::Strike(result) => in_strikes(&|strike| strike.result == result),
            Self::Critical => in_strikes(&|s| s.critical && s.result == StrikeResult::Hit),
            Self::By(source) => in_strikes(&|strike| strike.by == source),
            Self::Inflicted(status) => in_strikes(&|strike| strike.inflicted.has(status)),
            Self::ImageLost => in_strikes(&|strike| strike.image_lost),
            Self::Kill => outcome.is_kill().into(),
            Self::Counter(wanted) => (counter.is_some() && wanted.or(counter) == counter).into(),
            Self::Attempt(attempt) => {
                let of_metamorph = |works| if works { Attempt::Success } else { Attempt::Failed };
                (outcome.result.or(outcome.success.map(of_metamorph)) == Some(attempt)).into()
            }
            Self::Move(made) => outcome.chosen.is_some_and(|chosen| chosen.is_same(&made)).into(),
            Self::NoMove => outcome.chosen.is_none().into(),
            Self::Stumbled(did) => (outcome.stumbled == Some(did)).into(),
            Self::Choice(choice) => (outcome.choice == Some(choice)).into(),
            Self::Target(slot) => {
                outcome.targets.iter().flatten().filter(|&&it| it == slot).count()
            }
            Self::Stop(stop) => outcome.escape.iter().filter(|escape| escape.stop == stop).count(),
            Self::Leaves => outcome.escape.iter().flat_map(|it| it.leave.iter().flatten()).count(),
        }
    }
}

/// A fact under one of its names.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) label: String,
    pub(super) fact: Fact,
    /// The odds get a row for it happening at least once, twice, and so on up to this. With 0 it is
    /// only a word for wants.
    pub(super) rows: usize,
}

/// The facts that bear on one command.
#[derive(Default)]
pub(super) struct Facts(pub(super) Vec<Entry>);

impl Facts {
    pub(super) fn of(command: &Command) -> Self {
        let mut facts = Self::default();
        match command {
            Command::Steal { target, .. } => {
                for theft in Theft::ALL {
                    facts.add(theft.name(), Fact::Theft(theft), 1);
                }
                facts.thefts(0, target.steal.items());
            }
            Command::Attack(attack, sequel) => {
                facts.attack(attack);
                if let Some(sequel) = sequel {
                    facts.victory(&sequel.victory);
                }
            }
            Command::Victory(victory) => facts.victory(victory),
            Command::Flee(flee) => {
                facts.add("getaway", Fact::Stop(Stop::Run), 1);
                facts.add("escape", Fact::Leaves, flee.party.len());
                facts.add("monster's turn", Fact::Stop(Stop::Monster), 1);
            }
            Command::Metamorph { items, .. } => {
                facts.attempts();
                facts.items(items.iter().copied(), 1);
            }
            Command::Sketch { moves, .. } => {
                facts.attempts();
                facts.moves(moves.iter().copied());
            }
            Command::Control { .. } => facts.attempts(),
            Command::SlotEsper(moves) => facts.moves(moves.iter().copied()),
            Command::Rage(moves) => facts.moves(moves.iter().copied()),
            Command::Dance(moves) => facts.moves(moves.iter().copied()),
            Command::Stumble { .. } => {
                facts.add("dance", Fact::Stumbled(false), 1);
                facts.add("stumble", Fact::Stumbled(true), 1);
            }
            Command::Script(line) => {
                facts.moves(line.choices.iter().filter_map(|choice| choice.made));
                facts.add("nothing", Fact::NoMove, 1);
                for position in 0..line.choices.len() as u8 {
                    facts.add(&format!("choice {position}"), Fact::Choice(position), 0);
                }
                for &slot in &line.party {
                    facts.add(&format!("slot {slot}"), Fact::Target(slot), 1);
                }
            }
        }
        facts
    }

    /// A label that is there already keeps its fact, and gains the rows.
    fn add(&mut self, label: &str, fact: Fact, rows: usize) {
        match self.0.iter_mut().find(|entry| entry.label == label) {
            Some(entry) => entry.rows = entry.rows.max(rows),
            None => self.0.push(Entry { label: label.to_owned(), fact, rows }),
        }
    }

    fn items(&mut self, items: impl Iterator<Item = Named>, rows: usize) {
        for item in items {
            let rows = if item.is_placeholder() { 0 } else { rows };
            self.add(&item.label("item"), Fact::Item(item), rows);
        }
    }

    fn moves(&mut self, moves: impl Iterator<Item = Named>) {
        for made in moves {
            self.add(&made.label("move"), Fact::Move(made), 1);
        }
    }

    fn attempts(&mut self) {
        for attempt in Attempt::ALL {
            self.add(attempt.name(), Fact::Attempt(attempt), 1);
        }
    }

    fn thefts(&mut self, rows: usize, items: impl Iterator<Item = Named>) {
        self.add("rare steal", Fact::Theft(Theft::Rare), rows);
        self.add("common steal", Fact::Theft(Theft::Common), rows);
        self.add("steal", Fact::Stolen, 0);
        self.add("couldn't steal", Fact::NotStolen, rows);
        self.add("nothing", Fact::Theft(Theft::Nothing), 0);
        self.add("rare", Fact::Rare, 0);
        self.items(items, 0);
    }

    fn attack(&mut self, attack: &Attack) {
        let hands = &attack.attacker.hands;
        let is_armed = matches!(attack.kind, AttackKind::Fight { .. } | AttackKind::Capture);
        let blows = if is_armed { hands.len() } else { 1 };
        for result in StrikeResult::ALL {
            self.add(result.name(), Fact::Strike(result), 1);
        }
        if !matches!(attack.kind, AttackKind::Spell(_)) {
            self.add("critical", Fact::Critical, blows);
        }
        if is_armed {
            self.add("weapon spell", Fact::By(StrikeSource::Spell), blows);
            self.add("spell", Fact::By(StrikeSource::Spell), 0);
            self.add("desperation", Fact::By(StrikeSource::Desperation), 1);
        }
        if attack.can_steal() {
            self.thefts(1, attack.target.steal.items());
            self.add("common", Fact::Theft(Theft::Common), 0);
            self.add("failed", Fact::Theft(Theft::Failed), 0);
            self.add("empty slot", Fact::Theft(Theft::EmptySlot), 0);
        }
        for status in attack.statuses().iter() {
            self.add(&status.to_string(), Fact::Inflicted(status), 1);
        }
        self.add("image lost", Fact::ImageLost, 1);
        self.add("kill", Fact::Kill, 1);
        if attack.attacker.monster {
            self.add("Interceptor", Fact::Strike(StrikeResult::Dog), 0);
            self.add("counter", Fact::Counter(None), 0);
            for counter in Counter::ALL {
                self.add(counter.name(), Fact::Counter(Some(counter)), 1);
            }
        }
    }

    fn victory(&mut self, victory: &Victory) {
        let monsters = victory.monsters.len();
        let may_stop = victory.gau || victory.shadow.is_some();
        for ending in Ending::ALL {
            self.add(ending.name(), Fact::Ending(ending), may_stop.into());
        }
        self.add("rare drop", Fact::Drop(Rarity::Rare), monsters);
        self.add("common drop", Fact::Drop(Rarity::Common), 1);
        self.add("drop", Fact::AnyDrop, 0);
        self.add("rare", Fact::Rare, 0);
        self.add("common", Fact::Drop(Rarity::Common), 0);
        let items = victory.monsters.iter().flat_map(|it| it.rare.into_iter().chain(it.common));
        self.items(items, 1);
    }
}
