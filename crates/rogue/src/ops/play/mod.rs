//! `rogue.play`: single rules of play, from a known state of the generator.

mod reply;

use luckwright_core::{Error, Evidence, Locate, Progress, Result, number};
use luckwright_request::{Blob, Request};
use schemars::JsonSchema;
use serde::Deserialize;

pub use self::reply::{PlayReply, Played};
use super::fight::{TOO_LONG, checked_monster_hp};
use super::keys::required;
use super::save::warnings;
use crate::files::save::Save;
use crate::generator::Rng;
use crate::odds::fight::Fight;
use crate::rules::combat::{self, Effect, Foe, Player, Swing, Weapon, hit_odds};
use crate::rules::dice::Dice;
use crate::rules::hidden::{self, Hidden};
use crate::rules::level::{Level, Setting};
use crate::rules::restore::Restore;
use crate::rules::{Build, Draw, Species};

/// The position of the player among the nine cells of a search.
const CENTRE: usize = 4;

/// Which rule to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "RoguePlayOp")]
#[non_exhaustive]
pub enum PlayOp {
    /// Of 256 bytes, how many hit: the player's blow, the monster's attack, and the traps.
    Hits,
    /// One blow or missile of the player's.
    Blow,
    /// One round of the monster's attacks.
    Attack,
    /// The medusa's gaze.
    Gaze,
    /// The experience and hit points of a kill.
    Kill,
    /// One search of the neighbouring cells.
    Search,
    /// The chance to win a whole fight.
    Fight,
    /// Restore a game that was saved on the stairs, and go down.
    Restore,
    /// Read the character, pack and level of a saved game.
    ReadSave,
}

/// The monster in a fight.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "RogueOpponent")]
pub struct Opponent {
    /// Its letter.
    pub letter: char,
    /// Its hit points, up to 2,000; by default as its dice make them.
    pub hp: Option<u32>,
    /// A flytrap's grip.
    #[serde(default)]
    pub grip: u8,
}

/// Runs one rule of play. Each `op` takes only the keys that it uses.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayRequest {
    /// Which rule.
    pub op: PlayOp,
    /// The release; default `retail`.
    pub build: Option<Build>,
    /// The generator: 26 hex digits, `s0` first.
    pub state: Option<String>,
    /// The player; by default a new character.
    pub player: Option<Player>,
    /// The monster.
    pub monster: Option<Opponent>,
    /// The level that the player is on; default 1.
    pub depth: Option<u8>,
    /// The deepest level reached; by default `depth`.
    pub deepest: Option<u8>,
    /// The damage bonus that the last attack left at `$220F`; default 0.
    pub leftover: Option<i8>,
    /// What is thrown, if the blow is a missile.
    pub missile: Option<Weapon>,
    /// The 3 by 3 cells around the player, by rows: `D` is a secret door and `T` a hidden trap.
    pub cells: Option<String>,
    /// Whether the player who searches is blind.
    pub blind: Option<bool>,
    /// A saved game.
    pub file_base64: Option<Blob>,
    /// Whether to list the draws.
    #[serde(default)]
    pub trace: bool,
    /// The keys of `restore`.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub restore: RestoreFields,
}

/// What a restore reads, besides the state and the depth.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RestoreFields {
    /// Where the seeding routine returns to; by default the build's own.
    pub return_address: Option<u16>,
    /// The saved game's count of keyboard polls, 0 to 127. Required.
    pub poll_count: Option<u8>,
    /// The lines in the pack; default 5.
    pub pool_used: Option<u8>,
    /// The levels built since food was last made.
    pub hunger_count: u8,
    /// The file's name as typed. Required.
    pub file_name: Option<String>,
    /// The OS-9 process number. Required.
    pub process_id: Option<u8>,
    /// The OS-9 user.
    pub user_id: u16,
    /// The clock's seconds, 0 to 59. Required.
    pub second: Option<u8>,
    /// The clock readings before the second changed, 1 to 11; default 0, no change.
    pub tick_after: u8,
    /// The polls that pass before `>` is typed; `null` if it is typed ahead.
    pub waits: Option<u32>,
}

impl Request for PlayRequest {
    const OP: &'static str = "rogue.play";
    type Reply = PlayReply;

    fn answer(self, _: &dyn Progress) -> Result<PlayReply> {
        self.refuse_unused_keys()?;
        let build = self.build.unwrap_or_default();
        let mut reply = PlayReply {
            played: Played::Damaged { damaged: true },
            trace: self.trace.then(Vec::new),
            notes: Vec::new(),
            evidence: Evidence::OriginalCode,
        };
        if matches!(self.op, PlayOp::Blow | PlayOp::Fight | PlayOp::Restore) {
            reply.evidence = build.evidence();
            reply.notes.extend(build.caveat().map(str::to_owned));
        }
        reply.played = match self.op {
            PlayOp::Hits => self.hits()?,
            PlayOp::Fight => self.fight(build)?,
            PlayOp::Restore => self.restore(build, &mut reply)?,
            PlayOp::ReadSave => {
                let file = required(self.file_base64, "file_base64")?;
                let save = Save::read(&file).at("file_base64")?;
                reply.notes = warnings(&save, save.build(save.seed()));
                Played::of_save(&save)
            }
            _ => self.draw(build, &mut Dice::new(self.state()?, &mut reply.trace))?,
        };
        Ok(reply)
    }
}

impl PlayRequest {
    fn state(&self) -> Result<Rng> {
        required(self.state.as_ref(), "state")?.parse().at("state")
    }

    fn player(&self) -> Result<Player> {
        self.player.unwrap_or_default().checked().at("player")
    }

    fn depth(&self) -> Result<u8> {
        number::within(self.depth.unwrap_or(1), 1..=u8::MAX).at("depth")
    }

    fn foe(&self) -> Result<Foe> {
        let letter = required(self.monster, "monster")?.letter;
        let species = Species::of_letter(letter).at("letter").at("monster")?;
        let depth = self.depth()?;
        Ok(Foe::new(species, depth, self.deepest.unwrap_or(depth)))
    }

    fn grip(&self) -> u16 {
        self.monster.map_or(0, |monster| monster.grip.into())
    }

    fn hits(&self) -> Result<Played> {
        let (player, foe) = (self.player()?, self.foe()?);
        let count = |need| hit_odds(need).hits();
        Ok(Played::Hits {
            player: count(Swing::new(Build::default(), &player, &foe, None, 0).need),
            monster: count(player.need_of(&foe)),
            arrow_trap: count(hidden::arrow_trap_need(player.rank)),
            dart_trap: count(hidden::dart_trap_need(player.rank)),
            experience: foe.experience(),
        })
    }

    /// The rules that draw from `state`.
    fn draw(&self, build: Build, dice: &mut Dice<'_, Option<Vec<Draw>>>) -> Result<Played> {
        let mut player = self.player()?;
        Ok(match self.op {
            PlayOp::Blow => {
                let foe = self.foe()?;
                let missile = self.missile.map(Weapon::checked).transpose().at("missile")?;
                let swing = Swing::new(build, &player, &foe, missile, self.leftover.unwrap_or(0));
                let blow = swing.strike(dice, &foe);
                Played::Blow {
                    hit: blow.hit,
                    damage: blow.damage,
                    divides: blow.divides,
                    leftover: (build != Build::Retail).then_some(swing.bonus as i8),
                    state: (!blow.divides).then_some(dice.rng),
                }
            }
            PlayOp::Attack => {
                let mut grip = self.grip();
                let attack = self.foe()?.attack(dice, &mut player, &mut grip);
                let survivor = reply::Survivor::new(&player, grip, attack.gone);
                let survivor = (!attack.dead).then_some(survivor);
                Played::Attack { hit: attack.hit, dead: attack.dead, survivor, state: dice.rng }
            }
            PlayOp::Gaze => {
                Played::Gaze { confused_turns: combat::gaze(dice, &player), state: dice.rng }
            }
            PlayOp::Kill => {
                player.gain(dice, self.foe()?.experience());
                let Player { experience, rank, hp, max_hp, .. } = player;
                Played::Kill { experience, rank, hp, max_hp, state: dice.rng }
            }
            _ => Played::Search { found: self.search(dice)?, state: dice.rng },
        })
    }

    fn search(&self, dice: &mut Dice<'_, Option<Vec<Draw>>>) -> Result<Vec<usize>> {
        let cells: Vec<char> = required(self.cells.as_ref(), "cells")?.chars().collect();
        if cells.len() != 9 {
            let error = Error::new(format!("there are {} cells, not 9", cells.len()));
            return Err(error
                .with_help("give three rows of three, such as `-D-:8::T:`")
                .at("cells"));
        }
        let mut found = Vec::new();
        for at in (0..cells.len()).filter(|&at| at != CENTRE && self.blind != Some(true)) {
            let hidden = match cells[at] {
                'D' => Hidden::Door,
                'T' => Hidden::Trap,
                _ => continue,
            };
            dice.about("cell", at);
            found.extend(hidden.is_found(dice).then_some(at));
        }
        Ok(found)
    }

    fn fight(&self, build: Build) -> Result<Played> {
        let foe = self.foe()?;
        let monster_hp = self.monster.and_then(|monster| monster.hp);
        let fight = Fight {
            build,
            player: self.player()?,
            foe,
            monster_hp: monster_hp.map(checked_monster_hp).transpose().at("hp").at("monster")?,
            grip: if foe.effect() == Some(Effect::Grip) { self.grip() } else { 0 },
            leftover: self.leftover.unwrap_or(0),
        };
        let outcome = fight.not_covered().map_or_else(|| fight.solve().ok_or(TOO_LONG), Err);
        Ok(Played::Fight {
            win: outcome.as_ref().ok().map(|outcome| outcome.win),
            not_covered: outcome.err(),
        })
    }

    fn restore(&self, build: Build, reply: &mut PlayReply) -> Result<Played> {
        let fields = &self.restore;
        let file_name = required(fields.file_name.as_ref(), "file_name")?;
        let restore = Restore {
            state: self.state()?,
            poll_count: required(fields.poll_count, "poll_count")?,
            initial: Restore::initial_of(file_name).at("file_name")?,
            return_address: fields.return_address.unwrap_or(build.restore_address()),
            process_id: required(fields.process_id, "process_id")?,
            user_id: fields.user_id,
            second: required(fields.second, "second")?,
            tick_after: fields.tick_after,
            waits: fields.waits.map(|waits| waits as u8),
        };
        let depth = number::within(required(self.depth, "depth")?, 1..=u8::MAX - 1).at("depth")?;
        let mut setting = Setting::new(build, depth + 1);
        setting.pool_used = fields.pool_used.unwrap_or(setting.pool_used);
        setting.hunger_count = fields.hunger_count;
        let (state, setting) = restore.checked()?.descend(setting);
        let level = Level::explain(state, setting, &mut reply.trace)?;
        reply.notes.extend(level.notes().into_iter().chain(build.restore_warning()));
        reply.evidence = setting.evidence();
        let Level { player, stairs, state: state_after, .. } = level;
        Ok(Played::Restore { state, player, stairs, state_after })
    }

    fn refuse_unused_keys(&self) -> Result<()> {
        use PlayOp::*;
        let keys: [(&str, bool, &[PlayOp]); 9] = [
            ("state", self.state.is_some(), &[Blow, Attack, Gaze, Kill, Search, Restore]),
            ("player", self.player.is_some(), &[Hits, Blow, Attack, Gaze, Kill, Fight]),
            ("monster", self.monster.is_some(), &[Hits, Blow, Attack, Gaze, Kill, Fight]),
            ("leftover", self.leftover.is_some(), &[Blow, Fight]),
            ("missile", self.missile.is_some(), &[Blow]),
            ("cells", self.cells.is_some(), &[Search]),
            ("blind", self.blind.is_some(), &[Search]),
            ("file_base64", self.file_base64.is_some(), &[ReadSave]),
            ("op", self.restore != RestoreFields::default(), &[Restore]),
        ];
        match keys.into_iter().find(|(_, given, ops)| *given && !ops.contains(&self.op)) {
            Some(("op", ..)) => {
                Err(Error::new("a key was given that only `restore` uses").at("op"))
            }
            Some((key, ..)) => {
                Err(Error::new("this op does not use it").with_help("leave it out").at(key))
            }
            None => Ok(()),
        }
    }
}
