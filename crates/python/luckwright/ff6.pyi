# Written by write_stubs.py from the operations' schemas. Do not edit.

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from ._files import FileInput

_Member = TypedDict("_Member", {
    "name": str | None,
    "slot": int,
    "speed": int,
    "status": list[Literal['dead'] | Literal['petrify'] | Literal['zombie'] | Literal['condemned'] | Literal['sleep'] | Literal['stop'] | Literal['haste'] | Literal['slow']],
    "immune": list[Literal['dead'] | Literal['petrify'] | Literal['zombie'] | Literal['condemned'] | Literal['sleep'] | Literal['stop'] | Literal['haste'] | Literal['slow']],
    "gale_hairpin": bool,
    "back_guard": bool,
    "enemy": bool,
    "hidden": bool,
    "actor": int | None,
    "base_speed": int | None,
    "items": list[int],
})

_Monster = TypedDict("_Monster", {
    "name": str | None,
    "slot": int,
    "speed": int,
    "hidden": bool,
    "first_strike": bool,
    "status": list[Literal['dead'] | Literal['petrify'] | Literal['zombie'] | Literal['condemned'] | Literal['sleep'] | Literal['stop'] | Literal['haste'] | Literal['slow']],
    "immune": list[Literal['dead'] | Literal['petrify'] | Literal['zombie'] | Literal['condemned'] | Literal['sleep'] | Literal['stop'] | Literal['haste'] | Literal['slow']],
    "id": int | None,
})

_Formation = TypedDict("_Formation", {
    "id": int | None,
    "types": list[Literal['front'] | Literal['back'] | Literal['pincer'] | Literal['side']],
    "hide_start_messages": bool,
    "monsters": list[_Monster],
})

_LineupView = TypedDict("_LineupView", {
    "title": str,
    "names": list[str | None],
    "party": list[_Member],
    "formation": _Formation,
})

_DrawView = TypedDict("_DrawView", {
    "site": str,
    "index": int,
    "byte": int,
    "range": int,
    "decided": str,
})

_BattleReply = TypedDict("_BattleReply", {
    "frame": int,
    "variant": int | None,
    "battle_type": Literal['front'] | Literal['back'] | Literal['pincer'] | Literal['side'],
    "preemptive": bool,
    "timers": list[int],
    "vigor": list[int | None],
    "condemned": list[int],
    "atb": list[int],
    "atb_rate": list[int | None],
    "full_tick": list[int | None],
    "rng_index": int,
    "rng_calls": int,
    "ready_order": list[int],
    "wanted": bool | None,
    "lineup": _LineupView,
    "battle_speed": int,
    "trace": list[list[Any]] | None,
    "draws": list[_DrawView] | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_Start = TypedDict("_Start", {
    "frame": int,
    "variant": int | None,
    "battle_type": Literal['front'] | Literal['back'] | Literal['pincer'] | Literal['side'],
    "preemptive": bool,
    "timers": list[int],
    "vigor": list[int | None],
    "condemned": list[int],
    "atb": list[int],
    "atb_rate": list[int | None],
    "full_tick": list[int | None],
    "rng_index": int,
    "rng_calls": int,
    "ready_order": list[int],
    "wanted": bool | None,
})

_Odds = TypedDict("_Odds", {
    "count": int,
    "of": int,
})

_Chance = TypedDict("_Chance", {
    "outcome": str,
    "frames": list[int],
    "odds": _Odds,
    "by_frame_mod_4": list[_Odds],
    "nominal": _Odds | None,
    "never": bool,
})

_Window = TypedDict("_Window", {
    "wait": int,
    "counter": int,
    "width": int,
    "frames": list[int],
})

_WaitPlan = TypedDict("_WaitPlan", {
    "wait": int | None,
    "windows": list[_Window],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_FramesReply = TypedDict("_FramesReply", {
    "lineups": list[_LineupView],
    "battle_speed": int,
    "frames": list[_Start],
    "odds": list[_Chance],
    "wanted": _Chance | None,
    "plan": _WaitPlan | None,
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_TrialReply = TypedDict("_TrialReply", {
    "counter": int,
    "frames": list[int],
    "offsets_left": int,
})

_Suspect = TypedDict("_Suspect", {
    "trial": int,
    "offsets": list[int],
})

_BattleRecoverReply = TypedDict("_BattleRecoverReply", {
    "lineups": list[_LineupView],
    "frames": list[_Start],
    "trials": list[_TrialReply],
    "offsets": list[int],
    "suspects": list[_Suspect],
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_RngDraw = TypedDict("_RngDraw", {
    "index": int,
    "byte": int,
    "below": int,
    "coin": bool,
})

_RngReply = TypedDict("_RngReply", {
    "draws": list[_RngDraw],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_FoundFormation = TypedDict("_FoundFormation", {
    "title": str,
    "formation": _Formation,
})

_FormationsReply = TypedDict("_FormationsReply", {
    "formations": list[_FoundFormation],
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_Entry = TypedDict("_Entry", {
    "id": int,
    "title": str,
    "frames": list[int | None],
    "note": str | None,
})

_CensusReply = TypedDict("_CensusReply", {
    "openings": list[str],
    "formations": list[_Entry],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_ChainMove = TypedDict("_ChainMove", {
    "title": str,
    "shifts": list[str],
    "wait": int,
    "cost": int,
    "start": _Start,
    "lineup": _LineupView,
})

_ChainReply = TypedDict("_ChainReply", {
    "cost": int | None,
    "moves": list[_ChainMove],
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_Encounter = TypedDict("_Encounter", {
    "leg": int,
    "step": int | None,
    "slot": int | None,
    "formation": int,
    "random_variant": bool,
})

_Counters = TypedDict("_Counters", {
    "step_index": int,
    "step_salt": int,
    "pack_index": int,
    "pack_salt": int,
    "veldt_index": int,
    "danger": int,
})

_Start_1 = TypedDict("_Start_1", {
    "state": _Counters,
    "seed": int | None,
})

_Choice = TypedDict("_Choice", {
    "extra_steps": int,
    "resets": int,
    "half_resets": int,
    "charm": Literal['charm_bangle'] | Literal['moogle_charm'] | None,
    "open_menu": bool,
    "fork": str | None,
    "drift": int,
})

_BattleView = TypedDict("_BattleView", {
    "step": int | None,
    "formation": int,
    "title": str,
    "steps_left": int | None,
})

_LegView = TypedDict("_LegView", {
    "name": str,
    "steps": int | None,
    "choice": _Choice,
    "new_seed": int | None,
    "battles": list[_BattleView],
    "slack": int | None,
})

_Roll = TypedDict("_Roll", {
    "leg": int,
    "step": int | None,
    "site": str,
    "index": int,
    "salt": int,
    "roll": int,
    "danger": int | None,
    "threshold": int | None,
    "formation": int | None,
})

_WalkReply = TypedDict("_WalkReply", {
    "encounters": list[_Encounter],
    "state": _Counters,
    "veldt_formations": list[int] | None,
    "start": _Start_1,
    "legs": list[_LegView],
    "trace": list[_Roll] | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_BattleCount = TypedDict("_BattleCount", {
    "battles": int,
    "odds": _Odds,
    "seeds": list[int],
})

_Meeting = TypedDict("_Meeting", {
    "formation": int,
    "title": str | None,
    "odds": _Odds,
})

_WalkOddsReply = TypedDict("_WalkOddsReply", {
    "battles": list[_BattleCount],
    "formations": list[_Meeting],
    "danger": int,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_Candidate = TypedDict("_Candidate", {
    "seed": int,
    "least_danger": int,
    "most_danger": int,
})

_Forecast = TypedDict("_Forecast", {
    "seed": int,
    "battles": list[_Encounter],
})

_Advice = TypedDict("_Advice", {
    "leg": int,
    "ground_of": int,
    "step": int,
    "extra_steps": int,
    "forecasts": list[_Forecast],
})

_Suspect_1 = TypedDict("_Suspect_1", {
    "seen": int,
    "fault": Literal['wrong'] | Literal['extra'] | Literal['missing'],
    "seeds": list[int],
})

_RecoverReply = TypedDict("_RecoverReply", {
    "seeds": list[int],
    "candidates": list[_Candidate],
    "advice": _Advice | None,
    "suspects": list[_Suspect_1],
    "next": str | None,
    "suspicions": list[str],
    "titles": dict[str, Any],
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_Straight = TypedDict("_Straight", {
    "cost": int,
    "battles": int,
    "breaks": str | None,
})

_Obstacle = TypedDict("_Obstacle", {
    "condition": Literal['avoid'],
    "leg": int,
})

_Obstacle_1 = TypedDict("_Obstacle_1", {
    "condition": Literal['want'],
    "leg": int,
})

_Obstacle_2 = TypedDict("_Obstacle_2", {
    "condition": Literal['min_battles'],
    "most": int,
})

_PlanReply = TypedDict("_PlanReply", {
    "cost": int | None,
    "choices": list[_Choice],
    "encounters": list[_Encounter],
    "start": _Start_1,
    "legs": list[_LegView],
    "straight": _Straight,
    "obstacle": _Obstacle | _Obstacle_1 | _Obstacle_2 | None,
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_SeedPlan = TypedDict("_SeedPlan", {
    "seed": int,
    "cost": int | None,
    "battles": int | None,
    "choices": list[_Choice],
    "straight": _Straight,
    "no_answer": str | None,
})

_PlanSeedsReply = TypedDict("_PlanSeedsReply", {
    "seeds": list[_SeedPlan],
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_Way = TypedDict("_Way", {
    "seed": int,
    "resets": int,
    "half_resets": int,
    "cost": int,
})

_ResetsReply = TypedDict("_ResetsReply", {
    "ways": list[_Way],
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Spot = TypedDict("_Spot", {
    "part": str,
    "pack": int,
    "index": int | None,
    "roll": int | None,
    "fought": bool,
    "formation": int | None,
    "title": str | None,
})

_LeteRide = TypedDict("_LeteRide", {
    "fork": Literal['straight'] | Literal['left'] | Literal['right'] | None,
    "battles": int,
    "spots": list[_Spot],
    "battle_range": list[int],
})

_LeteReply = TypedDict("_LeteReply", {
    "boarding": int | None,
    "rides": list[_LeteRide],
    "odds": list[list[Any]],
    "best_boarding": list[int],
    "best_seeds": list[int],
    "best_seed_battles": int | None,
    "ways": list[_Way],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_Leg = TypedDict("_Leg", {
    "name": str | None,
    "kind": Literal['field'] | Literal['world'] | Literal['veldt'] | Literal['event'] | Literal['save'] | Literal['load'] | Literal['lete'],
    "steps": int | None,
    "rate": int | None,
    "pack": list[int | str],
    "random_variant": bool,
    "veldt": bool,
    "charm_bangle": bool,
    "moogle_charm": bool,
    "map": int | None,
    "world": int | str | None,
    "x": int | None,
    "y": int | None,
    "terrain": int | str | None,
    "event_pack": int | None,
    "sram_seed": int | None,
    "danger": int | None,
    "max_extra_steps": int | None,
    "extra_multiple": int | None,
    "step_cost": int | None,
    "may_wear": list[Literal['charm_bangle'] | Literal['moogle_charm']],
    "avoid": list[int | str],
    "want": list[int | str],
    "max_resets": int | None,
    "max_half_resets": int | None,
    "min_resets": int | None,
    "zone": int | None,
    "stale": dict[str, Any],
    "open_menu": bool,
    "may_open_menu": bool,
    "fork": str | None,
    "forks": dict[str, int],
    "drift": int | None,
    "max_drift": int | None,
    "drifts": dict[str, Any],
    "counts_for": list[str],
    "battle_percent": int | None,
    "max_battles": int | None,
    "want_after": int | None,
})

_Resident = TypedDict("_Resident", {
    "formation": int,
    "title": str,
    "random_variant": bool,
    "odds": _Odds,
    "sought": bool,
})

_Place = TypedDict("_Place", {
    "leg": _Leg,
    "rate": int | None,
    "formations": list[_Resident],
})

_PlacesReply = TypedDict("_PlacesReply", {
    "places": list[_Place],
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_SlotInfo = TypedDict("_SlotInfo", {
    "slot": int,
    "checksum": int,
    "map": int,
    "steps": int,
    "battle_speed": int,
    "saved_state": _Counters,
    "veldt_formations": list[int],
    "party": list[_Member] | None,
})

_SaveReply = TypedDict("_SaveReply", {
    "last_saved_slot": int,
    "sram_seed": int,
    "next_seed": int | None,
    "slots": list[_SlotInfo],
    "invalid_slots": list[int],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_Coming = TypedDict("_Coming", {
    "step": int | None,
    "formation": int,
    "random_variant": bool,
    "title": str,
})

_Wait = TypedDict("_Wait", {
    "wait": int,
    "counter": int,
    "frame": int,
    "variant": int | None,
    "battle_type": Literal['front'] | Literal['back'] | Literal['pincer'] | Literal['side'],
    "preemptive": bool,
    "atb": list[int],
    "first": str | None,
    "monster_first": bool,
    "wanted": bool,
})

_NextBattle = TypedDict("_NextBattle", {
    "names": list[list[str | None]],
    "offset": int | None,
    "waits": list[_Wait],
    "windows": list[_Window] | None,
})

_LegAhead = TypedDict("_LegAhead", {
    "leg": int,
    "name": str,
    "steps": int | None,
    "choice": _Choice,
    "advice": str,
    "battles": list[_Coming],
})

_RoutePlan = TypedDict("_RoutePlan", {
    "cost": int | None,
    "legs": list[_LegAhead],
    "no_answer": str | None,
})

_RouteView = TypedDict("_RouteView", {
    "leg": int | None,
    "name": str | None,
    "step": int,
    "seed": int | None,
    "plan": _RoutePlan | None,
})

_Seen = TypedDict("_Seen", {
    "formation": int,
    "monsters": list[int | None],
    "battle_type": Literal['front'] | Literal['back'] | Literal['pincer'] | Literal['side'] | None,
    "preemptive": bool,
    "vigor": list[int | None],
})

_Checked = TypedDict("_Checked", {
    "number": int,
    "title": str,
    "seen": _Seen,
    "verdict": Literal['fits'] | Literal['mismatch'] | Literal['unchecked'],
    "frames": list[int],
    "reasons": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "offsets": list[int],
    "request": Any,
})

_Calibration = TypedDict("_Calibration", {
    "scene": Literal['field'] | Literal['world'] | Literal['battle'] | Literal['menu'] | Literal['cutscene'],
    "battles": int,
    "offsets": list[int],
    "set_aside": int,
})

_LiveReply = TypedDict("_LiveReply", {
    "frame": int,
    "state": _Counters,
    "scene": Literal['field'] | Literal['world'] | Literal['battle'] | Literal['menu'] | Literal['cutscene'],
    "map": int,
    "steps": int,
    "battles": list[_Coming],
    "no_battles": str | None,
    "next": _NextBattle | None,
    "route": _RouteView | None,
    "checks": list[_Checked],
    "mismatches": int,
    "calibrations": list[_Calibration],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "warnings": list[str],
    "notes": list[str],
})

_LiveCheckReply = TypedDict("_LiveCheckReply", {
    "verdict": Literal['fits'] | Literal['mismatch'] | Literal['unchecked'],
    "frames": list[int],
    "reasons": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_ScriptReply = TypedDict("_ScriptReply", {
    "lua": str,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Difference = TypedDict("_Difference", {
    "index": int,
    "input": int,
    "what": str,
    "expected": int,
    "found": int,
})

_Verdict = TypedDict("_Verdict", {
    "name": str,
    "address": int,
    "agrees": bool,
    "calls": int,
    "differences": int,
    "first_difference": _Difference | None,
    "failure": str | None,
})

_VerifyReply = TypedDict("_VerifyReply", {
    "agrees": bool,
    "original_table": bool,
    "routines": list[_Verdict],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "no_answer": str | None,
    "notes": list[str],
})

def battle(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    frame: int | None = None,
    trace: bool | None = None,
    rom: FileInput | None = None,
    save: FileInput | None = None,
    save_slot: int | None = None,
    work_ram: FileInput | None = None,
    title: str | None = None,
    battle_speed: int | None = None,
    want: Sequence[str] | None = None,
    party: Sequence[Mapping[Any, Any]] | None = None,
    formation: Mapping[Any, Any] | int | str | None = None,
    variants: Sequence[Mapping[Any, Any]] | None = None,
    random_variant: bool | None = None,
    veldt: bool | None = None,
    gau_joined: bool | None = None,
    swaps: int | None = None,
    fighter: str | None = None,
    opponent: int | str | None = None,
    guests: Sequence[Mapping[Any, Any]] | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _BattleReply:
    """What the game does if a fight starts on one frame.

    Keys, as keywords or in `request`:
        frame: The frame counter when the game samples it, 1 to 60.
        trace: Also list every draw.
        rom: A ROM of the game or of a hack.
        save: A save file (`.srm`); or a save state or a whole dump of work RAM, for the game in
            play.
        save_slot: The save's slot, 1 to 3; by default the one last saved to.
        work_ram: In place of a save file: a save state, or work RAM from `$0000`, 8 KiB or
            more.
        title: A heading for the results.
        battle_speed: The menu's battle speed, 1 to 6; 3 by default.
        want: Conditions that the start should meet, such as `preemptive` or `Terra first`.
        party: The party's slots that are not empty.
        formation: The monsters; with a ROM, a formation's number or its monsters' names will
            do.
        variants: In place of `formation`: four, of which the first draw picks one.
        random_variant: With a ROM: the first draw picks this formation or one of the next
            three.
        veldt: With a ROM: a random battle on the Veldt, where Gau may be waiting unseen.
        gau_joined: Whether Gau has joined. Without a save, he has if he is in the party.
        swaps: With a ROM: the formation swaps in force, a bit for each (`$1DCF`).
        fighter: In the Colosseum: the name of the character who fights.
        opponent: In the Colosseum: the monster fought.
        guests: Characters outside the party whom a formation may bring in.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: frame, variant, battle_type, preemptive, timers, vigor, condemned, atb,
    atb_rate, full_tick, rng_index, rng_calls, ready_order, wanted, lineup, battle_speed, trace,
    draws, evidence, notes.
    """

def frames(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    now: int | None = None,
    offset: int | None = None,
    every_fourth: bool | None = None,
    rom: FileInput | None = None,
    save: FileInput | None = None,
    save_slot: int | None = None,
    work_ram: FileInput | None = None,
    title: str | None = None,
    battle_speed: int | None = None,
    want: Sequence[str] | None = None,
    party: Sequence[Mapping[Any, Any]] | None = None,
    formation: Mapping[Any, Any] | int | str | None = None,
    variants: Sequence[Mapping[Any, Any]] | None = None,
    random_variant: bool | None = None,
    veldt: bool | None = None,
    gau_joined: bool | None = None,
    swaps: int | None = None,
    fighter: str | None = None,
    opponent: int | str | None = None,
    guests: Sequence[Mapping[Any, Any]] | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _FramesReply:
    """What a fight does on each of the 60 frames.

    Keys, as keywords or in `request`:
        now: The frame counter now; with `want`, this asks how long to wait.
        offset: The frames from setting off until the game samples the counter, as calibrated.
        every_fourth: A walk can begin only every fourth frame, as indoors.
        rom: A ROM of the game or of a hack.
        save: A save file (`.srm`); or a save state or a whole dump of work RAM, for the game in
            play.
        save_slot: The save's slot, 1 to 3; by default the one last saved to.
        work_ram: In place of a save file: a save state, or work RAM from `$0000`, 8 KiB or
            more.
        title: A heading for the results.
        battle_speed: The menu's battle speed, 1 to 6; 3 by default.
        want: Conditions that the start should meet, such as `preemptive` or `Terra first`.
        party: The party's slots that are not empty.
        formation: The monsters; with a ROM, a formation's number or its monsters' names will
            do.
        variants: In place of `formation`: four, of which the first draw picks one.
        random_variant: With a ROM: the first draw picks this formation or one of the next
            three.
        veldt: With a ROM: a random battle on the Veldt, where Gau may be waiting unseen.
        gau_joined: Whether Gau has joined. Without a save, he has if he is in the party.
        swaps: With a ROM: the formation swaps in force, a bit for each (`$1DCF`).
        fighter: In the Colosseum: the name of the character who fights.
        opponent: In the Colosseum: the monster fought.
        guests: Characters outside the party whom a formation may bring in.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: lineups, battle_speed, frames, odds, wanted, plan, no_answer, evidence,
    notes.
    """

def battle_recover(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    seen: Sequence[str] | None = None,
    trials: Sequence[Mapping[Any, Any]] | None = None,
    tolerance: int | None = None,
    rom: FileInput | None = None,
    save: FileInput | None = None,
    save_slot: int | None = None,
    work_ram: FileInput | None = None,
    title: str | None = None,
    battle_speed: int | None = None,
    want: Sequence[str] | None = None,
    party: Sequence[Mapping[Any, Any]] | None = None,
    formation: Mapping[Any, Any] | int | str | None = None,
    variants: Sequence[Mapping[Any, Any]] | None = None,
    random_variant: bool | None = None,
    veldt: bool | None = None,
    gau_joined: bool | None = None,
    swaps: int | None = None,
    fighter: str | None = None,
    opponent: int | str | None = None,
    guests: Sequence[Mapping[Any, Any]] | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _BattleRecoverReply:
    """Which frame a battle started on, or how long the game takes to sample the counter.

    Keys, as keywords or in `request`:
        seen: What was seen in one battle, as conditions.
        trials: In place of `seen`: several battles, each begun at a known counter.
        tolerance: By how many frames each trial's counter may be out, either way.
        rom: A ROM of the game or of a hack.
        save: A save file (`.srm`); or a save state or a whole dump of work RAM, for the game in
            play.
        save_slot: The save's slot, 1 to 3; by default the one last saved to.
        work_ram: In place of a save file: a save state, or work RAM from `$0000`, 8 KiB or
            more.
        title: A heading for the results.
        battle_speed: The menu's battle speed, 1 to 6; 3 by default.
        want: Conditions that the start should meet, such as `preemptive` or `Terra first`.
        party: The party's slots that are not empty.
        formation: The monsters; with a ROM, a formation's number or its monsters' names will
            do.
        variants: In place of `formation`: four, of which the first draw picks one.
        random_variant: With a ROM: the first draw picks this formation or one of the next
            three.
        veldt: With a ROM: a random battle on the Veldt, where Gau may be waiting unseen.
        gau_joined: Whether Gau has joined. Without a save, he has if he is in the party.
        swaps: With a ROM: the formation swaps in force, a bit for each (`$1DCF`).
        fighter: In the Colosseum: the name of the character who fights.
        opponent: In the Colosseum: the monster fought.
        guests: Characters outside the party whom a formation may bring in.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: lineups, frames, trials, offsets, suspects, no_answer, evidence, notes.
    """

def rng(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    index: int | None = None,
    count: int | None = None,
    below: int | None = None,
    rom: FileInput | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _RngReply:
    """The next results of the battle generator's three functions.

    Keys, as keywords or in `request`:
        index: The index now (`$BE`).
        count: How many draws, 1 to 256.
        below: The `n` of `below(n)`.
        rom: A ROM, if its table may differ.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: draws, evidence, notes.
    """

def formations(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    rom: FileInput | None = None,
    text: str | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _FormationsReply:
    """A ROM's formations, found by their monsters.

    Keys, as keywords or in `request`:
        rom: The ROM.
        text: Names or parts of names with commas between, or a formation's number; empty for
            all.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: formations, no_answer, evidence, notes.
    """

def census(
    request: Mapping[str, Any] | None = None,
    /,
) -> _CensusReply:
    """How every formation in a ROM opens, for one party. The scenario's own formation is not used.

    Keys, as keywords or in `request`:

    Returns a dict of: openings, formations, evidence, notes.
    """

def chain(
    request: Mapping[str, Any] | None = None,
    /,
) -> _ChainReply:
    """The waits of least total cost that give each of some fights what is wanted of it.

    Keys, as keywords or in `request`:

    Returns a dict of: cost, moves, no_answer, evidence, notes.
    """

def walk(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    trace: bool | None = None,
    rom: FileInput | None = None,
    save: FileInput | None = None,
    save_slot: int | None = None,
    work_ram: FileInput | None = None,
    title: str | None = None,
    seed: int | None = None,
    danger: int | None = None,
    state: Mapping[Any, Any] | None = None,
    min_battles: int | None = None,
    veldt_formations: Sequence[int | str] | None = None,
    veldt_grows: bool | None = None,
    veldt_barred: Sequence[int | str] | None = None,
    latched_zone: int | None = None,
    floors: Mapping[Any, Any] | None = None,
    max_detours: int | None = None,
    costs: Mapping[Any, Any] | None = None,
    names: Mapping[Any, Any] | None = None,
    legs: Sequence[Mapping[Any, Any]] | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _WalkReply:
    """The battles of a route that is walked straight.

    Keys, as keywords or in `request`:
        trace: Also list every roll.
        rom: A ROM of the game or of a hack.
        save: A save file (`.srm`); or a save state or a whole dump of work RAM, for the game in
            play.
        save_slot: The save's slot, 1 to 3; by default the one last saved to.
        work_ram: In place of a save file: a save state, or work RAM from `$0000`, 8 KiB or
            more.
        title: A heading for the results.
        seed: The seed byte just after the load, which all five counters start at.
        danger: Danger at the start; 0 by default.
        state: The six counters, for a start that is not just after a load.
        min_battles: The least number of random battles that a plan must have.
        veldt_formations: The formations already met, which are those that the Veldt can give.
        veldt_grows: Each battle's formation joins `veldt_formations` as the battle ends.
        veldt_barred: Formations that never join the Veldt list.
        latched_zone: The world map's zone that is latched at the start; by default none.
        floors: By name, the points that a plan must gain on the legs that count for it.
        max_detours: The most legs that a plan may lengthen; by default any number.
        costs: What a plan pays for.
        names: Formations' monsters by number, such as `44 = "Were-Rat, Repo Man"`, for want of
            a ROM.
        legs: The legs, in the order they are played.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: encounters, state, veldt_formations, start, legs, trace, evidence, notes.
    """

def walk_odds(
    request: Mapping[str, Any] | None = None,
    /,
) -> _WalkOddsReply:
    """The odds of a route over all 256 seeds. Of its start, only the danger is used.

    Keys, as keywords or in `request`:

    Returns a dict of: battles, formations, danger, evidence, notes.
    """

def recover(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    seen: Sequence[Mapping[Any, Any]] | None = None,
    tolerance: int | None = None,
    danger: int | None = None,
    partial: bool | None = None,
    through: Mapping[Any, Any] | None = None,
    rom: FileInput | None = None,
    save: FileInput | None = None,
    save_slot: int | None = None,
    work_ram: FileInput | None = None,
    title: str | None = None,
    seed: int | None = None,
    state: Mapping[Any, Any] | None = None,
    min_battles: int | None = None,
    veldt_formations: Sequence[int | str] | None = None,
    veldt_grows: bool | None = None,
    veldt_barred: Sequence[int | str] | None = None,
    latched_zone: int | None = None,
    floors: Mapping[Any, Any] | None = None,
    max_detours: int | None = None,
    costs: Mapping[Any, Any] | None = None,
    names: Mapping[Any, Any] | None = None,
    legs: Sequence[Mapping[Any, Any]] | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _RecoverReply:
    """Which seed a route was walked from, after a fresh load. The route's own seed is not used.

    Keys, as keywords or in `request`:
        seen: The battles, in order.
        tolerance: By how many steps each count may be off, either way.
        danger: Danger at the start; 0 by default.
        partial: The route is not finished, and scripted battles may be left out of `seen`.
            Otherwise `seen` is every battle of the route.
        through: With `partial`: how far the player has come; by default, to the last battle
            seen.
        rom: A ROM of the game or of a hack.
        save: A save file (`.srm`); or a save state or a whole dump of work RAM, for the game in
            play.
        save_slot: The save's slot, 1 to 3; by default the one last saved to.
        work_ram: In place of a save file: a save state, or work RAM from `$0000`, 8 KiB or
            more.
        title: A heading for the results.
        seed: The seed byte just after the load, which all five counters start at.
        state: The six counters, for a start that is not just after a load.
        min_battles: The least number of random battles that a plan must have.
        veldt_formations: The formations already met, which are those that the Veldt can give.
        veldt_grows: Each battle's formation joins `veldt_formations` as the battle ends.
        veldt_barred: Formations that never join the Veldt list.
        latched_zone: The world map's zone that is latched at the start; by default none.
        floors: By name, the points that a plan must gain on the legs that count for it.
        max_detours: The most legs that a plan may lengthen; by default any number.
        costs: What a plan pays for.
        names: Formations' monsters by number, such as `44 = "Were-Rat, Repo Man"`, for want of
            a ROM.
        legs: The legs, in the order they are played.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: seeds, candidates, advice, suspects, next, suspicions, titles, no_answer,
    evidence, notes.
    """

def plan(
    request: Mapping[str, Any] | None = None,
    /,
) -> _PlanReply:
    """A plan of least cost over extra steps, resets and charms.

    Keys, as keywords or in `request`:

    Returns a dict of: cost, choices, encounters, start, legs, straight, obstacle, no_answer,
    evidence, notes.
    """

def plan_seeds(
    request: Mapping[str, Any] | None = None,
    /,
) -> _PlanSeedsReply:
    """The best plan from each of the 256 seeds. Of the route's start, only the danger is used.

    Keys, as keywords or in `request`:

    Returns a dict of: seeds, no_answer, evidence, notes.
    """

def resets(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    to: Sequence[int] | None = None,
    seed: int | None = None,
    save: FileInput | None = None,
    work_ram: FileInput | None = None,
    reset_cost: int | None = None,
    half_reset_cost: int | None = None,
    max_resets: int | None = None,
    max_half_resets: int | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _ResetsReply:
    """The cheapest resets and half resets from one seed to any of some others.

    Keys, as keywords or in `request`:
        to: The seeds wanted.
        seed: The seed of the game as it is loaded now.
        save: In place of `seed`: a save file, which has yet to be loaded; or a save state.
        work_ram: In place of `seed`: a save state or work RAM, which shows the seed for a while
            after a load.
        reset_cost: What a reset costs; 1 by default.
        half_reset_cost: What a half reset costs; 1 by default.
        max_resets: The most resets; no limit by default.
        max_half_resets: The most half resets; no limit by default.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: ways, no_answer, evidence.
    """

def lete(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    boarding: int | None = None,
    drift: int | None = None,
    max_drift: int | None = None,
    from_: str | None = None,
    loops: int | None = None,
    later: bool | None = None,
    battles_before: int | None = None,
    rom: FileInput | None = None,
    seed: int | None = None,
    save: FileInput | None = None,
    work_ram: FileInput | None = None,
    reset_cost: int | None = None,
    half_reset_cost: int | None = None,
    max_resets: int | None = None,
    max_half_resets: int | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _LeteReply:
    """The battles on the Lete River.

    Keys, as keywords or in `request`:
        boarding: The event index (`$1F6D`) where the ride begins, if it is known.
        drift: In place of `boarding`: how far wandering people move the index from the seed
            before then.
        max_drift: If the drift varies: the most that it may be.
        from_: Where the ride begins. After a load in a cave there is no drift.
        loops: How often to go round again at the second fork.
        later: Also the stretch that opens Terra's scenario.
        battles_before: The battles between the load and the ride, which move the formation
            counter.
        rom: A ROM, if its tables may differ.
        seed: The seed of the game as it is loaded now.
        save: In place of `seed`: a save file, which has yet to be loaded; or a save state.
        work_ram: In place of `seed`: a save state or work RAM, which shows the seed for a while
            after a load.
        reset_cost: What a reset costs; 1 by default.
        half_reset_cost: What a half reset costs; 1 by default.
        max_resets: The most resets; no limit by default.
        max_half_resets: The most half resets; no limit by default.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: boarding, rides, odds, best_boarding, best_seeds, best_seed_battles,
    ways, evidence, notes.
    """

def places(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    rom: FileInput | None = None,
    text: str | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _PlacesReply:
    """The field maps, world zones and scripted battles that have some monsters.

    Keys, as keywords or in `request`:
        rom: The ROM.
        text: Names or parts of names with commas between, or a formation's number; empty for
            all.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: places, no_answer, evidence, notes.
    """

def save(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    save: FileInput | None = None,
    rom: FileInput | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _SaveReply:
    """The seed and the slots of a save file.

    Keys, as keywords or in `request`:
        save: The save file (`.srm`), or a save state, whose cartridge holds one.
        rom: A ROM, for what the party's equipment does.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: last_saved_slot, sram_seed, next_seed, slots, invalid_slots, evidence,
    notes.
    """

def live(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    work_ram: FileInput | None = None,
    rom: FileInput | None = None,
    want: Sequence[str] | None = None,
    offset: int | None = None,
    route: Mapping[Any, Any] | None = None,
    leg: int | str | None = None,
    step: int | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _LiveReply:
    """What comes next in a game, given its work RAM.

    Keys, as keywords or in `request`:
        work_ram: A save state, or work RAM from `$7E0000`, at least up to `$7E3B40`.
        rom: A ROM of the game or of a hack.
        want: Conditions on the next battle's start, such as `preemptive`.
        offset: The frames from setting off on the last step until the game samples the counter.
        route: A route to plan, as `ff6.plan` takes it. The game gives the counters.
        leg: The leg that the player is on; by default the first on this map.
        step: The steps already taken on that leg.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: frame, state, scene, map, steps, battles, no_battles, next, route,
    checks, mismatches, calibrations, evidence, warnings, notes.
    """

def live_check(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    seen: Mapping[Any, Any] | None = None,
    predicted_formations: Sequence[int] | None = None,
    walk: Mapping[Any, Any] | None = None,
    rom_crc32: str | None = None,
    rom: FileInput | None = None,
    title: str | None = None,
    battle_speed: int | None = None,
    want: Sequence[str] | None = None,
    party: Sequence[Mapping[Any, Any]] | None = None,
    formation: Mapping[Any, Any] | int | str | None = None,
    variants: Sequence[Mapping[Any, Any]] | None = None,
    random_variant: bool | None = None,
    veldt: bool | None = None,
    gau_joined: bool | None = None,
    swaps: int | None = None,
    fighter: str | None = None,
    opponent: int | str | None = None,
    guests: Sequence[Mapping[Any, Any]] | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _LiveCheckReply:
    """Whether a battle that was seen can have come from the rules. A saved mismatch is one of
    these.

    Keys, as keywords or in `request`:
        seen: The game's answer.
        predicted_formations: For a random battle: the formations that its step was to give, or
            none for no battle.
        walk: That step, as an `ff6.walk` request. For information only.
        rom_crc32: The CRC32 of the ROM that the prediction came from. For information only.
        rom: A ROM, which a fight that is spelt out needs only if a hack has changed the random
            table.
        title: A heading for the results.
        battle_speed: The menu's battle speed, 1 to 6; 3 by default.
        want: Conditions that the start should meet, such as `preemptive` or `Terra first`.
        party: The party's slots that are not empty.
        formation: The monsters; with a ROM, a formation's number or its monsters' names will
            do.
        variants: In place of `formation`: four, of which the first draw picks one.
        random_variant: With a ROM: the first draw picks this formation or one of the next
            three.
        veldt: With a ROM: a random battle on the Veldt, where Gau may be waiting unseen.
        gau_joined: Whether Gau has joined. Without a save, he has if he is in the party.
        swaps: With a ROM: the formation swaps in force, a bit for each (`$1DCF`).
        fighter: In the Colosseum: the name of the character who fights.
        opponent: In the Colosseum: the monster fought.
        guests: Characters outside the party whom a formation may bring in.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: verdict, frames, reasons, evidence.
    """

def script(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    emulator: str | None = None,
    offset: int | None = None,
) -> _ScriptReply:
    """A Lua script that draws the next battle and its 60 frames over the game.

    Keys, as keywords or in `request`:
        emulator: Where it is to run.
        offset: The frames from setting off until the game samples the counter, as calibrated.

    Returns a dict of: lua, evidence.
    """

def verify(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    rom: FileInput | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _VerifyReply:
    """`ff6.verify`: whether a ROM's four random routines agree with the model.

    Keys, as keywords or in `request`:
        rom: The whole ROM, zipped or not.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: agrees, original_table, routines, evidence, no_answer, notes.
    """
