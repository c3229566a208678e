//! What goes into a level once it is dug: items, monsters, stairs, a trap and the player.

use luckwright_core::Trace;

use super::builder::{Builder, Result, Stuck};
use super::map::Spot;
use super::{AMULET_DEPTH, Monster, Room, RoomType, TRAP_NAMES, Trap};
use crate::rules::{Class, Draw, Item, Species, item};

/// At this try to place the stairs, the game seeds its generator again from the clock.
const STAIRS_RESEED_TRY: usize = 100;

/// What a xeroc poses as. The amulet is among them only at its own depth.
const DISGUISES: [char; 9] = ['$', '?', '~', '=', '^', '*', 'o', '!', '&'];

impl<T: Trace<Draw>> Builder<'_, T> {
    pub(super) fn objects(&mut self) -> Result<()> {
        let setting = self.level.setting;
        self.level.hunger_count = self.level.hunger_count.wrapping_add(1);
        if setting.depth >= AMULET_DEPTH && setting.deepest_with_amulet.is_none() && self.has_slot()
        {
            self.dice.about("amulet", None);
            let spot = self.retry(&"a spot for the amulet", |this| {
                Ok(this.try_anywhere()?.filter(|&spot| !this.has_monster(spot)))
            })?;
            self.level.pool_used += 1;
            self.put(spot, Item::plain(Class::Amulet));
        }
        self.dice.about("treasure room", None);
        if !setting.is_way_back() && self.dice.rnd(20, "treasure room if 0") == 0 {
            self.treasure_room()?;
        }
        for number in 0..if setting.is_way_back() { 1 } else { 9 } {
            self.dice.about("item", number);
            if self.has_slot() && self.dice.rnd(100, "item if below 60") < 60 {
                let item = self.item();
                let spot = self.retry(&"a spot for an item", Self::try_anywhere)?;
                self.put(spot, item);
            }
        }
        Ok(())
    }

    fn treasure_room(&mut self) -> Result<()> {
        let number = self.pick_room()?;
        let room = self.level.rooms[number];
        let area = (room.w - 2) * (room.h - 2);
        let limit = (area - 2).min(8);
        let items = self.dice.rnd(limit, "items - 2") + 2;
        for _ in 0..items {
            if self.has_slot() {
                let spot = self.pick_open_spot(room)?;
                let item = self.item();
                self.put(spot, item);
            }
        }
        let guards = (self.dice.rnd(limit, "monsters - 2") + 2).max(items + 2).min(area);
        for _ in 0..guards {
            let spot = (0..10).find_map(|_| {
                Some(self.pick_spot(room))
                    .filter(|&at| self.is_open(room, at) && !self.has_monster(at))
            });
            if let Some(spot) = spot.filter(|_| self.has_slot()) {
                self.monster(spot, true)?;
            }
        }
        Ok(())
    }

    fn item(&mut self) -> Item {
        self.level.pool_used += 1;
        let overdue = self.level.hunger_count > 3;
        let class = if overdue { Class::Food } else { item::draw_class(&mut self.dice) };
        if class == Class::Food {
            self.level.hunger_count = 0;
        }
        Item::draw(&mut self.dice, class)
    }

    pub(super) fn put(&mut self, spot: Spot, item: Item) {
        self.taken.insert(spot);
        self.level.objects.push((spot, item));
    }

    /// Makes a monster. The `guard` of a treasure room is mean, and comes from one level deeper.
    pub(super) fn monster(&mut self, spot: Spot, guard: bool) -> Result<()> {
        self.level.pool_used += 1;
        let depth = u16::from(self.depth()) + u16::from(guard);
        let species = self.retry(&"a monster", |this| Ok(Species::draw(&mut this.dice, depth)))?;
        let hit_dice = u16::from(species.level) + depth.saturating_sub(AMULET_DEPTH.into());
        let hp = (0..hit_dice).map(|_| self.dice.rnd16(8, "hit die - 1") + 1).sum();
        let disguise = (species.letter == 'X').then(|| {
            let choices = if depth >= AMULET_DEPTH.into() { &DISGUISES } else { &DISGUISES[..8] };
            choices[usize::from(self.dice.pick(choices, "disguise"))]
        });
        let laden =
            self.has_slot() && self.dice.rnd(100, "monster carries an item") < species.carry;
        let carries = laden.then(|| self.item());
        let mean = species.mean || guard;
        self.level.monsters.push(Monster {
            spot,
            species,
            hp,
            awake: false,
            mean,
            disguise,
            carries,
        });
        Ok(())
    }

    pub(super) fn stairs(&mut self) -> Result<()> {
        self.dice.about("stairs", None);
        for _ in 1..STAIRS_RESEED_TRY {
            if let Some(spot) = self.try_anywhere()? {
                self.taken.insert(spot);
                self.level.stairs = spot;
                return Ok(());
            }
        }
        Err(Stuck::NoStairs)
    }

    pub(super) fn trap(&mut self) -> Result<()> {
        self.dice.about("trap", None);
        // This test and the stop at the first success leave deep levels with no traps at all.
        if self.dice.rnd(10, "trap unless below the depth") < self.depth() {
            return Ok(());
        }
        for _ in 0..=self.dice.rnd(self.depth() / 4, "tries - 1") {
            if let Some(spot) = self.try_anywhere()? {
                let kind = self.dice.pick(&TRAP_NAMES, "kind of trap");
                self.level.trap = Some(Trap { spot, kind, name: TRAP_NAMES[usize::from(kind)] });
                break;
            }
        }
        Ok(())
    }

    pub(super) fn player(&mut self) -> Result<()> {
        self.dice.about("player", None);
        let trap = self.level.trap.map(|trap| trap.spot);
        let spot = self.retry(&"a spot for the player", |this| {
            Ok(this.try_anywhere()?.filter(|&spot| Some(spot) != trap && !this.has_monster(spot)))
        })?;
        self.level.player = spot;
        let is_here = |room: &Room| room.r#type == RoomType::Normal && room.contains(spot);
        if let Some(room) = self.level.rooms.into_iter().find(is_here) {
            self.wake(room);
        }
        Ok(())
    }

    fn wake(&mut self, room: Room) {
        if !self.level.monsters.iter().any(|monster| room.contains(monster.spot)) {
            return;
        }
        let mut present: Vec<&mut Monster> = (self.level.monsters.iter_mut())
            .filter(|monster| room.contains(monster.spot) && monster.disguise.is_none())
            .collect();
        present.sort_by_key(|monster| (monster.spot.1, monster.spot.0));
        for monster in present {
            let stirs = self.dice.rnd(3, "a mean monster wakes unless 0") != 0;
            monster.awake = stirs && monster.mean || monster.species.letter == 'O';
        }
    }
}
