//! `rogue.fight`: the odds against one monster, or against all that can be met.

mod gear;
mod odds;
mod working;

use luckwright_core::{Error, Evidence, Locate, Progress, Result, number};
use luckwright_request::{Blob, Request};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::gear::{Gear, GearChoice};
use self::odds::Solved;
pub(super) use self::odds::TOO_LONG;
pub use self::odds::{Cost, FightOdds};
pub use self::working::{RoundOdds, WorkingLine};
use super::character::Character;
use super::save::{Loaded, SaveChoice};
use crate::files::save::SavedMonster;
use crate::odds::fight::{Fight, MAX_MONSTER_HP};
use crate::plan::gear::rank;
use crate::rules::combat::{Effect, Foe, Player, Ring, Weapon, least_experience};
use crate::rules::{Build, Species};

/// Works out a fight. The character is a new one or the saved game's, changed by any keys given.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FightRequest {
    /// The monster's name or letter; without one, all that can be met at this depth.
    pub monster: Option<String>,
    /// Its hit points, up to 2,000; by default those of the nearest such monster in the saved
    /// game, or else as its dice make them.
    pub monster_hp: Option<u32>,
    /// Whether a medusa's gaze is yet to come; by default only if the saved game has her asleep.
    pub before_gaze: Option<bool>,
    /// With no monster, whether to list all 26.
    pub all: bool,
    /// The level that the player is on; default 1.
    pub depth: Option<u8>,
    /// The deepest level reached; by default `depth`. Damage is halved while it is 1.
    pub deepest: Option<u8>,
    /// The release; by default the saved game's, or else `retail`.
    pub build: Option<Build>,
    /// The experience level, 1 to 21.
    pub rank: Option<u8>,
    /// Strength, 3 to 31.
    pub strength: Option<u8>,
    /// Hit points, up to 1,000.
    pub hp: Option<u32>,
    /// Their maximum.
    pub max_hp: Option<u32>,
    /// Experience points; by default the least for the rank. A wraith's drain kills at 0.
    pub experience: Option<u32>,
    /// The armor on screen; 1 with none worn.
    pub armor: Option<i8>,
    /// The weapon, such as `+1,+2 long sword` or `none`.
    pub weapon: Option<String>,
    /// The ring on the left hand, such as `+2 dexterity` or `none`.
    pub left_ring: Option<String>,
    /// The ring on the right hand.
    pub right_ring: Option<String>,
    /// A saved game, or an OS-9 disk image that holds one; it may be zipped.
    pub file_base64: Option<Blob>,
    /// Whether to show the working of the fight with `monster`.
    pub explain: bool,
    /// Which saved game.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub choice: SaveChoice,
}

/// The odds of one fight, or of several.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FightReply {
    /// The answer in words.
    pub verdict: String,
    /// The release.
    pub build: Build,
    /// The level.
    pub depth: u8,
    /// The deepest level reached.
    pub deepest: u8,
    /// Who fights.
    pub character: Character,
    /// The fight with the monster named.
    pub fight: Option<FightOdds>,
    /// With none named, a fight with each kind that can be met, the most dangerous first.
    pub table: Vec<FightOdds>,
    /// With none named, a fight with each monster of the saved game, the nearest first.
    pub on_level: Vec<FightOdds>,
    /// With a monster and a saved game, the pack ranked for that fight.
    pub gear: Option<Gear>,
    /// The working, if asked for.
    pub working: Vec<WorkingLine>,
    /// With the working, how the fight stands after each round.
    pub rounds: Vec<RoundOdds>,
    /// Set if the saved game is damaged, so that nothing is worked out.
    pub no_answer: Option<String>,
    /// What is in doubt.
    pub notes: Vec<String>,
    /// How this is known.
    pub evidence: Evidence,
}

/// All that the fights of one request share.
struct Scene<'a> {
    request: &'a FightRequest,
    saved: Option<&'a Loaded>,
    build: Build,
    player: Player,
    depth: u8,
    deepest: u8,
}

impl Request for FightRequest {
    const OP: &'static str = "rogue.fight";
    type Reply = FightReply;

    fn answer(self, progress: &dyn Progress) -> Result<FightReply> {
        let species = self.monster.as_deref().map(Species::named).transpose().at("monster")?;
        self.refuse_unused_keys(species)?;
        let saved = self.file_base64.as_ref().map(|file| self.choice.load(file)).transpose()?;
        let damage = saved.as_ref().and_then(Loaded::refusal);
        let scene = Scene::new(&self, saved.as_ref(), damage.is_some())?;
        let mut reply = FightReply {
            verdict: damage.clone().unwrap_or_default(),
            build: scene.build,
            depth: scene.depth,
            deepest: scene.deepest,
            character: Character::from(&scene.player),
            fight: None,
            table: Vec::new(),
            on_level: Vec::new(),
            gear: None,
            working: Vec::new(),
            rounds: Vec::new(),
            no_answer: damage,
            notes: saved.iter().flat_map(|saved| saved.build_notes(self.build)).collect(),
            evidence: scene.build.evidence(),
        };
        match species {
            _ if reply.no_answer.is_some() => return Ok(reply),
            Some(species) => scene.one_fight(species, &mut reply, progress)?,
            None => scene.all_fights(&mut reply, progress)?,
        }
        reply.notes.extend(scene.build.caveat().map(str::to_owned));
        Ok(reply)
    }
}

pub(super) fn checked_monster_hp(hp: u32) -> Result<u32> {
    if hp > MAX_MONSTER_HP {
        return Err(Error::limit(format!(
            "{hp} hit points are over the limit of {MAX_MONSTER_HP}"
        )));
    }
    number::within(hp, 1..=MAX_MONSTER_HP)
}

impl FightRequest {
    fn refuse_unused_keys(&self, species: Option<&Species>) -> Result<()> {
        let no_save = self.file_base64.is_none();
        let is_medusa = species.is_none_or(|species| species.letter == 'M');
        let unused = [
            ("monster_hp", species.is_none() && self.monster_hp.is_some(), "name the monster too"),
            ("explain", species.is_none() && self.explain, "name the monster too"),
            ("all", species.is_some() && self.all, "leave the monster out"),
            ("before_gaze", !is_medusa && self.before_gaze.is_some(), "only a medusa gazes"),
            ("path", no_save && self.choice.path.is_some(), "give the disk too"),
            ("member", no_save && self.choice.member.is_some(), "give the zip too"),
        ];
        match unused.into_iter().find(|&(_, is_unused, _)| is_unused) {
            Some((key, _, help)) => Err(Error::new("this has no use here").with_help(help).at(key)),
            None => Ok(()),
        }
    }

    /// `player` with the keys that were given.
    fn changed(&self, mut player: Player) -> Result<Player> {
        player.rank = self.rank.unwrap_or(player.rank);
        let for_rank = self.rank.map(least_experience);
        player.experience = self.experience.or(for_rank).unwrap_or(player.experience);
        player.strength = self.strength.unwrap_or(player.strength);
        (player.hp, player.max_hp) = match (self.hp, self.max_hp) {
            (Some(0), _) => return Err(Error::new("with 0 hit points you are dead").at("hp")),
            (Some(hp), max_hp) => (hp, max_hp.unwrap_or(player.max_hp.max(hp))),
            (None, Some(max_hp)) if self.file_base64.is_none() => (max_hp, max_hp),
            (None, max_hp) => (player.hp, max_hp.unwrap_or(player.max_hp)),
        };
        player.armor = self.armor.unwrap_or(player.armor);
        if let Some(weapon) = &self.weapon {
            player.weapon = Weapon::typed(weapon).at("weapon")?;
        }
        if let Some(ring) = &self.left_ring {
            player.left_ring = Ring::typed(ring).at("left_ring")?;
        }
        if let Some(ring) = &self.right_ring {
            player.right_ring = Ring::typed(ring).at("right_ring")?;
        }
        player.checked().map_err(|error| match self.hp {
            None if self.max_hp == Some(player.hp) && error.key().as_deref() == Some("hp") => {
                let message = error.message().to_owned();
                error.reworded(message).at("max_hp")
            }
            _ => error,
        })
    }
}

impl<'a> Scene<'a> {
    fn new(request: &'a FightRequest, saved: Option<&'a Loaded>, is_damaged: bool) -> Result<Self> {
        let save = saved.map(|saved| &saved.save);
        let own = save.map(|save| save.character()).unwrap_or_default();
        let depth = request.depth.or(save.map(|save| save.depth)).unwrap_or(1);
        let deepest = save.map_or(depth, |save| save.contents.deepest.max(depth));
        let deepest = request.deepest.unwrap_or(deepest);
        if !is_damaged {
            number::within(depth, 1..=u8::MAX).at("depth")?;
            number::within(deepest, depth..=u8::MAX).at("deepest")?;
        }
        Ok(Self {
            request,
            saved,
            build: request.build.or(saved.and_then(|saved| saved.build)).unwrap_or_default(),
            player: if is_damaged { own } else { request.changed(own)? },
            depth,
            deepest,
        })
    }

    /// The saved game's monsters, nearest first, unless the question is about another level.
    fn monsters(&self) -> Vec<&'a SavedMonster> {
        let save = self.saved.map(|saved| &saved.save).filter(|save| save.depth == self.depth);
        let Some(save) = save else { return Vec::new() };
        let is_sound = |one: &&SavedMonster| checked_monster_hp(one.hp.into()).is_ok();
        let mut monsters: Vec<_> = save.contents.monsters.iter().filter(is_sound).collect();
        monsters.sort_by_key(|monster| monster.spot.distance(save.player));
        monsters
    }

    fn solve(
        &self,
        species: &'static Species,
        hp: Option<u32>,
        one: Option<&SavedMonster>,
    ) -> Solved {
        let foe = Foe::new(species, self.depth, self.deepest);
        let contents = self.saved.map(|saved| &saved.save.contents);
        let grips = foe.effect() == Some(Effect::Grip);
        let fight = Fight {
            build: self.build,
            player: self.player,
            foe,
            monster_hp: hp.or(one.map(|one| one.hp.into())),
            grip: contents.filter(|_| grips).map_or(0, |contents| contents.grip.into()),
            leftover: contents.map_or(0, |contents| contents.leftover),
        };
        let before_gaze = self.request.before_gaze.unwrap_or(one.is_some_and(|one| !one.awake));
        Solved::new(fight, before_gaze, one.map(|one| one.spot))
    }

    fn one_fight(
        &self,
        species: &'static Species,
        reply: &mut FightReply,
        progress: &dyn Progress,
    ) -> Result<()> {
        let hp = self.request.monster_hp.map(checked_monster_hp).transpose().at("monster_hp")?;
        let monsters = self.monsters();
        let nearest = monsters.iter().copied().find(|one| hp.is_none() && one.species == species);
        let solved = self.solve(species, hp, nearest);
        if self.request.explain {
            reply.working = working::lines(&solved);
            reply.rounds = working::rounds(&solved);
        }
        if let Some(Loaded { save, .. }) = self.saved {
            let ranking = rank(&solved.fight, solved.outcome.is_ok(), &save.contents, progress)?;
            reply.gear = Some(Gear::new(&ranking, &solved, &save.contents));
            let is_near = |one: &&&SavedMonster| one.awake && one.spot.distance(save.player) <= 1;
            if monsters.iter().filter(is_near).any(|one| Some(one.spot) != solved.spot) {
                let note =
                    "Another awake monster stands next to you. These odds are for one alone.";
                reply.notes.push(note.to_owned());
            }
        }
        reply.notes.extend(working::ring_advice(&solved.fight));
        let odds = FightOdds::from(&solved);
        reply.verdict.clone_from(&odds.verdict);
        reply.fight = Some(odds);
        Ok(())
    }

    fn all_fights(&self, reply: &mut FightReply, progress: &dyn Progress) -> Result<()> {
        let shares = Species::shares(self.depth.into());
        let guards = Species::shares(u16::from(self.depth) + 1);
        let monsters = self.monsters();
        let total = (Species::ALL.len() + monsters.len()) as u64;
        for (at, species) in Species::ALL.iter().enumerate() {
            progress.report(at as u64, total)?;
            if shares[at] > 0.0 || guards[at] > 0.0 || self.request.all {
                let mut odds = FightOdds::from(&self.solve(species, None, None));
                odds.share = Some(shares[at]);
                odds.only_guards = shares[at] == 0.0 && guards[at] > 0.0;
                reply.table.push(odds);
            }
        }
        reply.table.sort_by(|a, b| a.win.unwrap_or(2.0).total_cmp(&b.win.unwrap_or(2.0)));
        for (done, one) in (Species::ALL.len() as u64..).zip(monsters) {
            progress.report(done, total)?;
            reply.on_level.push(FightOdds::from(&self.solve(one.species, None, Some(one))));
        }
        reply.verdict = match reply.table.first().map(|worst| (worst.name, &worst.win_text)) {
            Some((name, Some(win))) => format!(
                "Of these, you are least likely to beat the {name}: {win} of the time, if you \
                 strike first and stay to the end."
            ),
            _ => "No fight here could be worked out to its end.".to_owned(),
        };
        if !self.request.all {
            let note = "These are the monsters that a level is built with. Which ones wander in \
                        later is not known; any monster can be asked for by name.";
            reply.notes.push(note.to_owned());
        }
        Ok(())
    }
}
