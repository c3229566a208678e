//! Where a route is valid, but probably not what its author meant.

use super::course::Course;
use super::ground::{Action, Pack, Stretch};
use super::leg::LegKind;
use super::route::Route;
use crate::files::rom::{Rom, zone_at};
use crate::files::save::Save;

impl Route {
    pub(super) fn warnings(
        &self,
        course: &Course,
        rom: Option<&Rom>,
        save: Option<&Save>,
    ) -> Vec<String> {
        let border = rom.and_then(|rom| self.unlatched_border(course, rom));
        let latch = save.and_then(|save| self.other_zone_latched(course, save));
        [
            fixed_veldt(course),
            border,
            latch,
            self.leg_without_zone(course),
            ride_without_load(course),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// A world leg that breaks the chain of zones which a ROM fills in.
    fn leg_without_zone(&self, course: &Course) -> Option<String> {
        let lacks_zone = |leg: &usize| {
            let is_outside = matches!(self.legs[*leg].kind, LegKind::World | LegKind::Veldt);
            is_outside && course.legs[*leg].ground().is_some_and(|ground| ground.zone.is_none())
        };
        let leg = (0..self.legs.len()).find(lacks_zone).filter(|_| self.latches_zones())?;
        Some(format!(
            "{} has no position, so no zone is held over into it or past it; give it `x`, `y` and `terrain`",
            course.leg_label(leg)
        ))
    }

    /// The game is on the world map with one zone latched, and the route begins in another.
    fn other_zone_latched(&self, course: &Course, save: &Save) -> Option<String> {
        let own = self.legs.first()?.zone_of_position().ok()??;
        // Maps 0 and 1 are the two worlds.
        let world = u8::try_from(save.map()).ok().filter(|&map| map < 2)?;
        let latched = zone_at(world, save.byte(0x1F60), save.byte(0x1F61));
        let is_ignored =
            course.latched_zone.is_none() && course.legs[0].ground()?.zone == Some(own);
        (is_ignored && latched != own).then(|| {
            format!(
                "the game has zone {latched} latched, and the route begins in zone {own}; set \
                 `latched_zone` to {latched} if the party walks on from there"
            )
        })
    }

    /// A leg that would give other battles while the zone of the leg before it is still latched.
    fn unlatched_border(&self, course: &Course, rom: &Rom) -> Option<String> {
        let differs = |leg: &usize| {
            let (before, here) = (&self.legs[leg - 1], &self.legs[*leg]);
            let terrain = here.terrain_code().ok();
            let spot = |zone: Option<u16>| rom.zone_spot(zone?, terrain?).ok();
            let [old, new] = [before, here].map(|leg| spot(leg.zone_of_position().ok().flatten()));
            let differs = old.zip(new).is_some_and(|(old, new)| old != new);
            differs
                && here.pack.is_empty()
                && course.legs[*leg].ground().is_some_and(|own| own.zone.is_none())
        };
        let leg = (1..self.legs.len()).find(differs)?;
        Some(format!(
            "{} crosses into another zone, and is taken to have that zone's battles at once; set \
             `zones_latch` to keep the old zone until a battle or the menu, as the game does",
            course.leg_label(leg)
        ))
    }
}

fn fixed_veldt(course: &Course) -> Option<String> {
    if course.veldt_grows() {
        return None;
    }
    let has_own_battles = |leg: &Stretch| leg.packs().iter().any(|pack| *pack != Pack::Veldt);
    let first = course.legs.iter().position(has_own_battles)?;
    let is_veldt = |leg: &usize| course.legs[*leg].packs().contains(&Pack::Veldt);
    let leg = (first..course.legs.len()).find(is_veldt)?;
    Some(format!(
        "{} is on the Veldt after other battles, but the Veldt list is fixed; set `veldt_grows` to \
         add each formation as it is fought, as the game does",
        course.leg_label(leg)
    ))
}

fn ride_without_load(course: &Course) -> Option<String> {
    let lacks_load = |leg: &usize| {
        let holds_down =
            matches!(&course.legs[*leg].action, Action::Ride(raft) if raft.hold_down.is_some());
        let before = &course.legs[leg - 1].action;
        holds_down && !matches!(before, Action::Load { .. } | Action::Save { min_resets: 1.., .. })
    };
    let leg = (1..course.legs.len()).find(lacks_load)?;
    Some(format!(
        "the drift of {} holds only straight after a load; put a save point with `min_resets` 1 \
         just before it",
        course.leg_label(leg)
    ))
}
