//! Plays the made-up game frame by frame in front of a watcher. The game's side of each step and
//! battle comes from `ff6.walk` and `ff6.battle`, which recorded vectors hold to the original code.

use luckwright_core::Silent;
use luckwright_ff6::files::rom::Rom;
use luckwright_ff6::files::save::Save;
use luckwright_ff6::live::{View, Watcher};
use luckwright_ff6::rules::battle::{Fight, Frame, Scenario};
use luckwright_ff6::rules::field::{Counters, Encounter, Route};
use serde_json::{Value, json};

use crate::game::{self, BATTLE, FIELD, Memory};

pub(crate) struct Player {
    pub(crate) ram: Memory,
    pub(crate) watcher: Watcher,
    /// The frames from a step's roll until the game samples the counter. A step takes 4.
    pub(crate) delay: u32,
    /// The watcher looks at one frame in so many.
    pub(crate) stride: u32,
    frames: u32,
    rom: Rom,
}

impl Player {
    pub(crate) fn new(map: u16, seed: u8) -> Self {
        let (rom, mut ram) = (Rom::read(&game::rom().0).unwrap(), game::ram());
        ram.enter(map).load(seed, 0);
        let watcher = Watcher::new(Some(rom.clone()), Vec::new(), None).unwrap();
        Self { ram, watcher, delay: 33, stride: 1, frames: 0, rom }
    }

    pub(crate) fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            if self.frames.is_multiple_of(self.stride) {
                self.watcher.see(&self.ram.0).unwrap();
            }
            self.frames += 1;
            self.ram.0[0x021E] = self.ram.0[0x021E] % 60 + 1;
        }
    }

    /// The view, once its plan has been made.
    pub(crate) fn view(&mut self) -> View {
        self.watcher.see(&self.ram.0).unwrap();
        if let Some(replan) = self.watcher.replan() {
            self.watcher.accept(replan.run(&Silent));
        }
        self.watcher.see(&self.ram.0).unwrap()
    }

    fn save(&self) -> Save {
        Save::from_work_ram(&self.ram.0).unwrap()
    }

    /// Plays one leg's rolls on the counters.
    pub(crate) fn roll(&mut self, leg: Value) -> Option<Encounter> {
        let route = json!({ "state": Counters::of(&self.save()), "legs": [leg] });
        let route: Route = serde_json::from_value(route).unwrap();
        let course = route.course(Some(&self.rom), None).unwrap();
        let mut walk = course.walk(route.start(None).unwrap());
        let battle = walk.finish_leg().pop();
        let Counters { step_index, pack_index, pack_salt, step_salt, danger, .. } =
            walk.now().state;
        self.ram
            .set(0x1FA1, &[step_index, pack_index, pack_salt, step_salt])
            .words(0x1F6E, &[danger]);
        if let Some(battle) = battle {
            self.ram.words(0x11E0, &[battle.word()]);
        }
        battle
    }

    /// Takes a step, up to its roll.
    pub(crate) fn step(&mut self) -> Option<Encounter> {
        self.wait(1);
        let save = self.save();
        self.ram.words(0x1866, &[save.steps() as u16 + 1]);
        self.wait(4);
        self.roll(json!({ "kind": "field", "map": save.map(), "steps": 1 }))
    }

    pub(crate) fn walk_into_battle(&mut self) -> Encounter {
        std::iter::repeat_with(|| self.step()).flatten().next().unwrap()
    }

    fn staged(&self, formation: u16, random_variant: bool) -> Fight {
        let scenario = json!({ "formation": formation, "random_variant": random_variant });
        let scenario: Scenario = serde_json::from_value(scenario).unwrap();
        scenario.fight(Some(&self.rom), Some(&self.save())).unwrap()
    }

    /// Plays a battle, in which `tamper` may change what start-up left. Gives its frame.
    pub(crate) fn fight_with(&mut self, battle: Encounter, tamper: impl Fn(&mut Memory)) -> Frame {
        self.wait(self.delay);
        let fight = self.staged(battle.formation, battle.random_variant);
        let start = fight.start(Frame::new(self.ram.0[0x021E].into()).unwrap());
        // The last battle's values are still there as the scene changes.
        self.ram.set(0x1503, &[BATTLE]).words(0x82, &[0x1234]);
        self.wait(5);
        let formation = fight.lineup(&start).formation();
        self.ram.words(0x11E0, &[formation.id.unwrap()]).words(0x2001, &[0xFFFF; 6]);
        for monster in &formation.monsters {
            let slot = usize::from(monster.slot);
            self.ram.words(0x2001 + 2 * slot, &[monster.id.unwrap()]);
            self.ram.set(0x3B34 + 2 * slot, &[start.vigor[slot].unwrap()]);
        }
        self.ram
            .set(0x201F, &[start.battle_type as u8])
            .set(0xB0, &[u8::from(start.preemptive) << 6]);
        tamper(&mut self.ram);
        self.wait(30);
        let map = self.save().map();
        self.ram.set(0x1503, &[FIELD]).enter(map);
        self.wait(4);
        start.frame
    }

    pub(crate) fn fight(&mut self, battle: Encounter) -> Frame {
        self.fight_with(battle, |_| ())
    }
}
