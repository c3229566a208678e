//! The start-up routine itself. Every loop runs from the highest entity down, as the game's do.

use luckwright_core::Trace;
use schemars::JsonSchema;
use serde::Serialize;

use super::cast::is_default;
use super::{
    BattleType, Draw, ENTITIES, Entity, Frame, Lineup, MONSTER_SLOTS, PARTY_SLOTS, Purpose, Status,
};
use crate::generator::BattleGenerator;
use crate::rules::Rules;

/// A random variant is one of this many formations in a row.
pub(crate) const VARIANTS: usize = 4;

/// What the game holds as a battle begins. Lists of ten are by entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StartUp {
    /// The frame counter that seeded it.
    pub frame: Frame,
    /// Which of four formations it is, where that is drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub variant: Option<u8>,
    /// `$201F`.
    pub battle_type: BattleType,
    /// `$00B0` bit 6.
    pub preemptive: bool,
    /// The phase of poison, regen and the like (`$3AF0`).
    pub timers: [u8; ENTITIES],
    /// 56 to 63, by monster slot (`$3B2C`).
    pub vigor: [Option<u8>; MONSTER_SLOTS],
    /// The countdown by party slot, 0 for none (`$3B05`). The screen shows one less.
    #[serde(skip_serializing_if = "is_default")]
    pub condemned: [u8; PARTY_SLOTS],
    /// The gauge's top byte (`$3219`): 255 is all but full, and 0 means already acting.
    pub atb: [u8; ENTITIES],
    /// What each tick, every second frame, adds to the 16-bit gauge (`$3AC8`).
    pub atb_rate: [Option<u16>; ENTITIES],
    /// The tick on which the gauge fills, if nothing intervenes; none if it does not move.
    pub full_tick: [Option<u16>; ENTITIES],
    /// The generator's index at the end (`$BE`).
    pub rng_index: u8,
    /// The number of draws made.
    pub rng_calls: u8,
}

impl StartUp {
    /// The entities whose gauges fill, in the order they do. A tie goes to the higher entity.
    pub fn ready_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> =
            (0..ENTITIES).rev().filter(|&entity| self.full_tick[entity].is_some()).collect();
        order.sort_by_key(|&entity| self.full_tick[entity]);
        order
    }

    pub(super) fn variant_index(&self) -> usize {
        self.variant.map_or(0, usize::from)
    }
}

/// The generator, telling a trace what each draw was for.
struct Dice<'a, T> {
    rules: &'a Rules,
    generator: BattleGenerator<'a>,
    trace: &'a mut T,
}

impl<T: Trace<Draw>> Dice<'_, T> {
    fn byte(&mut self, purpose: Purpose) -> u8 {
        let result = self.generator.byte();
        self.record(purpose, 256, result)
    }

    fn below(&mut self, n: u8, purpose: Purpose) -> u8 {
        let result = self.generator.below(n);
        self.record(purpose, n.into(), result)
    }

    /// Takes one of the numbers whose bits are set in `pool` out of it.
    fn deal(&mut self, pool: &mut u16, purpose: Purpose) -> u8 {
        let (bit, range) = (self.generator.pick_bit(*pool), pool.count_ones() as u16);
        *pool ^= bit;
        self.record(purpose, range, bit.trailing_zeros() as u8)
    }

    fn record(&mut self, purpose: Purpose, range: u16, result: u8) -> u8 {
        let (index, table) = (self.generator.index(), &self.rules.table);
        self.trace.record(|| Draw { purpose, index, byte: table.at(index), range, result });
        result
    }
}

/// `rates` has each lineup's, by entity.
pub(super) fn run(
    rules: &Rules,
    lineups: &[Lineup],
    rates: &[[Option<u16>; ENTITIES]],
    frame: Frame,
    trace: &mut impl Trace<Draw>,
) -> StartUp {
    let seed = 4 * frame.get();
    let dice = &mut Dice { rules, generator: BattleGenerator::new(&rules.table, seed), trace };

    let variant = (lineups.len() == VARIANTS).then(|| dice.byte(Purpose::Variant) % 4);
    let chosen = variant.map_or(0, usize::from);
    let lineup = &lineups[chosen];
    let atb_rate = rates[chosen];
    let entities = &lineup.entities;

    let mut timers = [0; ENTITIES];
    for entity in (0..ENTITIES).rev() {
        timers[entity] = dice.byte(Purpose::Timer(entity));
    }
    let mut vigor = [None; MONSTER_SLOTS];
    for entity in (PARTY_SLOTS..ENTITIES).rev().filter(|&entity| entities[entity].occupied) {
        vigor[entity - PARTY_SLOTS] = Some(56 + dice.byte(Purpose::Vigor(entity)) % 8);
    }
    // Everyone on the field draws a count, and nearly all of them then lose it.
    let mut condemned = [0; PARTY_SLOTS];
    for entity in (0..ENTITIES).rev().filter(|&entity| entities[entity].present) {
        let count = 61 - dice.below(20, Purpose::Condemned(entity));
        if entities[entity].keeps_count {
            condemned[entity] = count;
        }
    }
    let battle_type = draw_type(dice, lineup);
    let preemptive = (lineup.preemptive_threshold(battle_type))
        .is_some_and(|threshold| dice.byte(Purpose::Preemptive) < threshold);
    let atb = draw_gauges(dice, lineup, battle_type, preemptive);

    let rng_index = dice.generator.index();
    StartUp {
        frame,
        variant,
        battle_type,
        preemptive,
        timers,
        vigor,
        condemned,
        atb,
        atb_rate,
        full_tick: std::array::from_fn(|e| full_tick(&entities[e], atb[e], atb_rate[e])),
        rng_index,
        rng_calls: rng_index.wrapping_sub(seed),
    }
}

/// The allowed types with their weights, in the order that the draw adds them up.
pub(crate) fn type_weights(
    rules: &Rules,
    lineup: &Lineup,
) -> impl Iterator<Item = (BattleType, u8)> + Clone {
    let weights = BattleType::DRAW_ORDER.into_iter().zip(rules.type_weights);
    weights.filter(|&(battle_type, _)| lineup.allows(battle_type))
}

/// `C2/5247`. It draws even when only one type is allowed.
fn draw_type(dice: &mut Dice<'_, impl Trace<Draw>>, lineup: &Lineup) -> BattleType {
    let mut weights = type_weights(dice.rules, lineup);
    let roll = dice.below(weights.clone().map(|(_, weight)| weight).sum(), Purpose::BattleType);
    let mut total = 0;
    let chosen = weights.find(|&(_, weight)| {
        total += weight;
        total > roll
    });
    chosen.expect("a lineup allows some type, and the roll is below the sum").0
}

/// `C2/2575`. Empty and hidden slots take a bonus and spend draws like anyone else.
fn draw_gauges(
    dice: &mut Dice<'_, impl Trace<Draw>>,
    lineup: &Lineup,
    battle_type: BattleType,
    preemptive: bool,
) -> [u8; ENTITIES] {
    let advantage = preemptive || battle_type == BattleType::Side;
    let ambush = matches!(battle_type, BattleType::Back | BattleType::Pincer);
    let mut bonuses = (1 << ENTITIES) - 1;
    let mut atb = [0; ENTITIES];
    for (index, entity) in lineup.entities.iter().enumerate().rev() {
        let bonus = 8 * dice.deal(&mut bonuses, Purpose::Bonus(index));
        atb[index] = match entity.enemy_side {
            _ if entity.effective.has(Status::Dead) => 1,
            _ if entity.strikes_first() => 0,
            false if advantage => 255,
            false if ambush => bonus + 1,
            true if advantage => 2,
            _ => {
                let luck = dice.below(entity.speed, Purpose::Gauge(index));
                let sum: u16 = [luck, entity.speed, bonus, 1].map(u16::from).iter().sum();
                (sum + lineup.crowd).min(255) as u8
            }
        };
    }
    atb
}

/// `C2/111B`: a gauge is full on the tick that takes it past 65535.
fn full_tick(entity: &Entity, atb: u8, rate: Option<u16>) -> Option<u16> {
    let rate = rate?;
    if atb == 0 {
        return Some(0);
    }
    let gauge = u16::from_be_bytes([atb, 255]);
    (!entity.is_frozen() && rate > 0).then(|| (u16::MAX - gauge) / rate + 1)
}
