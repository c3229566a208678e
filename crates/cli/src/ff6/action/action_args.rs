//! The flags that choose an action, for every command that takes one.

use std::path::{Path, PathBuf};

use luckwright_core::{Error, Locate, Result, number};
use luckwright_ff6::rules::Pick;
use luckwright_ff6::rules::action::{
    ActionKind, ActionScenario, BeatenMonster, Loot, OrName, Shadow,
};
use luckwright_ff6::rules::battle::MONSTER_SLOTS;

use super::fighter_args::{self, AttackerArgs, TargetArgs};
use crate::args;
use crate::ff6::battle::typed_lists::monster_names;
use crate::list::List;
use crate::ui::{FileOrExample, Ui};

/// All that can be said of an action besides its kind.
#[derive(clap::Args)]
pub(super) struct ActionFlags {
    #[command(flatten)]
    attacker: AttackerArgs,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    setting: SettingArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The battle")]
struct SettingArgs {
    /// The attacker is at the target's back, in a side attack or a pincer
    #[arg(long)]
    from_behind: bool,
    /// The battle's clock; from 768 someone near death may make a desperation attack
    #[arg(long, value_name = "N", value_parser = args::number::<u16>)]
    ticks: Option<u16>,
    /// A kill ends the battle: follow it with the drops
    #[arg(long)]
    drops: bool,
    /// For drops: all the battle's monsters in your ROM, such as "Lobo, Guard x2"
    #[arg(long, value_name = "LIST", value_parser = monster_names, group = "beaten")]
    monsters: Vec<List<Pick>>,
    /// For drops: a formation in your ROM, by number or by its monsters, such as "Lobo, Guard x2"
    #[arg(long, value_name = "WHICH", group = "beaten")]
    formation: Option<Pick>,
    /// For drops: the battle has this many monsters, all like the target
    #[arg(long, value_name = "N", value_parser = args::number::<usize>, group = "beaten")]
    count: Option<usize>,
    /// The passes from a kill to the drops: 1, or 3 and more after a counter script
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    passes: Option<u8>,
    /// For drops: Shadow is in the party, and `stays` or `may-leave`
    #[arg(long, value_name = "WHICH", value_parser = args::value::<Shadow>)]
    shadow: Option<Shadow>,
    /// For drops: Gau is waiting on the Veldt
    #[arg(long)]
    gau: bool,
    /// For `rage`, the monster; for `dance` and `stumble`, the dance
    #[arg(long, visible_aliases = ["rage", "dance"], value_name = "NAME")]
    id: Option<Pick>,
}

/// The scenario of a kind's name, a file or an example; `None` if there is none of them.
pub(super) fn scenario(
    kind_or_file: Option<&Path>,
    example: Option<&String>,
    ui: &mut Ui,
) -> Result<Option<ActionScenario>> {
    match kind_or_file.and_then(kind) {
        Some(kind) => Ok(Some(ActionScenario { action: Some(kind?), ..ActionScenario::default() })),
        None => {
            let file = kind_or_file.map(Path::to_owned);
            ui.document(&FileOrExample { file, example: example.cloned() })
        }
    }
}

/// The kind that a word names. `None` if it is rather a file's name.
pub(super) fn kind(typed: &Path) -> Option<Result<ActionKind>> {
    let word = typed.to_str().filter(|word| *word != "-" && !word.contains(['.', '/', '\\']))?;
    Some(ActionKind::parse(word)).filter(|kind| kind.is_ok() || !typed.exists())
}

impl ActionFlags {
    pub(super) fn apply(&self, scenario: &mut ActionScenario) -> Result<()> {
        let before = (scenario.attacker.clone(), scenario.target.clone());
        self.attacker.apply(scenario)?;
        self.target.apply(scenario)?;
        if before != (scenario.attacker.clone(), scenario.target.clone()) {
            // The file's title was that of other fighters.
            scenario.title = None;
        }
        let setting = &self.setting;
        scenario.from_behind = setting.from_behind.then_some(true).or(scenario.from_behind);
        scenario.ticks = setting.ticks.or(scenario.ticks);
        scenario.drops |= setting.drops;
        scenario.passes = setting.passes.or(scenario.passes);
        scenario.shadow = setting.shadow.or(scenario.shadow);
        scenario.gau = setting.gau.then_some(true).or(scenario.gau);
        if setting.id.is_some() {
            scenario.id = setting.id.clone();
            scenario.moves.clear();
        }
        let monsters = self.beaten(scenario)?;
        if !monsters.is_empty() || setting.formation.is_some() {
            scenario.monsters = monsters.into_iter().map(OrName).collect();
            scenario.formation = setting.formation.clone();
        }
        Ok(())
    }

    /// The monsters that `--monsters` or `--count` gives.
    fn beaten(&self, scenario: &ActionScenario) -> Result<Vec<BeatenMonster>> {
        let named =
            |who: &Pick| BeatenMonster { who: Some(who.clone()), ..BeatenMonster::default() };
        let is_victory = scenario.action == Some(ActionKind::Victory);
        let has_list = !self.setting.monsters.is_empty() || self.setting.formation.is_some();
        if is_victory && has_list && self.target.target.is_some() {
            let error = Error::new("a victory has no target besides its monsters");
            return Err(error.with_help("leave it out").at("target"));
        }
        let lone = (is_victory && self.target.target.is_some()).then_some(1);
        let Some(count) = self.setting.count.or(lone) else {
            return Ok(List::join(self.setting.monsters.clone()).iter().map(named).collect());
        };
        let in_file = scenario.target.as_ref().and_then(|target| target.who.as_ref());
        let monster = self.target.target.as_ref().or(in_file).map(named).unwrap_or_else(|| {
            let Loot { rare, common } = if is_victory { self.target.loot() } else { Loot::any() };
            BeatenMonster { rare, common, ..BeatenMonster::default() }
        });
        Ok(vec![monster; number::within(count, 1..=MONSTER_SLOTS).at("count")?])
    }

    pub(super) fn at_flag(&self, error: Error, has_file: bool) -> Error {
        fighter_args::at_flag(error, &self.attacker, &self.target, has_file)
    }
}

/// An action and a want, for a command whose own subject is something else.
#[derive(clap::Args)]
#[command(next_help_heading = "An action in battle")]
pub(crate) struct ChosenAction {
    /// What is done, such as steal or fight; or a file as for `ff6 action`
    #[arg(long, value_name = "KIND|FILE")]
    action: Option<PathBuf>,
    /// An embedded example in place of --action
    #[arg(long, value_name = "NAME", conflicts_with = "action")]
    action_example: Option<String>,
    /// What is wanted of it, such as rare or kill; it replaces the file's `want`
    #[arg(long, value_name = "RESULT")]
    action_want: Vec<String>,
    #[command(flatten)]
    flags: ActionFlags,
}

impl ChosenAction {
    /// `None` if no action is chosen.
    pub(crate) fn read(&self, ui: &mut Ui) -> Result<Option<ActionScenario>> {
        let chosen = scenario(self.action.as_deref(), self.action_example.as_ref(), ui)?;
        let is_chosen = chosen.is_some();
        let mut scenario = chosen.unwrap_or_default();
        self.flags.apply(&mut scenario)?;
        if !self.action_want.is_empty() {
            scenario.want = self.action_want.clone();
        }
        if !is_chosen && scenario != ActionScenario::default() {
            let error = Error::new("an action is described, but none is chosen");
            return Err(error.with_help("say which, such as --action steal").at("action"));
        }
        Ok(is_chosen.then_some(scenario))
    }
}
