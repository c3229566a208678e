//! Refuses a leg's keys that would have no effect, since the user expects one.

use luckwright_core::{Error, Result};

use super::leg::{Leg, WrittenKind};

impl Leg {
    pub(super) fn check_keys(&self) -> Result<()> {
        self.refuse_stray_keys()?;
        self.refuse_lone_keys()?;
        let has_drift = self.drift.or(self.max_drift).is_some() || !self.drifts.is_empty();
        if self.hold_down.is_some() && has_drift {
            return Err(Error::new("holding Down fixes the drift of every seed")
                .with_help("remove `hold_down`, or else `drift`, `max_drift` and `drifts`")
                .at("hold_down"));
        }
        Ok(())
    }

    /// A key that the leg's kind would ignore.
    fn refuse_stray_keys(&self) -> Result<()> {
        use WrittenKind::{Event, Field, Lete, Load, Save, Veldt, World};
        let outside: &[_] = &[World, Veldt];
        let walks: &[_] = &[Field, World, Veldt];
        let fights: &[_] = &[Field, World, Veldt, Event, Lete];
        let played: &[_] = &[Field, World, Veldt, Event, Lete, Load];
        let keys = [
            ("steps", self.steps.is_some(), walks),
            ("rate", self.rate.is_some(), walks),
            ("pack", !self.pack.is_empty() || self.pack_number.is_some(), fights),
            ("random_variant", self.random_variant, fights),
            ("veldt", self.veldt, outside),
            ("charm_bangle", self.charm_bangle, walks),
            ("moogle_charm", self.moogle_charm, walks),
            ("map", self.map.is_some(), &[Field, Event, Save]),
            ("world", self.world.is_some(), outside),
            ("x", self.x.is_some(), outside),
            ("y", self.y.is_some(), outside),
            ("terrain", self.terrain.is_some(), outside),
            ("event_pack", self.event_pack.is_some(), &[Event]),
            ("sram_seed", self.sram_seed.is_some(), &[Load]),
            ("danger", self.danger.is_some(), &[Load]),
            ("max_extra_steps", self.max_extra_steps > Some(0), walks),
            ("extra_multiple", self.extra_multiple.is_some(), walks),
            ("step_cost", self.step_cost.is_some(), walks),
            ("may_wear", !self.may_wear.is_empty(), walks),
            ("avoid", !self.avoid.is_empty(), fights),
            ("want", !self.want.is_empty(), fights),
            ("max_resets", self.max_resets > Some(0), &[Save]),
            ("max_half_resets", self.max_half_resets > Some(0), &[Save]),
            ("min_resets", self.min_resets > Some(0), &[Save]),
            ("zone", self.zone.is_some(), outside),
            ("stale", !self.stale.is_empty(), outside),
            ("open_menu", self.open_menu, outside),
            ("may_open_menu", self.may_open_menu, outside),
            ("fork", self.fork.is_some(), &[Lete]),
            ("forks", !self.forks.is_empty(), &[Lete]),
            ("drift", self.drift.is_some(), &[Lete]),
            ("max_drift", self.max_drift.is_some(), &[Lete]),
            ("drifts", !self.drifts.is_empty(), &[Lete]),
            ("hold_down", self.hold_down.is_some(), &[Lete]),
            ("counts_for", !self.counts_for.is_empty(), played),
            ("battle_percent", self.battle_percent.is_some(), played),
            ("max_battles", self.max_battles.is_some(), played),
            ("want_after", self.want_after > Some(0), fights),
        ];
        let kind = self.written_kind();
        let stray = keys.iter().find(|(_, given, kinds)| *given && !kinds.contains(&kind));
        let Some((key, _, kinds)) = stray else { return Ok(()) };
        let kinds: Vec<String> = kinds.iter().map(WrittenKind::to_string).collect();
        Err(Error::new(format!("`{key}` does not apply to a leg of kind {kind}"))
            .with_help(format!("remove it, or move it to a leg of kind {}", kinds.join(" or ")))
            .at(*key))
    }

    /// A key that means nothing without another.
    fn refuse_lone_keys(&self) -> Result<()> {
        let has_zone = self.zone.is_some();
        let keys = [
            ("stale", !self.stale.is_empty() && !has_zone, "zone"),
            ("open_menu", self.open_menu && !has_zone, "zone"),
            ("may_open_menu", self.may_open_menu && !has_zone, "zone"),
            ("want_after", self.want_after > Some(0) && self.want.is_empty(), "want"),
        ];
        let Some((key, _, needed)) = keys.into_iter().find(|(_, is_lone, _)| *is_lone) else {
            return Ok(());
        };
        Err(Error::new(format!("`{key}` needs `{needed}` on the same leg"))
            .with_help(format!("give the leg a `{needed}`, or remove `{key}`"))
            .at(key))
    }
}
