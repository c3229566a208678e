//! The flags that describe a fight, on their own or over a scenario file.

use luckwright_core::{Error, Result, text};
use luckwright_ff6::ops::WithFiles;
use luckwright_ff6::rules::Pick;
use luckwright_ff6::rules::battle::{
    BattleType, Formation, FormationChoice, Guest, Member, Monster, Scenario,
};

use super::typed_lists::{self, Fighter, in_slots};
use crate::args;
use crate::ff6::files::GameFiles;
use crate::list::List;
use crate::ui::{FileOrExample, Ui};

fn member((slot, fighter): (u8, Fighter)) -> Member {
    let mut member = Member::new(slot, fighter.speed);
    member.name = fighter.name;
    member
}

fn monster((slot, fighter): (u8, Fighter)) -> Monster {
    let mut monster = Monster::new(slot, fighter.speed);
    monster.name = fighter.name;
    monster
}

fn guest(fighter: Fighter) -> Result<Guest> {
    let Fighter { name: Some(actor), speed, slot: None } = fighter else {
        let error = Error::new("a guest has a name and a speed, and the game picks the slot");
        return Err(error.with_help("write it as Gau:38 or 41:30").at("guests"));
    };
    Ok(Guest::new(actor.as_str().into(), speed))
}

/// The shell ends an unquoted list at its first space, and the rest is then taken for the file.
fn refuse_split_list(scenario: &FileOrExample) -> Result<()> {
    let missing = scenario.file.as_ref().filter(|file| !file.exists());
    let name = missing.and_then(|file| file.to_str()).unwrap_or_default();
    if name.contains(['/', '\\']) || typed_lists::fighters(name).is_err() {
        return Ok(());
    }
    Err(Error::new(format!("{} is no file, and looks like part of a list", text::quote(name)))
        .with_help("put the whole list in quotes, or leave out its spaces"))
}

#[derive(clap::Args)]
pub(super) struct PartyArgs {
    #[command(flatten)]
    scenario: FileOrExample,
    /// The party from the top, each as [NAME:]SPEED[@SLOT], such as Terra:33,Locke:40
    #[arg(long, value_name = "LIST", value_parser = typed_lists::fighters)]
    #[arg(help_heading = "The party")]
    party: Vec<List<Fighter>>,
    /// Someone wears a Gale Hairpin
    #[arg(long, help_heading = "The party", conflicts_with_all = ["save", "state"])]
    gale_hairpin: bool,
    /// Someone wears a Back Guard
    #[arg(long, help_heading = "The party", conflicts_with_all = ["save", "state"])]
    back_guard: bool,
    /// The Config menu's battle speed, 1 to 6 [default: 3]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, help_heading = "The party")]
    battle_speed: Option<u8>,
    /// A character whom a formation brings in, as NAME:SPEED or ACTOR:SPEED
    #[arg(long = "guest", value_name = "GUEST", value_parser = typed_lists::fighters)]
    #[arg(help_heading = "The party")]
    guests: Vec<List<Fighter>>,
    /// The battle is a random one on the Veldt, where Gau may be waiting unseen
    #[arg(long, help_heading = "The party")]
    veldt: bool,
    /// In the Colosseum, the character who fights
    #[arg(long, value_name = "NAME", help_heading = "The party")]
    fighter: Option<String>,
    #[command(flatten)]
    files: GameFiles,
}

impl PartyArgs {
    /// The scenario file, if any, with the save and then the flags laid over it.
    pub(super) fn read(self, ui: &mut Ui) -> Result<WithFiles<Scenario>> {
        refuse_split_list(&self.scenario)?;
        let mut scenario: Scenario = ui.document(&self.scenario)?.unwrap_or_default();
        if self.files.has_save() {
            scenario.party.clear();
            scenario.battle_speed = None;
            scenario.message_speed = None;
        }
        if !self.party.is_empty() {
            scenario.party = in_slots(List::join(self.party)).map(member).collect();
        }
        if let Some(first) = scenario.party.first_mut() {
            first.gale_hairpin |= self.gale_hairpin;
            first.back_guard |= self.back_guard;
        } else if !self.files.has_save() {
            return Err(Error::new("there is no party").with_help(
                "give a scenario file, --party Terra:33,Locke:40 or --save FILE; or try \
                 --example ff6-first-fight",
            ));
        }
        scenario.battle_speed = self.battle_speed.or(scenario.battle_speed);
        scenario.fighter = self.fighter.or(scenario.fighter);
        scenario.veldt |= self.veldt;
        let guests: Result<Vec<Guest>> = List::join(self.guests).into_iter().map(guest).collect();
        scenario.guests.splice(..0, guests?);
        self.files.around(scenario, ui)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "The monsters")]
pub(super) struct FormationArgs {
    /// A formation in the ROM, by number or by its monsters, such as "Lobo, Guard x2"
    #[arg(long, value_name = "WHICH", conflicts_with_all = ["monsters", "types"])]
    formation: Option<Pick>,
    /// Without a ROM: the monsters, each as [NAME:]SPEED[@SLOT], such as Guard:30@2,Guard:30
    #[arg(long, value_name = "LIST", value_parser = typed_lists::fighters)]
    monsters: Vec<List<Fighter>>,
    /// The types that those monsters allow [default: front,back,pincer,side]
    #[arg(long, value_name = "LIST", value_parser = typed_lists::battle_types, requires = "monsters")]
    types: Vec<List<BattleType>>,
    /// The first draw picks the formation or one of the next three, as on the Floating Continent
    #[arg(long)]
    random_variant: bool,
    /// In the Colosseum (formation 575), the monster fought
    #[arg(long, value_name = "MONSTER")]
    opponent: Option<Pick>,
}

impl FormationArgs {
    pub(super) fn apply(self, scenario: &mut Scenario) {
        let listed = (!self.monsters.is_empty()).then(|| {
            let monsters = in_slots(List::join(self.monsters)).map(monster);
            let mut formation = Formation::new(monsters.collect());
            if !self.types.is_empty() {
                formation.types = List::join(self.types);
            }
            FormationChoice::Listed(formation)
        });
        if let Some(choice) = self.formation.map(FormationChoice::InRom).or(listed) {
            // The file's title was that of another fight.
            scenario.title = None;
            scenario.formation = Some(choice);
            scenario.variants.clear();
        }
        scenario.random_variant |= self.random_variant;
        scenario.opponent = self.opponent.or(scenario.opponent.take());
    }
}
