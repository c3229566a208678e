//! A party and a formation, checked and reduced to what start-up reads.

use luckwright_core::{Error, Locate, Result, names, number};

use super::Status::{Condemned, Dead, Haste, Petrify, Sleep, Slow, Stop, Zombie};
use super::{
    BattleType, ENTITIES, Formation, MONSTER_SLOTS, Member, Monster, PARTY_SLOTS, Statuses,
};

/// A side attack needs this many characters on their feet.
const FIGHTERS_FOR_SIDE_ATTACK: usize = 3;
const MAX_NAME_CHARS: usize = 40;
/// A party is copied for each fight of a chain or census, so its lists must be short.
const MAX_LISTED: usize = 16;

/// One of the ten slots of a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entity {
    /// Somebody is in the slot, if only hidden.
    pub occupied: bool,
    /// On the field, alive or not (`$3AA0` bit 0).
    pub present: bool,
    /// A monster's slot, empty or not, or an enemy character.
    pub enemy_side: bool,
    /// 0 for an empty slot (`$3B19`).
    pub speed: u8,
    pub(super) effective: Statuses,
    /// On the field with first strike, whatever its status.
    pub(super) first_strike: bool,
    pub(super) keeps_count: bool,
}

impl Entity {
    fn of_member(member: &Member) -> Self {
        let (starting, immune) = (Statuses::of(&member.status), Statuses::of(&member.immune));
        // Death clears Condemned, and with it the count, unless immunity kept the status off.
        let loses_count = starting.has(Dead) && !immune.has(Condemned);
        Self {
            enemy_side: member.enemy,
            keeps_count: !member.hidden && starting.has(Condemned) && !loses_count,
            ..Self::loaded(member.speed, member.hidden, starting.effective(immune))
        }
    }

    fn of_monster(monster: &Monster) -> Self {
        let effective = Statuses::of(&monster.status).effective(Statuses::of(&monster.immune));
        Self {
            enemy_side: true,
            first_strike: monster.first_strike && !monster.hidden,
            ..Self::loaded(monster.speed, monster.hidden, effective)
        }
    }

    fn loaded(speed: u8, hidden: bool, effective: Statuses) -> Self {
        let effective = if hidden { Statuses::default() } else { effective };
        Self { occupied: true, present: !hidden, speed, effective, ..Self::default() }
    }

    /// Whether it starts the battle already acting.
    pub(super) fn strikes_first(&self) -> bool {
        self.first_strike && !self.effective.has_any(&[Sleep, Petrify])
    }

    pub(super) fn is_frozen(&self) -> bool {
        self.effective.has_any(&[Dead, Petrify, Sleep, Stop])
    }

    /// What a tick adds to its gauge (`C2/09D2`). The menu's battle speed slows monsters' slots only.
    pub(super) fn rate(&self, battle_speed: Option<u8>) -> Option<u16> {
        let multiplier = match (self.effective.has(Slow), self.effective.has(Haste)) {
            (true, _) => 48,
            (_, true) => 126,
            _ => 96,
        };
        // An 8-bit sum: a speed of 236 or more wraps round and makes the entity slow.
        let mut speed = u16::from(self.speed.wrapping_add(20));
        if let Some(battle_speed) = battle_speed {
            speed = speed * (255 - 24 * u16::from(battle_speed - 1)) / 256;
        }
        self.present.then_some(speed * multiplier / 16)
    }

    fn is_fighter(&self) -> bool {
        self.present && !self.enemy_side && !self.effective.has_any(&[Dead, Petrify, Zombie])
    }
}

/// The two sides of one battle.
#[derive(Clone, Debug)]
pub struct Lineup {
    party: Vec<Member>,
    formation: Formation,
    pub(super) entities: [Entity; ENTITIES],
    /// By [`BattleType`], after Back Guard and the size of the party have had their say.
    allowed: [bool; 4],
    gale_hairpin: bool,
    can_surprise: bool,
    /// What every drawn gauge gains from the slots that are not in use.
    pub(super) crowd: u16,
}

impl Lineup {
    /// # Errors
    /// If a slot does not exist or is used twice, or the formation allows no type. The error's
    /// path starts with `party` or `formation`.
    pub fn new(party: Vec<Member>, formation: Formation) -> Result<Self> {
        check_party(&party)?;
        check_formation(&formation).at("formation")?;
        let empty = |entity| Entity { enemy_side: entity >= PARTY_SLOTS, ..Entity::default() };
        let mut entities: [Entity; ENTITIES] = std::array::from_fn(empty);
        for member in &party {
            entities[usize::from(member.slot)] = Entity::of_member(member);
        }
        for monster in &formation.monsters {
            entities[PARTY_SLOTS + usize::from(monster.slot)] = Entity::of_monster(monster);
        }
        Ok(Self {
            allowed: allowed_types(&party, &formation, &entities),
            // Relics count on anyone in a party slot: the dead, the hidden and enemies too.
            gale_hairpin: party.iter().any(|member| member.gale_hairpin),
            can_surprise: !formation.hide_start_messages
                && !entities.iter().any(|entity| entity.first_strike),
            crowd: 16 * entities.iter().filter(|entity| !entity.present).count() as u16,
            party,
            formation,
            entities,
        })
    }

    /// The characters, guests included.
    pub fn party(&self) -> &[Member] {
        &self.party
    }

    /// The monsters.
    pub fn formation(&self) -> &Formation {
        &self.formation
    }

    /// The ten slots.
    pub fn entities(&self) -> &[Entity; ENTITIES] {
        &self.entities
    }

    /// Whether the type draw can give this type, for this party.
    pub fn allows(&self, battle_type: BattleType) -> bool {
        self.allowed[battle_type as usize]
    }

    /// The bytes below this make a battle of this type preemptive; `None` where no draw is made.
    #[inline]
    pub(crate) fn preemptive_threshold(&self, battle_type: BattleType) -> Option<u8> {
        let threshold = match battle_type {
            BattleType::Front => 32,
            BattleType::Side => 56,
            BattleType::Back | BattleType::Pincer => return None,
        };
        self.can_surprise.then_some(threshold << u8::from(self.gale_hairpin))
    }

    /// The name that an entity was given, which others may share.
    pub(super) fn given_name(&self, entity: usize) -> Option<&str> {
        let Some(slot) = entity.checked_sub(PARTY_SLOTS) else {
            let member = self.party.iter().find(|member| usize::from(member.slot) == entity)?;
            return member.called();
        };
        let mut monsters = self.formation.monsters.iter();
        monsters.find(|monster| usize::from(monster.slot) == slot)?.name.as_deref()
    }

    /// A name for an entity that no other has: `Terra`, `Guard 2` (with its slot) or `monster 5`.
    pub fn name(&self, entity: usize) -> String {
        let Some(name) = self.given_name(entity) else { return slot_name(entity) };
        let namesakes = (0..ENTITIES)
            .filter(|&other| self.given_name(other).is_some_and(|other| names::same(other, name)));
        let sides: Vec<bool> = namesakes.map(|other| other < PARTY_SLOTS).collect();
        match sides.as_slice() {
            [_] => name.to_owned(),
            [true, .., false] if entity < PARTY_SLOTS => format!("{name} ({})", slot_name(entity)),
            _ => format!("{name} {}", entity.checked_sub(PARTY_SLOTS).unwrap_or(entity)),
        }
    }

    /// Whether anyone starts with statuses whose mixture was never run on the game's code.
    pub(super) fn has_untested_statuses(&self) -> bool {
        self.entities.iter().any(|entity| entity.effective.is_untested())
    }
}

/// What an entity is called for want of a name.
pub(super) fn slot_name(entity: usize) -> String {
    match entity.checked_sub(PARTY_SLOTS) {
        Some(slot) => format!("monster {slot}"),
        None => format!("slot {entity}"),
    }
}

/// `C2/2E3A`. A removal that would leave no type is skipped.
fn allowed_types(party: &[Member], formation: &Formation, entities: &[Entity]) -> [bool; 4] {
    let mut allowed = BattleType::ALL.map(|kind| formation.types.contains(&kind));
    let mut remove = |kind: BattleType| {
        if BattleType::ALL.into_iter().any(|other| other != kind && allowed[other as usize]) {
            allowed[kind as usize] = false;
        }
    };
    if party.iter().any(|member| member.back_guard) {
        remove(BattleType::Pincer);
        remove(BattleType::Back);
    }
    if entities.iter().filter(|entity| entity.is_fighter()).count() < FIGHTERS_FOR_SIDE_ATTACK {
        remove(BattleType::Side);
    }
    allowed
}

pub(super) fn check_party(party: &[Member]) -> Result<()> {
    let slots = party.iter().map(|member| (member.slot, &member.name));
    check_slots(slots, PARTY_SLOTS, "members").at("party")?;
    for (position, Member { status, immune, items, run, .. }) in party.iter().enumerate() {
        number::within(run.unwrap_or(2), 2..=5).at("run").at(position).at("party")?;
        let lists = [("status", status.len()), ("immune", immune.len()), ("items", items.len())];
        if let Some((key, _)) = lists.into_iter().find(|&(_, length)| length > MAX_LISTED) {
            let error = Error::limit(format!("the list may have at most {MAX_LISTED} entries"));
            return Err(error.at(key).at(position).at("party"));
        }
    }
    Ok(())
}

pub(super) fn check_formation(formation: &Formation) -> Result<()> {
    if formation.types.is_empty() {
        return Err(Error::new("the formation allows no type of battle")
            .with_help("allow at least one of front, back, pincer and side")
            .at("types"));
    }
    number::within(formation.entrance.unwrap_or(0), 0..=15).at("entrance")?;
    let slots = formation.monsters.iter().map(|monster| (monster.slot, &monster.name));
    check_slots(slots, MONSTER_SLOTS, "monsters").at("monsters")
}

fn check_slots<'a>(
    slots: impl Iterator<Item = (u8, &'a Option<String>)>,
    count: usize,
    who: &str,
) -> Result<()> {
    let last = count as u8 - 1;
    let mut taken = Vec::new();
    for (position, (slot, name)) in slots.enumerate() {
        if position == count {
            return Err(Error::new(format!("there is room for only {count} {who}"))
                .with_help("remove the others")
                .at(position));
        }
        number::within(slot, 0..=last).at("slot").at(position)?;
        if taken.contains(&slot) {
            return Err(Error::new(format!("two {who} are in slot {slot}"))
                .with_help(format!("give each a slot of its own, from 0 to {last}"))
                .at("slot")
                .at(position));
        }
        if name.as_ref().is_some_and(|name| name.chars().count() > MAX_NAME_CHARS) {
            let message = format!("a name may have at most {MAX_NAME_CHARS} characters");
            return Err(Error::limit(message).at("name").at(position));
        }
        taken.push(slot);
    }
    Ok(())
}
