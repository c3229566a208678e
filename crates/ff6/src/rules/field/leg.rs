//! A leg as a route file or request gives it.

use std::fmt;

use luckwright_core::{Error, Locate, Result, names, number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::counters::LOAD_GAIN;
use super::ground::{Action, Charm, Ground, Pack, Stretch};
use super::titles::Titles;
use crate::files::rom;
use crate::files::rom::{RANDOM_VARIANT, Rom, Spot, TERRAINS, WORLDS};
use crate::rules::battle::is_default;
use crate::rules::{Pick, Rules};

pub(super) const MAX_STEPS: u32 = 1_000_000;
const MAX_EXTRA_STEPS: u32 = 4096;
/// There and back.
const DEFAULT_EXTRA_MULTIPLE: u32 = 2;

/// What happens on a leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LegKind {
    /// Walking in a town or dungeon.
    Field,
    /// Walking on the world map.
    World,
    /// Walking on the Veldt: short for `world` with `veldt = true`.
    Veldt,
    /// A scripted battle on a field map.
    #[serde(alias = "scripted")]
    Event,
    /// A save point, where a plan may reset.
    Save,
    /// Loading a save file.
    Load,
}

impl fmt::Display for LegKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// One leg of a route. Which keys apply depends on its kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Leg {
    /// What tables call it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// What happens on it.
    pub kind: LegKind,
    /// The steps that count for encounters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: Option<u32>,
    /// The place's encounter rate code, 0 to 3; 0 by default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rate: Option<u8>,
    /// The four formations of the place, or the two of a scripted battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pack: Vec<Pick>,
    /// Each formation of the pack stands for itself or one of the next three.
    #[serde(default, skip_serializing_if = "is_default")]
    pub random_variant: bool,
    /// Formations come from the Veldt list, not from a pack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub veldt: bool,
    /// A Charm Bangle is worn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub charm_bangle: bool,
    /// A Moogle Charm is worn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moogle_charm: bool,
    /// The field map's number. With a ROM and no `pack`, it gives the rate and pack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub map: Option<u16>,
    /// `balance` (0, the default) or `ruin` (1).
    #[serde(default, skip_serializing_if = "is_default")]
    pub world: Option<Pick>,
    /// With `y` and `terrain`, a ROM and no `pack`, it gives the rate and pack (`$1F60`).
    #[serde(default, skip_serializing_if = "is_default")]
    pub x: Option<u8>,
    /// `$1F61`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub y: Option<u8>,
    /// `grass`, `forest`, `desert`, `wasteland`, `veldt`, or a code from 0 to 7.
    #[serde(default, skip_serializing_if = "is_default")]
    pub terrain: Option<Pick>,
    /// The scripted battle's number. With a ROM and no `pack`, it gives the pack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub event_pack: Option<u8>,
    /// For a load: the seed byte before the load adds 14.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sram_seed: Option<u8>,
    /// For a load: the slot's danger.
    #[serde(default, skip_serializing_if = "is_default")]
    pub danger: Option<u16>,
    /// A plan may lengthen the leg by up to this many steps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_extra_steps: Option<u32>,
    /// Extra steps come in multiples of this; 2 by default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_multiple: Option<u32>,
    /// The frames that an extra step costs here, in place of `costs.step`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub step_cost: Option<u32>,
    /// Charms that a plan may have the party wear on this leg.
    #[serde(default, skip_serializing_if = "is_default")]
    pub may_wear: Vec<Charm>,
    /// Formations that a plan must not meet here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub avoid: Vec<Pick>,
    /// Formations of which a plan must meet one here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub want: Vec<Pick>,
    /// At a save point: the most resets that a plan may make.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_resets: Option<u32>,
    /// At a save point: the most half resets that a plan may add to them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_half_resets: Option<u32>,
}

impl Leg {
    /// A leg with nothing set but its kind.
    #[rustfmt::skip]
    pub fn new(kind: LegKind) -> Self {
        Self {
            kind, name: None, steps: None, rate: None, pack: Vec::new(), random_variant: false,
            veldt: false, charm_bangle: false, moogle_charm: false, map: None, world: None,
            x: None, y: None, terrain: None, event_pack: None, sram_seed: None, danger: None,
            max_extra_steps: None, extra_multiple: None, step_cost: None, may_wear: Vec::new(),
            avoid: Vec::new(), want: Vec::new(), max_resets: None, max_half_resets: None,
        }
    }

    pub(super) fn stretch(&self, rom: Option<&Rom>, titles: &Titles) -> Result<Stretch> {
        self.refuse_stray_keys()?;
        let action = match self.kind {
            LegKind::Field | LegKind::World | LegKind::Veldt => {
                Action::Walk(self.ground(rom, titles)?)
            }
            LegKind::Event => Action::Event(Pack::Scripted(match (self.event_pack, rom) {
                (Some(number), Some(rom)) if self.pack.is_empty() => rom.event_pack(number),
                _ => self.words(titles, "with a ROM, `event_pack`")?,
            })),
            LegKind::Save => Action::Save {
                max_resets: self.max_resets.unwrap_or(0),
                max_half_resets: self.max_half_resets.unwrap_or(0),
            },
            LegKind::Load => Action::Load {
                stored_seed: self.sram_seed.ok_or_else(|| {
                    missing("sram_seed", &format!("the seed byte before the load adds {LOAD_GAIN}"))
                })?,
                danger: self.danger.unwrap_or(0),
            },
        };
        let want = titles.matching_any(&self.want).at("want")?;
        Ok(Stretch {
            name: self.name.clone(),
            action,
            avoid: titles.matching_any(&self.avoid).at("avoid")?,
            want: (!self.want.is_empty()).then_some(want),
        })
    }

    fn ground(&self, rom: Option<&Rom>, titles: &Titles) -> Result<Ground> {
        let veldt = self.veldt || self.kind == LegKind::Veldt;
        if veldt && !self.pack.is_empty() {
            return Err(Error::new("the Veldt has no pack").with_help("remove it").at("pack"));
        }
        let spot = if self.pack.is_empty() { self.spot(rom, veldt)? } else { None };
        let pack = match spot {
            _ if veldt => Pack::Veldt,
            Some(spot) => spot.pack.map_or(Pack::Veldt, Pack::Random),
            None if self.kind == LegKind::Field => {
                Pack::Random(self.words(titles, "with a ROM, `map`")?)
            }
            None => Pack::Random(self.words(titles, "with a ROM, `x`, `y` and `terrain`")?),
        };
        let rate = self.rate.or(spot.map(|spot| spot.rate)).unwrap_or(0);
        let rate = usize::from(number::within(rate, 0..=3).at("rate")?);
        let rules = rom.map_or(&Rules::ORIGINAL, Rom::rules);
        let table = match self.kind {
            _ if spot.is_some_and(|spot| !spot.has_battles) => &[0; 16],
            LegKind::Field => &rules.field_increments,
            _ => &rules.world_increments,
        };
        let worn = usize::from(self.charm_bangle) | usize::from(self.moogle_charm) << 1;
        let steps = self.steps.ok_or_else(|| missing("steps", "the number of steps walked"))?;
        let multiple = self.extra_multiple.unwrap_or(DEFAULT_EXTRA_MULTIPLE);
        let mut may_wear = self.may_wear.clone();
        may_wear.sort();
        may_wear.dedup();
        Ok(Ground {
            steps: number::within(steps, 0..=MAX_STEPS).at("steps")?,
            increments: [0, 1, 2].map(|added| table[4 * (worn | added) + rate]),
            pack,
            max_extra_steps: number::within(self.max_extra_steps.unwrap_or(0), 0..=MAX_EXTRA_STEPS)
                .at("max_extra_steps")?,
            extra_multiple: number::within(multiple, 1..=MAX_EXTRA_STEPS).at("extra_multiple")?,
            step_cost: self.step_cost,
            may_wear,
        })
    }

    /// What the ROM says of the place, if the leg names one.
    fn spot(&self, rom: Option<&Rom>, veldt: bool) -> Result<Option<Spot>> {
        let needed = |key: &str| rom.ok_or_else(|| rom::needed("a place's rate and pack")).at(key);
        if let Some(map) = self.map {
            return needed("map")?.field_spot(map).map(Some).at("map");
        }
        // Without a ROM a position on the Veldt is only a remark, as it is beside a pack.
        let Some((x, y)) = self.x.zip(self.y).filter(|_| !veldt || rom.is_some()) else {
            return Ok(None);
        };
        let world = self.world.as_ref().map_or(Ok(0), |world| code("world", world, &WORLDS, 1));
        let terrain =
            self.terrain.as_ref().ok_or_else(|| missing("terrain", "such as \"grass\""))?;
        let terrain = code("terrain", terrain, &TERRAINS, 7).at("terrain")?;
        needed("x")?.world_spot(world.at("world")?, x, y, terrain).map(Some)
    }

    fn words<const N: usize>(&self, titles: &Titles, otherwise: &str) -> Result<[u16; N]> {
        if self.pack.is_empty() {
            return Err(missing("pack", &format!("{N} formations; or, {otherwise}")));
        }
        if self.pack.len() != N {
            let message = format!("this pack needs {N} formations, not {}", self.pack.len());
            return Err(Error::new(message)
                .with_help("repeat one if it is in two slots")
                .at("pack"));
        }
        let mut words = [if self.random_variant { RANDOM_VARIANT } else { 0 }; N];
        for (slot, pick) in self.pack.iter().enumerate() {
            words[slot] |= titles.one(pick).at(slot).at("pack")?;
        }
        Ok(words)
    }

    /// A key that its kind would ignore is a mistake that the user should hear of.
    fn refuse_stray_keys(&self) -> Result<()> {
        use LegKind::{Event, Field, Load, Save, Veldt, World};
        let (walks, fights, outside): (&[_], &[_], &[_]) =
            (&[Field, World, Veldt], &[Field, World, Veldt, Event], &[World, Veldt]);
        let keys = [
            ("steps", self.steps.is_some(), walks),
            ("rate", self.rate.is_some(), walks),
            ("pack", !self.pack.is_empty(), fights),
            ("random_variant", self.random_variant, fights),
            ("veldt", self.veldt, outside),
            ("charm_bangle", self.charm_bangle, walks),
            ("moogle_charm", self.moogle_charm, walks),
            ("map", self.map.is_some(), &[Field, Event, Save]),
            ("world", self.world.is_some(), outside),
            ("x", self.x.is_some(), outside),
            ("y", self.y.is_some(), outside),
            ("terrain", self.terrain.is_some(), outside),
            ("event_pack", self.event_pack.is_some(), &[Event]),
            ("sram_seed", self.sram_seed.is_some(), &[Load]),
            ("danger", self.danger.is_some(), &[Load]),
            ("max_extra_steps", self.max_extra_steps > Some(0), walks),
            ("extra_multiple", self.extra_multiple.is_some(), walks),
            ("step_cost", self.step_cost.is_some(), walks),
            ("may_wear", !self.may_wear.is_empty(), walks),
            ("avoid", !self.avoid.is_empty(), fights),
            ("want", !self.want.is_empty(), fights),
            ("max_resets", self.max_resets > Some(0), &[Save]),
            ("max_half_resets", self.max_half_resets > Some(0), &[Save]),
        ];
        let stray = keys.iter().find(|(_, given, kinds)| *given && !kinds.contains(&self.kind));
        let Some((key, _, kinds)) = stray else { return Ok(()) };
        let kinds: Vec<String> = kinds.iter().map(LegKind::to_string).collect();
        Err(Error::new(format!("`{key}` does not apply to a leg of kind {}", self.kind))
            .with_help(format!("remove it, or move it to a leg of kind {}", kinds.join(" or ")))
            .at(*key))
    }
}

fn missing(key: &str, meaning: &str) -> Error {
    Error::new(format!("the leg has no `{key}`")).with_help(format!("add it: {meaning}"))
}

fn code(what: &str, pick: &Pick, named: &[(&str, u8)], last: u8) -> Result<u8> {
    match pick {
        Pick::Number(code) => number::within(*code, 0..=last.into()).map(|code| code as u8),
        Pick::Name(name) => names::lookup(what, name, named.iter().copied()),
    }
}
