//! `ff6.battle`: one start-up in full.

use crate::rules::battle::{
    Conditions, Draw, ENTITIES, Fight, Formation, Frame, Lineup, Member, Scenario, StartUp,
};
use luckwright_core::{Evidence, Locate, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ops::WithFiles;
use luckwright_request::Request;

/// What the game does if a fight starts on one frame.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct BattleRequest {
    /// The frame counter when the game samples it, 1 to 60.
    pub frame: Frame,
    /// Also list every draw.
    #[serde(default)]
    pub trace: bool,
    /// The fight.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub fight: WithFiles<Scenario>,
}

/// A start-up, with what follows from it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Start {
    /// What the game holds.
    #[serde(flatten)]
    pub start: StartUp,
    /// The entities whose gauges fill, in the order they do.
    pub ready_order: Vec<usize>,
    /// Whether it meets `want`, if anything is wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wanted: Option<bool>,
}

impl Start {
    pub(super) fn new(start: StartUp) -> Self {
        Self { ready_order: start.ready_order(), wanted: None, start }
    }

    pub(super) fn judged(start: StartUp, want: &Conditions<'_>) -> Self {
        Self { wanted: (!want.is_empty()).then(|| want.hold(&start)), ..Self::new(start) }
    }
}

/// Who is in a battle, with all that was looked up filled in.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LineupView {
    /// The monsters in a few words.
    pub title: String,
    /// What conditions call each of the ten entities; null for an empty slot.
    pub names: [Option<String>; ENTITIES],
    /// The characters, guests included.
    pub party: Vec<Member>,
    /// The monsters.
    pub formation: Formation,
}

impl LineupView {
    pub(super) fn new(lineup: &Lineup) -> Self {
        let name = |entity: usize| lineup.entities()[entity].occupied.then(|| lineup.name(entity));
        Self {
            title: lineup.formation().title(),
            names: std::array::from_fn(name),
            party: lineup.party().to_vec(),
            formation: lineup.formation().clone(),
        }
    }
}

/// One call of the generator.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct DrawView {
    /// The ROM address of the call.
    pub site: &'static str,
    /// Where in the table it read.
    pub index: u8,
    /// What it read.
    pub byte: u8,
    /// The `n` of `below(n)`, or 256 for a whole byte.
    pub range: u16,
    /// What it decided, in words.
    pub decided: String,
}

/// The reply to [`BattleRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct BattleReply {
    /// The start-up.
    #[serde(flatten)]
    pub start: Start,
    /// Who is in it.
    pub lineup: LineupView,
    /// The menu's battle speed.
    pub battle_speed: u8,
    /// On request, each draw as site, index, byte and range.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<(&'static str, u8, u8, u16)>>,
    /// On request, the same draws with what each decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draws: Option<Vec<DrawView>>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for BattleRequest {
    const OP: &'static str = "ff6.battle";
    type Reply = BattleReply;

    fn answer(self, _: &dyn Progress) -> Result<BattleReply> {
        let (fight, notes) = self.fight.fight()?;
        let want = Conditions::parse(&fight, &self.fight.subject.want).at("want")?;
        let mut draws: Option<Vec<Draw>> = self.trace.then(Vec::new);
        let start = fight.start_traced(self.frame, &mut draws);
        let draws = draws.map(|draws| explain(&draws, &fight, &start));
        let brief = |draw: &DrawView| (draw.site, draw.index, draw.byte, draw.range);
        Ok(BattleReply {
            lineup: LineupView::new(fight.lineup(&start)),
            start: Start::judged(start, &want),
            battle_speed: fight.battle_speed(),
            trace: draws.as_ref().map(|draws| draws.iter().map(brief).collect()),
            draws,
            evidence: fight.evidence(),
            notes,
        })
    }
}

fn explain(draws: &[Draw], fight: &Fight, start: &StartUp) -> Vec<DrawView> {
    let view = |draw: &Draw| DrawView {
        site: draw.purpose.site(),
        index: draw.index,
        byte: draw.byte,
        range: draw.range,
        decided: draw.describe(fight, start),
    };
    draws.iter().map(view).collect()
}
