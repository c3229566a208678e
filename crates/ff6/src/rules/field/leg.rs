//! A leg as a route file or request gives it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use luckwright_core::Error;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::value::SeqAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::ground::Charm;
use super::hold_down::HoldDown;
use super::passage::Passage;
use crate::files::rom::RANDOM_VARIANT;
use crate::rules::Pick;
use crate::rules::battle::is_default;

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
    /// A scripted battle on a field map; or, with [`Leg::is_ride`], the battles of the Lete River.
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

/// What happens on a leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename = "LegKind", rename_all = "snake_case")]
pub(super) enum WrittenKind {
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
    /// A ride on the Lete River.
    Lete,
}

impl fmt::Display for WrittenKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// What a world leg's ground gives while another zone is latched. What is left out is the leg's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Stale {
    /// The encounter rate code, 0 to 3.
    #[serde(skip_serializing_if = "is_default")]
    pub rate: Option<u8>,
    /// Four formations. With them, the ground is not the Veldt.
    #[serde(skip_serializing_if = "is_default")]
    pub pack: Vec<Pick>,
    /// Formations come from the Veldt list.
    #[serde(skip_serializing_if = "is_default")]
    pub veldt: bool,
}

/// A pack as a file or request gives it.
#[derive(PartialEq, Serialize, JsonSchema)]
#[serde(rename = "Pack", untagged)]
enum WrittenPack {
    Formations(Vec<Pick>),
    Number(u8),
}

impl Default for WrittenPack {
    fn default() -> Self {
        Self::Formations(Vec::new())
    }
}

impl<'de> Deserialize<'de> for WrittenPack {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PackVisitor)
    }
}

struct PackVisitor;

impl<'de> de::Visitor<'de> for PackVisitor {
    type Value = WrittenPack;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of formations, or a pack's number")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, picks: A) -> Result<WrittenPack, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(picks)).map(WrittenPack::Formations)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<WrittenPack, E> {
        u8::try_from(number).map(WrittenPack::Number).map_err(|_| {
            Error::new(format!("there is no pack {number}"))
                .with_help("use 0 to 255, or list the formations, such as [435, 435]")
                .into_serde()
        })
    }

    fn visit_str<E: de::Error>(self, typed: &str) -> Result<WrittenPack, E> {
        match Pick::from(typed) {
            Pick::Number(number) => self.visit_u64(number.into()),
            name => Ok(WrittenPack::Formations(vec![name])),
        }
    }
}

/// Declares [`Leg`] and its written form from one list of keys. A file's `kind` may be `lete` and
/// its `pack` a number, which the fields of `Leg` cannot hold without breaking programs.
macro_rules! leg_with_keys {
    ($($(#[$doc:meta])* $key:ident: $type:ty,)*) => {
        /// One leg of a route. Which keys apply depends on its kind.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(from = "WrittenLeg", into = "WrittenLeg")]
        #[non_exhaustive]
        pub struct Leg {
            /// What tables call it.
            pub name: Option<String>,
            /// What happens on it.
            pub kind: LegKind,
            /// With [`LegKind::Event`]: a ride on the Lete River, which files write as kind `lete`.
            pub is_ride: bool,
            /// The four formations of the place, the two of a scripted battle, or a ride's event
            /// packs 7 and 8.
            pub pack: Vec<Pick>,
            /// In place of `pack`: the pack's number in a ROM. Files write it as `pack = 57`.
            pub pack_number: Option<u8>,
            $($(#[$doc])* pub $key: $type,)*
        }

        /// One leg of a route. Which keys apply depends on its kind.
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[serde(rename = "Leg", deny_unknown_fields)]
        struct WrittenLeg {
            /// What tables call it.
            #[serde(default, skip_serializing_if = "is_default")]
            name: Option<String>,
            /// What happens on it.
            kind: WrittenKind,
            /// The four formations of the place, the two of a scripted battle, or a ride's event
            /// packs 7 and 8. With a ROM, the number of the pack or event pack will do.
            #[serde(default, skip_serializing_if = "is_default")]
            pack: WrittenPack,
            $($(#[$doc])* #[serde(default, skip_serializing_if = "is_default")] $key: $type,)*
        }

        impl Leg {
            /// A leg with nothing set but its kind.
            pub fn new(kind: LegKind) -> Self {
                Self {
                    name: None,
                    kind,
                    is_ride: false,
                    pack: Vec::new(),
                    pack_number: None,
                    $($key: Default::default(),)*
                }
            }
        }

        impl From<WrittenLeg> for Leg {
            fn from(leg: WrittenLeg) -> Self {
                let is_ride = leg.kind == WrittenKind::Lete;
                let (pack, pack_number) = match leg.pack {
                    WrittenPack::Formations(formations) => (formations, None),
                    WrittenPack::Number(number) => (Vec::new(), Some(number)),
                };
                let kind = leg.kind.into();
                Self { name: leg.name, kind, is_ride, pack, pack_number, $($key: leg.$key,)* }
            }
        }

        impl From<Leg> for WrittenLeg {
            fn from(leg: Leg) -> Self {
                let kind = leg.written_kind();
                let formations = WrittenPack::Formations(leg.pack);
                let pack = leg.pack_number.map_or(formations, WrittenPack::Number);
                Self { kind, name: leg.name, pack, $($key: leg.$key,)* }
            }
        }
    };
}

leg_with_keys! {
    /// The steps that count for encounters.
    steps: Option<u32>,
    /// The place's encounter rate code, 0 to 3; 0 by default.
    rate: Option<u8>,
    /// Each formation of the pack stands for itself or one of the next three.
    random_variant: bool,
    /// Formations come from the Veldt list, not from a pack.
    veldt: bool,
    /// A Charm Bangle is worn.
    charm_bangle: bool,
    /// A Moogle Charm is worn.
    moogle_charm: bool,
    /// The field map's number. With a ROM and no `pack`, it gives the rate and pack.
    map: Option<u16>,
    /// `balance` (0, the default) or `ruin` (1).
    world: Option<Pick>,
    /// With `y` and `terrain`, a ROM and no `pack`, it gives the rate and pack (`$1F60`).
    x: Option<u8>,
    /// `$1F61`.
    y: Option<u8>,
    /// `grass`, `forest`, `desert`, `wasteland`, `veldt`, or a code from 0 to 7.
    terrain: Option<Pick>,
    /// The scripted battle's number. With a ROM and no `pack`, it gives the pack.
    event_pack: Option<u8>,
    /// For a load: the seed byte before the load adds 14.
    sram_seed: Option<u8>,
    /// For a load: the slot's danger.
    danger: Option<u16>,
    /// A plan may lengthen the leg by up to this many steps.
    max_extra_steps: Option<u32>,
    /// Extra steps come in multiples of this; 2 by default.
    extra_multiple: Option<u32>,
    /// The frames that an extra step costs here, in place of `costs.step`.
    step_cost: Option<u32>,
    /// Charms that a plan may have the party wear on this leg.
    may_wear: Vec<Charm>,
    /// Formations that a plan must not meet here.
    avoid: Vec<Pick>,
    /// Formations of which a plan must meet one here.
    want: Vec<Pick>,
    /// At a save point: the most resets that a plan may make.
    max_resets: Option<u32>,
    /// At a save point: the most half resets that a plan may add to them.
    max_half_resets: Option<u32>,
    /// At a save point: the fewest resets that a plan must make.
    min_resets: Option<u32>,
    /// On the world map: a number that names the zone that the leg lies in.
    zone: Option<u16>,
    /// By another zone's number: what this ground gives while that zone is latched.
    stale: BTreeMap<u16, Stale>,
    /// The menu is opened after the leg's last step, at no cost, which latches its zone.
    open_menu: bool,
    /// A plan may open the menu after the leg's last step.
    may_open_menu: bool,
    /// For a ride: `left` (the default), `right`, `straight`, or its battles, such as "8 ?8 ?7".
    fork: Option<Passage>,
    /// For a ride: the forks that a plan may take, each with the frames that it costs.
    forks: BTreeMap<Passage, u32>,
    /// For a ride: how far the event index is past the seed byte on boarding; 0 by default.
    drift: Option<u8>,
    /// For a ride: a plan may take any drift from `drift` to this.
    max_drift: Option<u8>,
    /// For a ride: by seed byte, the drifts that a plan may take, in place of that range.
    drifts: BTreeMap<u8, Vec<u8>>,
    /// For a ride, in place of the drifts: the player holds Down from the load in the hideout.
    hold_down: Option<HoldDown>,
    /// The names of the floors that its battles count for.
    counts_for: Vec<String>,
    /// Each battle here costs this percentage of its usual cost; 100 by default.
    battle_percent: Option<u32>,
    /// The most battles that a plan may have here.
    max_battles: Option<u32>,
    /// The leg's first that many battles do not meet its `want`.
    want_after: Option<u32>,
}

impl Leg {
    /// A ride on the Lete River, with nothing else set.
    pub fn ride() -> Self {
        Self { is_ride: true, ..Self::new(LegKind::Event) }
    }

    /// Sets its pack from a ROM's words, in which bit 15 asks for a random variant.
    pub(crate) fn set_pack(&mut self, words: &[u16]) {
        self.random_variant = words.iter().all(|word| word & RANDOM_VARIANT != 0);
        let mask = if self.random_variant { !RANDOM_VARIANT } else { u16::MAX };
        self.pack = words.iter().map(|word| Pick::Number(word & mask)).collect();
    }

    pub(super) fn written_kind(&self) -> WrittenKind {
        match self.kind {
            LegKind::Field => WrittenKind::Field,
            LegKind::World => WrittenKind::World,
            LegKind::Veldt => WrittenKind::Veldt,
            LegKind::Event if self.is_ride => WrittenKind::Lete,
            LegKind::Event => WrittenKind::Event,
            LegKind::Save => WrittenKind::Save,
            LegKind::Load => WrittenKind::Load,
        }
    }
}

impl From<WrittenKind> for LegKind {
    fn from(kind: WrittenKind) -> Self {
        match kind {
            WrittenKind::Field => Self::Field,
            WrittenKind::World => Self::World,
            WrittenKind::Veldt => Self::Veldt,
            WrittenKind::Event | WrittenKind::Lete => Self::Event,
            WrittenKind::Save => Self::Save,
            WrittenKind::Load => Self::Load,
        }
    }
}

impl JsonSchema for Leg {
    fn schema_name() -> Cow<'static, str> {
        WrittenLeg::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        WrittenLeg::json_schema(generator)
    }
}
