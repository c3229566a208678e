//! An action that has been checked, and can be tried from any index.

use luckwright_core::{Cure, Error, Evidence, Locate, NoTrace, Result, Trace, number};

use super::attack::{Attack, AttackKind};
use super::command::{Command, Sequel};
use super::dice::{Dice, Draw, TableDice};
use super::fighter::{Fighter, FighterKeys};
use super::flee::{self, Flee};
use super::kind::ActionKind;
use super::limits::{self, left_out};
use super::named::{Named, OrName};
use super::outcome::ActionOutcome;
use super::scenario::ActionScenario;
use super::script::{AIMS_AT_ENEMIES, ScriptChoice, ScriptLine};
use super::skills::{self, SLOT_ESPERS};
use super::victory::Victory;
use crate::files::rom::Rom;
use crate::generator::Table;

/// An action that is ready to be tried from any of the 256 indexes.
#[derive(Clone, Debug)]
pub struct Action {
    pub(super) command: Command,
    /// The scenario with everything looked up.
    pub(super) scenario: ActionScenario,
    /// The ROM's items, which a want may name though this action cannot give them.
    pub(super) known_items: Vec<Named>,
    pub(super) notes: Vec<String>,
    pub(super) evidence: Evidence,
    table: Table,
}

impl Action {
    /// `scenario` must have nothing left to look up.
    pub(crate) fn new(scenario: ActionScenario, rom: Option<&Rom>) -> Result<Self> {
        Ok(Self {
            command: command(&scenario, rom)?,
            scenario,
            known_items: Vec::new(),
            notes: Vec::new(),
            evidence: Evidence::OriginalCode,
            table: rom.map_or(Table::ORIGINAL, |rom| rom.rules().table().clone()),
        })
    }

    /// What happens if it begins at this index. Only running away allocates.
    #[inline]
    pub fn at(&self, index: u8) -> ActionOutcome {
        self.traced(index, &mut NoTrace)
    }

    /// What happens from each index, in order.
    pub fn outcomes(&self) -> impl Iterator<Item = ActionOutcome> {
        (0..=u8::MAX).map(|index| self.at(index))
    }

    #[inline]
    pub(crate) fn traced(&self, index: u8, trace: &mut impl Trace<Draw>) -> ActionOutcome {
        let mut dice = TableDice::new(&self.table, index, trace);
        let mut outcome = self.with_dice(&mut dice);
        outcome.rng_index = dice.index();
        outcome.rng_calls = dice.calls();
        outcome
    }

    #[inline]
    pub(crate) fn with_dice(&self, dice: &mut impl Dice) -> ActionOutcome {
        self.command.run(dice)
    }

    pub(crate) fn is_flee(&self) -> bool {
        matches!(self.command, Command::Flee(_))
    }

    /// What to know before trusting its outcomes.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub fn evidence(&self) -> Evidence {
        self.evidence
    }
}

fn command(scenario: &ActionScenario, rom: Option<&Rom>) -> Result<Command> {
    Ok(match scenario.kind()? {
        ActionKind::Victory => Command::Victory(victory(scenario)),
        ActionKind::Flee => Command::Flee(flee(scenario)?),
        ActionKind::Script => Command::Script(script_line(scenario)?),
        ActionKind::Rage => Command::Rage(moves(scenario)?),
        ActionKind::Dance => Command::Dance(moves(scenario)?),
        ActionKind::Stumble => Command::Stumble { is_home: scenario.home.unwrap_or(false) },
        ActionKind::SlotEsper => {
            let named =
                |spell: u8| rom.map_or(Named::numbered(spell, None), |rom| rom.move_named(spell));
            Command::SlotEsper((0..SLOT_ESPERS).map(skills::slot_esper).map(named).collect())
        }
        ActionKind::Slots => {
            return Err(Error::new(
                "the Slots do not use the battle index, and are no matter of odds",
            )
            .with_help("ask what their reels allow")
            .with_cure(Cure::Ask("ff6.slots")));
        }
        kind => on_target(kind, scenario)?,
    })
}

fn fighter(keys: &Option<OrName<FighterKeys>>, is_monster: Option<bool>) -> Fighter {
    let mut fighter = keys.as_ref().map(|keys| keys.over(Fighter::default())).unwrap_or_default();
    fighter.monster = is_monster.unwrap_or(fighter.monster);
    if fighter.max_hp == 0 {
        fighter.max_hp = fighter.hp;
    }
    fighter
}

fn on_target(kind: ActionKind, scenario: &ActionScenario) -> Result<Command> {
    let attacker = fighter(&scenario.attacker, kind.is_by_monster());
    let target = fighter(&scenario.target, kind.is_by_monster().map(|by_monster| !by_monster));
    limits::check_pair(&attacker, &target)?;
    let kind = match kind {
        ActionKind::Steal => {
            limits::check_theft(&attacker, &target)?;
            return Ok(Command::Steal { thief: attacker, target });
        }
        ActionKind::Metamorph => {
            let items = target.morph_items.unwrap_or_else(|| Named::ordinals("item"));
            return Ok(Command::Metamorph { level: target.morph_level, items });
        }
        ActionKind::Sketch => {
            limits::check_levels(&attacker, &target)?;
            let moves = target.sketches.unwrap_or_else(|| Named::ordinals("move"));
            return Ok(Command::Sketch { artist: attacker, target, moves });
        }
        ActionKind::Control => {
            limits::check_levels(&attacker, &target)?;
            return Ok(Command::Control { attacker, target });
        }
        ActionKind::Fight => AttackKind::Fight { ticks: scenario.ticks.unwrap_or(0) },
        ActionKind::Capture => AttackKind::Capture,
        ActionKind::Spell => {
            let help = "give its power and hit rate or, with a ROM, its name";
            let missing =
                || Error::missing("spell").with_help(help).with_cure(Cure::SetKey("spell"));
            AttackKind::Spell(scenario.spell.ok_or_else(missing)?.0)
        }
        _ => AttackKind::Battle(scenario.special),
    };
    let attack = Attack { kind, attacker, target, from_behind: scenario.from_behind == Some(true) };
    limits::check_attack(&attack)?;
    let sequel = sequel(scenario, &attack)?;
    Ok(Command::Attack(attack, sequel))
}

fn sequel(scenario: &ActionScenario, attack: &Attack) -> Result<Option<Sequel>> {
    if !scenario.has_victory() {
        let given = [
            ("passes", scenario.passes.is_some()),
            ("gau", scenario.gau.is_some()),
            ("shadow", scenario.shadow.is_some()),
        ];
        return match given.into_iter().find(|&(_, is_given)| is_given) {
            None => Ok(None),
            Some((key, _)) => Err(Error::new(format!("`{key}` bears only on the drops"))
                .with_help("ask for them too")
                .with_cure(Cure::SetKey("drops"))
                .at(key)),
        };
    }
    if !attack.target.monster {
        let error = Error::new("drops follow only the death of a monster");
        return Err(error.with_help("leave them out, or set `monster` on the target").at("target"));
    }
    let passes = number::within(scenario.passes.unwrap_or(1), 1..=u8::MAX).at("passes")?;
    Ok(Some(Sequel { passes, victory: victory(scenario) }))
}

fn victory(scenario: &ActionScenario) -> Victory {
    Victory::new(&scenario.monsters, scenario.gau == Some(true), scenario.shadow)
}

fn flee(scenario: &ActionScenario) -> Result<Flee> {
    let help = "it is usually 38 and 4 for each monster; the 60 frames of a battle work it out";
    let flee = Flee {
        lead: scenario.lead.ok_or_else(|| Error::missing("lead").with_help(help))?,
        difficulty: scenario.difficulty,
        monster_tick: scenario.monster_tick,
        party: scenario.party.iter().map(|runner| runner.0).collect(),
    };
    flee.check().map(|()| flee)
}

fn moves<const N: usize>(scenario: &ActionScenario) -> Result<[Named; N]> {
    if scenario.moves.is_empty() {
        return Ok(Named::ordinals("move"));
    }
    scenario.moves.as_slice().try_into().map_err(|_| {
        Error::new(format!("it chooses from {N} moves, and {} are given", scenario.moves.len()))
            .with_help("list them as `moves` or, with a ROM, name it as `id`")
            .at("moves")
    })
}

fn script_line(scenario: &ActionScenario) -> Result<ScriptLine> {
    let choices: Vec<ScriptChoice> =
        scenario.choices.iter().map(|choice| choice.unwrap_or_default().0).collect();
    if ![1, 3].contains(&choices.len()) {
        let error = Error::new(format!("an attack line cannot have {} choices", choices.len()));
        return Err(error.with_help("give one or three").at("choices"));
    }
    let is_friendly =
        |choice: &ScriptChoice| choice.targeting.is_some_and(|byte| byte & AIMS_AT_ENEMIES == 0);
    if let Some(position) = choices.iter().position(is_friendly) {
        let error = left_out("a script's move that is aimed at the monster's own side");
        return Err(error.at(position).at("choices"));
    }
    let mut party: Vec<_> = scenario.party.iter().map(|member| member.0).collect();
    flee::check_slots(&party)?;
    party.sort_by_key(|member| member.slot);
    let party = party.iter().map(|member| member.slot).collect();
    Ok(ScriptLine { choices, party, side_attack: scenario.side_attack })
}
