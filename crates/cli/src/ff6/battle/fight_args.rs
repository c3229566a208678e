//! The flags that describe a fight, on their own or over a scenario file.

use luckwright_core::{Error, Result, number};
use luckwright_ff6::ops::WithFiles;
use luckwright_ff6::rules::Pick;
use luckwright_ff6::rules::battle::{
    BattleType, Formation, FormationChoice, Guest, Member, Monster, Scenario,
};

use crate::args;
use crate::ff6::files::GameFiles;
use crate::ui::{FileOrExample, Ui};

/// `[NAME:]SPEED[@SLOT]`.
#[derive(Clone)]
struct Seat {
    name: Option<String>,
    speed: u8,
    slot: Option<u8>,
}

fn seat(typed: &str) -> Result<Seat> {
    let (rest, slot) =
        typed.split_once('@').map_or((typed, None), |(rest, slot)| (rest, Some(slot)));
    let (name, speed) =
        rest.rsplit_once([':', '=']).map_or((None, rest), |(name, n)| (Some(name), n));
    let form =
        |error: Error| error.with_help("write a speed from 0 to 255 as 33, Terra:33 or Terra:33@0");
    Ok(Seat {
        name: name.map(|name| name.trim().to_owned()),
        speed: number::parse(speed).map_err(form)?,
        slot: slot.map(number::parse).transpose()?,
    })
}

/// Each seat with its slot, which by default follows the one before.
fn seated(seats: &[Seat]) -> impl Iterator<Item = (u8, &Seat)> {
    seats.iter().scan(0, |next: &mut u8, seat| {
        let slot = seat.slot.unwrap_or(*next);
        *next = slot.saturating_add(1);
        Some((slot, seat))
    })
}

fn guest(typed: &str) -> Result<Guest> {
    let Seat { name: Some(actor), speed, .. } = seat(typed)? else {
        return Err(Error::new("the guest has no name").with_help("write it as Gau:38 or 41:30"));
    };
    Ok(Guest::new(actor.as_str().into(), speed))
}

#[derive(clap::Args)]
pub(super) struct PartyArgs {
    #[command(flatten)]
    scenario: FileOrExample,
    /// The party from the top, each as [NAME:]SPEED[@SLOT], such as Terra:33,Locke:40
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = seat)]
    #[arg(help_heading = "The party")]
    party: Vec<Seat>,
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
    #[arg(long = "guest", value_name = "GUEST", value_parser = guest, help_heading = "The party")]
    guests: Vec<Guest>,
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
        let mut scenario: Scenario = ui.document(&self.scenario)?.unwrap_or_default();
        if self.files.has_save() {
            (scenario.party, scenario.battle_speed) = (Vec::new(), None);
        }
        if !self.party.is_empty() {
            let member = |(slot, seat): (u8, &Seat)| {
                let mut member = Member::new(slot, seat.speed);
                member.name = seat.name.clone();
                member
            };
            scenario.party = seated(&self.party).map(member).collect();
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
        scenario.guests.splice(..0, self.guests);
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
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = seat)]
    monsters: Vec<Seat>,
    /// The types that those monsters allow [default: front,back,pincer,side]
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "monsters")]
    #[arg(value_parser = args::value::<BattleType>)]
    types: Vec<BattleType>,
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
            let monster = |(slot, seat): (u8, &Seat)| {
                let mut monster = Monster::new(slot, seat.speed);
                monster.name = seat.name.clone();
                monster
            };
            let mut formation = Formation::new(seated(&self.monsters).map(monster).collect());
            if !self.types.is_empty() {
                formation.types = self.types;
            }
            FormationChoice::Listed(formation)
        });
        if let Some(choice) = self.formation.map(FormationChoice::InRom).or(listed) {
            // The file's title was that of another fight.
            (scenario.formation, scenario.variants, scenario.title) =
                (Some(choice), Vec::new(), None);
        }
        scenario.random_variant |= self.random_variant;
        scenario.opponent = self.opponent.or(scenario.opponent.take());
    }
}
