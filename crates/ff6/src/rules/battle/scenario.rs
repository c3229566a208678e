//! A fight as a user describes it.

use std::borrow::Cow;
use std::fmt;

use luckwright_core::{Cure, Error, Locate, Result, number};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, MapAccess, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize};

use super::approach::{Approach, PAD_PERIOD};
use super::cast::is_default;
use super::{BattlePlace, Formation, Frame, Guest, Member};
use crate::rules::Pick;
use crate::rules::pick::PickVisitor;

const MAX_STEPS: u32 = 10_000;

/// A fight. Whatever is left out comes from the save, if there is one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    /// A heading for the results.
    #[serde(skip_serializing_if = "is_default")]
    pub title: Option<String>,
    /// The menu's battle speed, 1 to 6; 3 by default.
    #[serde(skip_serializing_if = "is_default")]
    pub battle_speed: Option<u8>,
    /// Conditions that the start should meet, such as `preemptive` or `Terra first`.
    #[serde(skip_serializing_if = "is_default")]
    pub want: Vec<String>,
    /// Where the battle is met. With it, the reply says on which counter to press.
    #[serde(skip_serializing_if = "is_default")]
    pub place: Option<BattlePlace>,
    /// The frame counter (`$021E`) now, which waits are counted from.
    #[serde(skip_serializing_if = "is_default")]
    pub now: Option<Frame>,
    /// On a field map: `$0047` mod 4 at `now`. Without it there is an answer for each of 0 to 3.
    #[serde(skip_serializing_if = "is_default")]
    pub phase: Option<u8>,
    /// The step of an unbroken walk that starts the battle; 1 by default.
    #[serde(skip_serializing_if = "is_default")]
    pub steps: Option<u32>,
    /// Someone wears Sprint Shoes.
    #[serde(skip_serializing_if = "is_default")]
    pub sprint_shoes: bool,
    /// The steps are on diagonal stairs, where Sprint Shoes do nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub stairs: bool,
    /// The party is in the Magitek armor of the opening, where Sprint Shoes do nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub magitek: bool,
    /// The frames from setting off on the last step until the game samples the counter, as measured
    /// for a scene, a hack or a console. By default it follows from the `place`.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: Option<i32>,
    /// With no `place`: a walk can begin only on every fourth frame, of which `now` is one.
    #[serde(skip_serializing_if = "is_default")]
    pub every_fourth: bool,
    /// Also say who gets away on each frame, with L and R held from the start.
    #[serde(skip_serializing_if = "is_default")]
    pub run_away: bool,
    /// The menu's message speed, 1 to 6, which bears on running away; 3 by default.
    #[serde(skip_serializing_if = "is_default")]
    pub message_speed: Option<u8>,
    /// For running away: the frames by which the battle's clock leads its main loop, as measured
    /// with no start message. By default it follows from the monsters' entrance.
    #[serde(skip_serializing_if = "is_default")]
    pub lead: Option<u16>,
    /// The party's slots that are not empty.
    #[serde(skip_serializing_if = "is_default")]
    pub party: Vec<Member>,
    /// The monsters; with a ROM, a formation's number or its monsters' names will do.
    #[serde(skip_serializing_if = "is_default")]
    pub formation: Option<FormationChoice>,
    /// In place of `formation`: four, of which the first draw picks one.
    #[serde(skip_serializing_if = "is_default")]
    pub variants: Vec<Formation>,
    /// With a ROM: the first draw picks this formation or one of the next three.
    #[serde(skip_serializing_if = "is_default")]
    pub random_variant: bool,
    /// With a ROM: a random battle on the Veldt, where Gau may be waiting unseen.
    #[serde(skip_serializing_if = "is_default")]
    pub veldt: bool,
    /// Whether Gau has joined. Without a save, he has if he is in the party.
    #[serde(skip_serializing_if = "is_default")]
    pub gau_joined: Option<bool>,
    /// With a ROM: the formation swaps in force, a bit for each (`$1DCF`).
    #[serde(skip_serializing_if = "is_default")]
    pub swaps: Option<u8>,
    /// In the Colosseum: the name of the character who fights.
    #[serde(skip_serializing_if = "is_default")]
    pub fighter: Option<String>,
    /// In the Colosseum: the monster fought.
    #[serde(skip_serializing_if = "is_default")]
    pub opponent: Option<Pick>,
    /// Characters outside the party whom a formation may bring in.
    #[serde(skip_serializing_if = "is_default")]
    pub guests: Vec<Guest>,
}

impl Scenario {
    /// The walk into the battle. `None` with no `place`, or for a scene that was not measured.
    pub(crate) fn approach(&self) -> Result<Option<Approach>> {
        let Some(place) = self.place else { return self.refuse_walk_keys().map(|()| None) };
        if self.every_fourth && !place.has_phase() {
            let error = Error::new("on the world map a walk can begin on any frame");
            return Err(error.with_help("leave out `every_fourth`").at("every_fourth"));
        }
        number::within(self.phase.unwrap_or(0), 0..=PAD_PERIOD - 1)
            .map_err(|error| error.with_help("give $0047 mod 4, which is 0 to 3").at("phase"))?;
        let steps = number::within(self.steps.unwrap_or(1), 1..=MAX_STEPS).at("steps")?;
        let is_sprinting = self.sprint_shoes && !self.stairs && !self.magitek;
        let offset = self.offset.or(place.offset(is_sprinting));
        Ok(offset.map(|offset| Approach { place, is_sprinting, steps, offset }))
    }

    /// These keys would have no effect without a place, and the user must not think so.
    fn refuse_walk_keys(&self) -> Result<()> {
        let keys = [
            ("phase", self.phase.is_some()),
            ("steps", self.steps.is_some()),
            ("sprint_shoes", self.sprint_shoes),
            ("stairs", self.stairs),
            ("magitek", self.magitek),
        ];
        let Some((key, _)) = keys.into_iter().find(|&(_, given)| given) else { return Ok(()) };
        Err(Error::new(format!("`{key}` needs the place where the battle is met"))
            .with_help("give `place`: field, world or scripted")
            .with_cure(Cure::SetKey("place"))
            .at(key))
    }
}

/// A formation, spelt out or to be looked up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum FormationChoice {
    /// With its monsters' speeds.
    Listed(Formation),
    /// By its number or its monsters' names.
    InRom(Pick),
}

// By hand, since an untagged enum would hide which key of a formation is at fault.
impl<'de> Deserialize<'de> for FormationChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ChoiceVisitor)
    }
}

struct ChoiceVisitor;

impl<'de> Visitor<'de> for ChoiceVisitor {
    type Value = FormationChoice;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a formation's keys, its number or its monsters' names")
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Self::Value, A::Error> {
        Formation::deserialize(MapAccessDeserializer::new(keys)).map(FormationChoice::Listed)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        PickVisitor.visit_i64(value).map(FormationChoice::InRom)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        PickVisitor.visit_u64(value).map(FormationChoice::InRom)
    }

    fn visit_str<E: de::Error>(self, typed: &str) -> Result<Self::Value, E> {
        PickVisitor.visit_str(typed).map(FormationChoice::InRom)
    }
}

impl JsonSchema for FormationChoice {
    fn schema_name() -> Cow<'static, str> {
        "FormationChoice".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "anyOf": [generator.subschema_for::<Formation>(), generator.subschema_for::<Pick>()]
        })
    }
}
