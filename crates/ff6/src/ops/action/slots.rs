//! `ff6.slots`: what Setzer's reels allow now, and how to reach a prize.

use luckwright_core::words::{counted, list};
use luckwright_core::{Evidence, Locate, Odds, Progress, Result};
use luckwright_request::Request;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::subject;
use crate::files::rom;
use crate::generator::Table;
use crate::ops::files::{Game, WithFiles};
use crate::plan::slots::{self as plan, SlotsWay};
use crate::rules::Pick;
use crate::rules::action::{Prize, Reels, STOPS, Spin};

/// What the Slots allow, and how to get a prize.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct SlotsRequest {
    /// The question, and the files that fill it in.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub question: WithFiles<SlotsQuestion>,
}

/// The Slots' state, and what is asked of them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SlotsQuestion {
    /// The Slots' own index (`$72`). By default that of a state in battle, or 0, as a battle starts.
    pub slot_index: Option<u8>,
    /// The formation forbids Joker Doom.
    pub no_joker_doom: bool,
    /// A formation in the ROM, to look that up; by default that of a state in battle.
    pub formation: Option<Pick>,
    /// The prize to plan for; by default Joker Doom, which is then no condition.
    pub want: Option<Prize>,
    /// Also spin once: where the three presses would halt the reels if left alone, each 0 to 15.
    pub stops: Option<[u8; 3]>,
}

/// One prize, as the reels stand.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PrizeChance {
    /// Which it is.
    pub prize: Prize,
    /// Its name for people.
    pub name: String,
    /// Whether any timing gives it.
    pub allowed: bool,
    /// Of the 4,096 ways to stop three reels, as if pressing blindly.
    pub odds: Odds,
    /// For each reel, the stops to press on. Null for Lagomorph, which is all the rest.
    pub stops: Option<[Vec<u8>; 3]>,
}

/// How to get a prize.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SlotsPlan {
    /// The prize.
    pub prize: Prize,
    /// The shortest way with items alone, and then one with spins if that is shorter.
    pub ways: Vec<SlotsWay>,
    /// Every value of the Slots' index that allows it.
    pub indexes: Vec<u8>,
    /// What to do, in sentences.
    pub advice: Vec<String>,
    /// How the first way is known.
    pub evidence: Evidence,
}

/// The reply to [`SlotsRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SlotsReply {
    /// The Slots' index now.
    pub slot_index: u8,
    /// Whether the formation forbids Joker Doom.
    pub no_joker_doom: bool,
    /// The byte that decides what the next spin allows.
    pub rig: u8,
    /// Each prize.
    pub prizes: Vec<PrizeChance>,
    /// With `stops`, that spin.
    pub spin: Option<Spin>,
    /// How to get the prize wanted; null if nothing gives it.
    pub plan: Option<SlotsPlan>,
    /// Why nothing does.
    pub no_answer: Option<String>,
    /// How the prizes are known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for SlotsRequest {
    const OP: &'static str = "ff6.slots";
    type Reply = SlotsReply;

    fn answer(self, _: &dyn Progress) -> Result<SlotsReply> {
        let game = self.question.game()?;
        let question = &self.question.subject;
        let mut notes = game.notes();
        let battle = subject::battle(&game);
        let slot_index = question.slot_index.or(battle.map(|it| it.slot_index())).unwrap_or(0);
        let is_barred = question.is_barred_by_formation(&game).at("formation")?;
        if battle.is_some() && game.rom.is_none() {
            notes.push(
                "without a ROM it is not known whether this battle forbids Joker Doom".into(),
            );
        }
        let no_joker_doom = question.no_joker_doom || is_barred;
        let table = game.rules().table();
        let reels = Reels::new(table, slot_index, no_joker_doom);
        let prize = question.want.unwrap_or(Prize::JokerDoom);
        let plan = SlotsPlan::new(table, slot_index, no_joker_doom, prize);
        let no_answer = question.want.filter(|_| plan.is_none());
        Ok(SlotsReply {
            slot_index,
            no_joker_doom,
            rig: reels.rig,
            prizes: Prize::ALL.map(|prize| PrizeChance::new(reels, prize)).into(),
            spin: question
                .stops
                .map(Reels::check_stops)
                .transpose()?
                .map(|stops| reels.spin(stops)),
            plan,
            no_answer: no_answer.map(|prize| format!("this formation forbids {prize}")),
            evidence: if is_barred { Evidence::Disassembly } else { Evidence::OriginalCode },
            notes,
        })
    }
}

impl SlotsQuestion {
    fn is_barred_by_formation(&self, game: &Game) -> Result<bool> {
        let formation = match (&self.formation, &game.rom) {
            (Some(_), None) => return Err(rom::needed("a formation by number or name")),
            (Some(pick), Some(rom)) => Some(rom.formation_word(pick)?),
            (None, _) => subject::battle(game).map(|battle| battle.formation()),
        };
        Ok(game.rom.as_ref().zip(formation).is_some_and(|(rom, id)| rom.bars_joker_doom(id)))
    }
}

impl PrizeChance {
    fn new(reels: Reels, prize: Prize) -> Self {
        let (count, stops) = plan::presses(reels, prize);
        Self {
            prize,
            name: prize.to_string(),
            allowed: count > 0,
            odds: Odds::new(count, u64::from(STOPS).pow(3)),
            stops: Some(stops).filter(|_| count > 0 && prize != Prize::Lagomorph),
        }
    }
}

impl SlotsPlan {
    fn new(table: &Table, from: u8, no_joker_doom: bool, prize: Prize) -> Option<Self> {
        let reels = |index: u8| Reels::new(table, index, no_joker_doom);
        let way = |may_spin| plan::shortest_way(table, from, no_joker_doom, prize, may_spin);
        let mut ways: Vec<SlotsWay> = [false, true].into_iter().filter_map(way).collect();
        ways.dedup_by_key(|way| way.turns());
        let first = *ways.first()?;
        let mut advice: Vec<String> = ways.iter().map(|&way| way_advice(way, prize)).collect();
        advice.extend(PrizeChance::new(reels(first.slot_index), prize).stops.map(|stops| {
            let [one, two, three] = stops.map(list);
            format!(
                "Stop reel 1 on {one}; reel 2 on {two}; reel 3 on {three}. A stop lasts 4 frames."
            )
        }));
        if first.turns() > 0 {
            advice.push(
                "A knife's Fight, Steal, Fire, Ice, Bolt and Cure leave the index alone. What any \
                 other animation adds is unknown, a monster's too, so let none come in between."
                    .into(),
            );
        }
        Some(Self {
            prize,
            ways,
            indexes: (0..=u8::MAX).filter(|&index| reels(index).allows(prize)).collect(),
            advice,
            evidence: if first.spins > 0 { Evidence::Assumed } else { Evidence::OriginalCode },
        })
    }
}

fn way_advice(way: SlotsWay, prize: Prize) -> String {
    if way.turns() == 0 {
        return format!("The next spin allows {prize}.");
    }
    let turns = [(way.echo_screens, "Echo Screen"), (way.tonics, "Tonic"), (way.spins, "spin")];
    let used = turns.into_iter().filter(|&(count, _)| count > 0);
    let caveat = match way.spins {
        0 => "",
        _ => {
            " This assumes that the animation of a spin's own prize adds nothing, which is unknown."
        }
    };
    format!(
        "Use {}: the index is then {}, which allows {prize}.{caveat}",
        list(used.map(|(count, noun)| counted(count, noun))),
        way.slot_index
    )
}
