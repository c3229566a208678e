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
    "run": int | None,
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
    "hard_to_run": bool,
    "cannot_run": bool,
    "status": list[Literal['dead'] | Literal['petrify'] | Literal['zombie'] | Literal['condemned'] | Literal['sleep'] | Literal['stop'] | Literal['haste'] | Literal['slow']],
    "immune": list[Literal['dead'] | Literal['petrify'] | Literal['zombie'] | Literal['condemned'] | Literal['sleep'] | Literal['stop'] | Literal['haste'] | Literal['slow']],
    "id": int | None,
})

_Formation = TypedDict("_Formation", {
    "id": int | None,
    "types": list[Literal['front'] | Literal['back'] | Literal['pincer'] | Literal['side']],
    "hide_start_messages": bool,
    "entrance": int | None,
    "cannot_run": bool,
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

_Press = TypedDict("_Press", {
    "wait": int,
    "counter": int,
    "last_counter": int,
    "set_off": int,
    "frame": int,
    "wanted": bool,
})

_Advice = TypedDict("_Advice", {
    "label": str,
    "text": str,
})

_PhasePlan = TypedDict("_PhasePlan", {
    "phase": int | None,
    "presses": list[_Press],
    "windows": list[_Window],
    "menu_delay": int | None,
    "advice": list[_Advice],
})

_WaitPlan = TypedDict("_WaitPlan", {
    "wait": int | None,
    "windows": list[_Window],
    "offset": int,
    "phases": list[_PhasePlan],
    "advice": list[_Advice],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Attempt = TypedDict("_Attempt", {
    "stop": Literal['run'] | Literal['monster'] | Literal['impossible'] | Literal['unknown'],
    "tick": int | None,
    "leave": list[int],
    "ready": list[int],
    "everyone": bool,
    "text": str,
})

_FrameEscape = TypedDict("_FrameEscape", {
    "frame": int,
    "stop": Literal['run'] | Literal['monster'] | Literal['impossible'] | Literal['unknown'],
    "tick": int | None,
    "leave": list[int],
    "ready": list[int],
    "everyone": bool,
    "text": str,
    "one_less": _Attempt | None,
})

_Escapes = TypedDict("_Escapes", {
    "message_speed": int,
    "frames": list[_FrameEscape],
    "odds": list[_Chance],
    "text": str,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Guest = TypedDict("_Guest", {
    "actor": int | str,
    "name": str | None,
    "speed": int,
    "status": list[Literal['dead'] | Literal['petrify'] | Literal['zombie'] | Literal['condemned'] | Literal['sleep'] | Literal['stop'] | Literal['haste'] | Literal['slow']],
    "immune": list[Literal['dead'] | Literal['petrify'] | Literal['zombie'] | Literal['condemned'] | Literal['sleep'] | Literal['stop'] | Literal['haste'] | Literal['slow']],
    "gale_hairpin": bool,
    "back_guard": bool,
})

_Scenario = TypedDict("_Scenario", {
    "title": str | None,
    "battle_speed": int | None,
    "want": list[str],
    "place": Literal['field'] | Literal['world'] | Literal['scripted'] | None,
    "now": int | None,
    "phase": int | None,
    "steps": int | None,
    "sprint_shoes": bool,
    "stairs": bool,
    "magitek": bool,
    "offset": int | None,
    "every_fourth": bool,
    "run_away": bool,
    "message_speed": int | None,
    "lead": int | None,
    "party": list[_Member],
    "formation": _Formation | int | str | None,
    "variants": list[_Formation],
    "random_variant": bool,
    "veldt": bool,
    "gau_joined": bool | None,
    "swaps": int | None,
    "fighter": str | None,
    "opponent": int | str | None,
    "guests": list[_Guest],
})

_FramesReply = TypedDict("_FramesReply", {
    "lineups": list[_LineupView],
    "battle_speed": int,
    "frames": list[_Start],
    "odds": list[_Chance],
    "wanted": _Chance | None,
    "plan": _WaitPlan | None,
    "escapes": _Escapes | None,
    "without_save": _Scenario | None,
    "no_answer": str | None,
    "verdict": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_Pressed = TypedDict("_Pressed", {
    "phase": int | None,
    "set_off": int,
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

_TimingReply = TypedDict("_TimingReply", {
    "phase": int | None,
    "set_off": int,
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
    "phases": list[_Pressed],
    "lineups": list[_LineupView],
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
    "advice": str | None,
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
    "press": list[int] | None,
    "advice": str,
    "cost": int,
    "start": _Start,
    "lineup": _LineupView,
})

_Monster_1 = TypedDict("_Monster_1", {
    "name": str | None,
    "slot": int,
    "speed": int,
    "hidden": bool,
    "first_strike": bool,
    "hard_to_run": bool,
    "cannot_run": bool,
    "status": list[Any],
    "immune": list[Any],
    "id": int | None,
})

_Formation_1 = TypedDict("_Formation_1", {
    "id": int | None,
    "types": list[Literal['front'] | Literal['back'] | Literal['pincer'] | Literal['side']],
    "hide_start_messages": bool,
    "entrance": int | None,
    "cannot_run": bool,
    "monsters": list[_Monster_1],
})

_LineupView_1 = TypedDict("_LineupView_1", {
    "title": str,
    "names": list[str | None],
    "party": list[_Member],
    "formation": _Formation_1,
})

_ChainMove_1 = TypedDict("_ChainMove_1", {
    "title": str,
    "shifts": list[str],
    "wait": int,
    "press": list[int] | None,
    "advice": str,
    "cost": int,
    "start": _Start,
    "lineup": _LineupView_1,
})

_ChainPlan = TypedDict("_ChainPlan", {
    "cost": int | None,
    "moves": list[_ChainMove_1],
    "no_answer": str | None,
})

_ChainReply = TypedDict("_ChainReply", {
    "cost": int | None,
    "moves": list[_ChainMove],
    "no_answer": str | None,
    "phases": list[_ChainPlan],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_Strike = TypedDict("_Strike", {
    "by": Literal['weapon'] | Literal['spell'] | Literal['desperation'],
    "result": Literal['hit'] | Literal['miss'] | Literal['blocked'] | Literal['dog'] | Literal['no_effect'],
    "critical": bool,
    "steal": Literal['rare'] | Literal['common'] | Literal['empty_slot'] | Literal['failed'] | Literal['nothing'] | Literal['miss'] | None,
    "item": int | str | None,
    "damage": int | None,
    "healed": int | None,
    "image_lost": bool,
    "inflicted": list[Literal['blind', 'zombie', 'poison', 'magitek', 'invisible', 'imp', 'petrify', 'dead', 'condemned', 'near_fatal', 'image', 'mute', 'berserk', 'confuse', 'sap', 'sleep', 'dance', 'regen', 'slow', 'haste', 'stop', 'shell', 'safe', 'reflect', 'rage', 'frozen', 'reraise', 'morph', 'chant', 'hide', 'interceptor', 'float']],
})

_MonsterDrop = TypedDict("_MonsterDrop", {
    "slot": int,
    "roll": Literal['rare', 'common'],
    "item": int | str | None,
})

_ActionDetail = TypedDict("_ActionDetail", {
    "label": str,
    "value": str,
})

_ActionReply = TypedDict("_ActionReply", {
    "steal": Literal['rare'] | Literal['common'] | Literal['empty_slot'] | Literal['failed'] | Literal['nothing'] | Literal['miss'] | None,
    "success": bool | None,
    "item": int | str | None,
    "strikes": list[_Strike],
    "hp": int,
    "killed": bool,
    "counter": Literal['takedown', 'wild_fang', 'black_belt'] | None,
    "ending": Literal['won'] | Literal['gau_appears'] | Literal['shadow_leaves'] | None,
    "drops": list[_MonsterDrop] | None,
    "stop": Literal['run'] | Literal['monster'],
    "tick": int,
    "checks": list[list[Any]],
    "ready": list[int],
    "leave": list[int] | None,
    "result": str,
    "move": int | str | None,
    "stumbled": bool | None,
    "choice": int | None,
    "targets": list[int] | None,
    "rng_index": int,
    "rng_calls": int,
    "rig": int,
    "stops": list[int],
    "slot_index": int,
    "words": str,
    "wanted": bool | None,
    "title": str,
    "about": list[_ActionDetail],
    "trace": list[list[Any]] | None,
    "draws": list[_DrawView] | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_ActionChance = TypedDict("_ActionChance", {
    "outcome": str,
    "odds": _Odds,
    "independent": float | None,
    "indexes": list[int],
    "never": bool,
})

_DamageValue = TypedDict("_DamageValue", {
    "amount": int,
    "odds": _Odds,
    "kills": int,
    "indexes": list[int],
})

_DamageOdds = TypedDict("_DamageOdds", {
    "heals": bool,
    "least": int,
    "most": int,
    "mean": float,
    "kill": _Odds,
    "values": list[_DamageValue],
})

_DelayOption = TypedDict("_DelayOption", {
    "frames": int,
    "index": int,
    "words": str,
})

_DelayPlan = TypedDict("_DelayPlan", {
    "delay": int | None,
    "index": int | None,
    "now": int,
    "offset": int,
    "odd_offset": int,
    "advice": list[str],
    "options": list[_DelayOption],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_OutcomeGroup = TypedDict("_OutcomeGroup", {
    "name": str,
    "count": int,
})

_IndexOutcome = TypedDict("_IndexOutcome", {
    "index": int,
    "words": str,
    "group": int | None,
    "amount": int | None,
    "wanted": bool | None,
    "steal": Literal['rare'] | Literal['common'] | Literal['empty_slot'] | Literal['failed'] | Literal['nothing'] | Literal['miss'] | None,
    "success": bool | None,
    "item": int | str | None,
    "strikes": list[_Strike],
    "hp": int,
    "killed": bool,
    "counter": Literal['takedown', 'wild_fang', 'black_belt'] | None,
    "ending": Literal['won'] | Literal['gau_appears'] | Literal['shadow_leaves'] | None,
    "drops": list[_MonsterDrop] | None,
    "stop": Literal['run'] | Literal['monster'],
    "tick": int,
    "checks": list[list[Any]],
    "ready": list[int],
    "leave": list[int] | None,
    "result": str | None,
    "move": int | str | None,
    "stumbled": bool | None,
    "choice": int | None,
    "targets": list[int] | None,
    "rng_index": int,
    "rng_calls": int,
})

_Move = TypedDict("_Move", {
    "name": int | str | None,
    "id": int | None,
    "power": int,
    "hit_rate": int,
    "elements": list[Literal['fire', 'ice', 'bolt', 'poison', 'wind', 'pearl', 'earth', 'water']],
    "status": list[Literal['blind', 'zombie', 'poison', 'magitek', 'invisible', 'imp', 'petrify', 'dead', 'condemned', 'near_fatal', 'image', 'mute', 'berserk', 'confuse', 'sap', 'sleep', 'dance', 'regen', 'slow', 'haste', 'stop', 'shell', 'safe', 'reflect', 'rage', 'frozen', 'reraise', 'morph', 'chant', 'hide', 'interceptor', 'float']],
    "physical": bool,
    "death": bool,
    "ignores_defense": bool,
    "ignores_reflect": bool,
    "heals": bool,
    "stamina_check": bool,
    "unblockable": bool,
    "fraction": bool,
    "status_only": bool,
    "multi": bool,
})

_Loot = TypedDict("_Loot", {
    "rare": int | str | None,
    "common": int | str | None,
})

_Move_1 = TypedDict("_Move_1", {
    "name": Any,
    "id": int | None,
    "power": int,
    "hit_rate": int,
    "elements": Any,
    "status": Any,
    "physical": bool,
    "death": bool,
    "ignores_defense": bool,
    "ignores_reflect": bool,
    "heals": bool,
    "stamina_check": bool,
    "unblockable": bool,
    "fraction": bool,
    "status_only": bool,
    "multi": bool,
})

_Hand = TypedDict("_Hand", {
    "name": int | str | None,
    "power": int,
    "hit_rate": int,
    "elements": list[Literal['fire', 'ice', 'bolt', 'poison', 'wind', 'pearl', 'earth', 'water']],
    "any_row": bool,
    "two_handed": bool,
    "spell": int | str | _Move_1 | None,
    "effect": Literal['thief', 'atma_weapon', 'instant_death', 'man_eater', 'drain_hp', 'drain_mp', 'mp_critical', 'hawk_eye', 'dice', 'valiant_knife', 'tempest', 'heal_rod', 'scimitar', 'ogre_nix', 'unknown'] | None,
})

_Fighter = TypedDict("_Fighter", {
    "who": int | str | None,
    "id": int | None,
    "actor": int | None,
    "base": list[int] | None,
    "items": list[int | str] | None,
    "weapon": int | str | None,
    "name": str | None,
    "desperation": int | str | _Move | None,
    "morph_items": list[int | str] | None,
    "sketches": list[int | str] | None,
    "monster": bool | None,
    "level": int | None,
    "hp": int | None,
    "max_hp": int | None,
    "vigor": int | None,
    "magic": int | None,
    "stamina": int | None,
    "defense": int | None,
    "magic_defense": int | None,
    "mblock": int | None,
    "power": int | None,
    "hit_rate": int | None,
    "status": list[Literal['blind', 'zombie', 'poison', 'magitek', 'invisible', 'imp', 'petrify', 'dead', 'condemned', 'near_fatal', 'image', 'mute', 'berserk', 'confuse', 'sap', 'sleep', 'dance', 'regen', 'slow', 'haste', 'stop', 'shell', 'safe', 'reflect', 'rage', 'frozen', 'reraise', 'morph', 'chant', 'hide', 'interceptor', 'float']] | None,
    "immune": list[Literal['blind', 'zombie', 'poison', 'magitek', 'invisible', 'imp', 'petrify', 'dead', 'condemned', 'near_fatal', 'image', 'mute', 'berserk', 'confuse', 'sap', 'sleep', 'dance', 'regen', 'slow', 'haste', 'stop', 'shell', 'safe', 'reflect', 'rage', 'frozen', 'reraise', 'morph', 'chant', 'hide', 'interceptor', 'float']] | None,
    "absorbs": list[Literal['fire', 'ice', 'bolt', 'poison', 'wind', 'pearl', 'earth', 'water']] | None,
    "ignores": list[Literal['fire', 'ice', 'bolt', 'poison', 'wind', 'pearl', 'earth', 'water']] | None,
    "halves": list[Literal['fire', 'ice', 'bolt', 'poison', 'wind', 'pearl', 'earth', 'water']] | None,
    "weak": list[Literal['fire', 'ice', 'bolt', 'poison', 'wind', 'pearl', 'earth', 'water']] | None,
    "blocks": int | None,
    "magic_blocks": int | None,
    "earrings": int | None,
    "atlas_armlet": bool | None,
    "sneak_ring": bool | None,
    "beret": bool | None,
    "coronet": bool | None,
    "sniper_sight": bool | None,
    "black_belt": bool | None,
    "lone_genji_glove": bool | None,
    "back_row": bool | None,
    "defending": bool | None,
    "desperation_used": bool | None,
    "human": bool | None,
    "no_sketch": bool | None,
    "no_control": bool | None,
    "morph_level": int | None,
    "steal": _Loot | None,
    "hands": list[_Hand] | None,
})

_Special = TypedDict("_Special", {
    "unblockable": bool,
    "no_damage": bool,
    "status": Literal['blind', 'zombie', 'poison', 'magitek', 'invisible', 'imp', 'petrify', 'dead', 'condemned', 'near_fatal', 'image', 'mute', 'berserk', 'confuse', 'sap', 'sleep', 'dance', 'regen', 'slow', 'haste', 'stop', 'shell', 'safe', 'reflect', 'rage', 'frozen', 'reraise', 'morph', 'chant', 'hide', 'interceptor', 'float'] | None,
    "boost": int,
})

_BeatenMonster = TypedDict("_BeatenMonster", {
    "who": int | str | None,
    "id": int | None,
    "slot": int | None,
    "rare": int | str | None,
    "common": int | str | None,
    "gone": bool,
})

_Runner = TypedDict("_Runner", {
    "slot": int,
    "run": int,
    "full_tick": int | None,
    "haste": bool,
    "slow": bool,
})

_ScriptChoice = TypedDict("_ScriptChoice", {
    "move": int | str | None,
    "targeting": int | None,
})

_ActionScenario = TypedDict("_ActionScenario", {
    "title": str | None,
    "action": Literal['steal'] | Literal['fight'] | Literal['capture'] | Literal['battle'] | Literal['special'] | Literal['spell'] | Literal['victory'] | Literal['flee'] | Literal['metamorph'] | Literal['sketch'] | Literal['control'] | Literal['slots'] | Literal['slot_esper'] | Literal['rage'] | Literal['dance'] | Literal['stumble'] | Literal['script'] | None,
    "want": list[str],
    "now": int | None,
    "offset": int | None,
    "odd_offset": int | None,
    "attacker": int | str | _Fighter | None,
    "target": int | str | _Fighter | None,
    "spell": int | str | _Move | None,
    "special": _Special | None,
    "ticks": int | None,
    "from_behind": bool | None,
    "drops": bool,
    "passes": int | None,
    "monsters": list[int | str | _BeatenMonster],
    "formation": int | str | None,
    "gau": bool | None,
    "shadow": Literal['may_leave'] | Literal['stays'] | None,
    "lead": int | None,
    "difficulty": int,
    "monster_tick": int | None,
    "party": list[int | str | _Runner],
    "choices": list[int | str | _ScriptChoice | None],
    "side_attack": bool,
    "id": int | str | None,
    "moves": list[int | str],
    "home": bool | None,
    "background": int | None,
    "slot_index": int,
    "stops": list[int] | None,
    "no_joker_doom": bool,
})

_ActionOddsReply = TypedDict("_ActionOddsReply", {
    "title": str,
    "about": list[_ActionDetail],
    "odds": list[_ActionChance],
    "never": list[str],
    "damage": _DamageOdds | None,
    "wanted": _ActionChance | None,
    "plan": _DelayPlan | None,
    "groups": list[_OutcomeGroup],
    "indexes": list[_IndexOutcome],
    "spelt_out": _ActionScenario,
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_SeriesFit = TypedDict("_SeriesFit", {
    "series": str,
    "tries": int,
    "indexes": list[int],
    "offsets": list[int] | None,
    "next_delay": int | None,
})

_ActionCalibration = TypedDict("_ActionCalibration", {
    "now": int,
    "offset": int | None,
    "odd_offset": int | None,
})

_ActionRecoverReply = TypedDict("_ActionRecoverReply", {
    "title": str,
    "about": list[_ActionDetail],
    "indexes": list[_IndexOutcome],
    "series": list[_SeriesFit],
    "calibration": _ActionCalibration | None,
    "delay": int | None,
    "advice": list[str],
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_PrizeChance = TypedDict("_PrizeChance", {
    "prize": Literal['joker_doom', 'bahamut', 'esper', 'h_bomb', 'chocobop', 'seven_flush', 'bad_joker_doom', 'lagomorph'],
    "name": str,
    "allowed": bool,
    "odds": _Odds,
    "stops": list[list[int]] | None,
})

_Spin = TypedDict("_Spin", {
    "rig": int,
    "stops": list[int],
    "result": str,
    "slot_index": int,
})

_SlotsWay = TypedDict("_SlotsWay", {
    "echo_screens": int,
    "tonics": int,
    "spins": int,
    "slot_index": int,
})

_SlotsPlan = TypedDict("_SlotsPlan", {
    "prize": Literal['joker_doom', 'bahamut', 'esper', 'h_bomb', 'chocobop', 'seven_flush', 'bad_joker_doom', 'lagomorph'],
    "ways": list[_SlotsWay],
    "indexes": list[int],
    "advice": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_SlotsReply = TypedDict("_SlotsReply", {
    "slot_index": int,
    "no_joker_doom": bool,
    "rig": int,
    "prizes": list[_PrizeChance],
    "spin": _Spin | None,
    "plan": _SlotsPlan | None,
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_ItemChance = TypedDict("_ItemChance", {
    "slot": str,
    "item": int,
    "name": str,
    "odds": _Odds | None,
    "independent": float | None,
})

_StealsByLevel = TypedDict("_StealsByLevel", {
    "rare": list[int],
    "common": list[int],
})

_MonsterEntry = TypedDict("_MonsterEntry", {
    "id": int,
    "name": str,
    "level": int,
    "hp": int,
    "speed": int,
    "power": int,
    "magic": int,
    "defense": int,
    "magic_defense": int,
    "mblock": int,
    "weak": list[Literal['fire', 'ice', 'bolt', 'poison', 'wind', 'pearl', 'earth', 'water']],
    "absorbs": list[Literal['fire', 'ice', 'bolt', 'poison', 'wind', 'pearl', 'earth', 'water']],
    "ignores": list[Literal['fire', 'ice', 'bolt', 'poison', 'wind', 'pearl', 'earth', 'water']],
    "status": list[Literal['blind', 'zombie', 'poison', 'magitek', 'invisible', 'imp', 'petrify', 'dead', 'condemned', 'near_fatal', 'image', 'mute', 'berserk', 'confuse', 'sap', 'sleep', 'dance', 'regen', 'slow', 'haste', 'stop', 'shell', 'safe', 'reflect', 'rage', 'frozen', 'reraise', 'morph', 'chant', 'hide', 'interceptor', 'float']],
    "steals": list[_ItemChance],
    "drops": list[_ItemChance],
    "morphs": list[_ItemChance],
    "by_level": _StealsByLevel | None,
})

_MonstersReply = TypedDict("_MonstersReply", {
    "monsters": list[_MonsterEntry],
    "items": list[int] | None,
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

_EndState = TypedDict("_EndState", {
    "state": _Counters,
    "seed": int | None,
    "latched_zone": int | None,
    "veldt_formations": list[int] | None,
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
    "instruction": str,
    "advice": str | None,
    "cost": int | None,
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
    "end": _EndState,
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
    "unfinished": list[int],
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

_Advice_1 = TypedDict("_Advice_1", {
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
    "advice": _Advice_1 | None,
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

_Unmet = TypedDict("_Unmet", {
    "condition": Literal['avoid'],
    "leg": int,
})

_Unmet_1 = TypedDict("_Unmet_1", {
    "condition": Literal['want'],
    "leg": int,
})

_Unmet_2 = TypedDict("_Unmet_2", {
    "condition": Literal['min_battles'],
    "most": int,
})

_Unmet_3 = TypedDict("_Unmet_3", {
    "condition": Literal['max_battles'],
    "leg": int,
})

_Unmet_4 = TypedDict("_Unmet_4", {
    "condition": Literal['min_resets'],
    "leg": int,
})

_Unmet_5 = TypedDict("_Unmet_5", {
    "condition": Literal['ride'],
    "leg": int,
})

_Unmet_6 = TypedDict("_Unmet_6", {
    "condition": Literal['empty_veldt'],
    "leg": int,
})

_Unmet_7 = TypedDict("_Unmet_7", {
    "condition": Literal['max_detours'],
    "leg": int,
})

_Unmet_8 = TypedDict("_Unmet_8", {
    "condition": Literal['floor'],
    "floor": str,
    "leg": int,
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
    "proved": bool,
    "lower_bound": int | None,
    "headline": str | None,
    "choices": list[_Choice],
    "encounters": list[_Encounter],
    "start": _Start_1,
    "end": _EndState | None,
    "state": _Counters | None,
    "veldt_formations": list[int] | None,
    "floors": dict[str, int],
    "legs": list[_LegView],
    "straight": _Straight,
    "unmet": _Unmet | _Unmet_1 | _Unmet_2 | _Unmet_3 | _Unmet_4 | _Unmet_5 | _Unmet_6 | _Unmet_7 | _Unmet_8 | None,
    "obstacle": _Obstacle | _Obstacle_1 | _Obstacle_2 | None,
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_Restart = TypedDict("_Restart", {
    "seed": int,
    "resets": int,
    "half_resets": int,
    "cost": int,
    "total": int,
    "advice": str,
})

_SeedPlan = TypedDict("_SeedPlan", {
    "seed": int,
    "rank": int | None,
    "cost": int | None,
    "proved": bool,
    "lower_bound": int | None,
    "saved": int | None,
    "battles": int | None,
    "summary": str,
    "choices": list[_Choice],
    "straight": _Straight,
    "resets": _Restart | None,
    "no_answer": str | None,
})

_PlanSeedsReply = TypedDict("_PlanSeedsReply", {
    "seeds": list[_SeedPlan],
    "danger": int,
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_BookReply = TypedDict("_BookReply", {
    "text": str,
    "seeds": list[_SeedPlan],
    "danger": int,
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
    "advice": str | None,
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
    "advice": str | None,
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_Leg = TypedDict("_Leg", {
    "name": str | None,
    "kind": Literal['field'] | Literal['world'] | Literal['veldt'] | Literal['event'] | Literal['save'] | Literal['load'] | Literal['lete'],
    "pack": list[int | str] | int,
    "steps": int | None,
    "rate": int | None,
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
    "hold_down": Literal['sprint_shoes'] | Literal['no_sprint_shoes'] | None,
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

_PlaceGroup = TypedDict("_PlaceGroup", {
    "leg": _Leg,
    "keys": list[str],
    "rate": int | None,
    "formations": list[_Resident],
    "share": _Odds,
    "found_in": str,
    "places": list[int],
})

_Place = TypedDict("_Place", {
    "leg": _Leg,
    "rate": int | None,
    "pack": list[int],
    "formations": list[_Resident],
})

_PlacesReply = TypedDict("_PlacesReply", {
    "groups": list[_PlaceGroup],
    "places": list[_Place],
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_Floor = TypedDict("_Floor", {
    "at_least": int | None,
    "experience": int | None,
    "from": int | str | None,
    "to": int | str | None,
    "points": dict[str, int] | None,
})

_Costs = TypedDict("_Costs", {
    "step": int,
    "detour": int,
    "battle": int,
    "reset": int | None,
    "half_reset": int | None,
    "menu": int | None,
    "open_menu": int | None,
    "drift": int,
    "formations": dict[str, int],
})

_Seen = TypedDict("_Seen", {
    "leg": int | str,
    "step": int | None,
    "formation": int | str | None,
})

_Point = TypedDict("_Point", {
    "leg": int | str,
    "step": int | None,
})

_Route = TypedDict("_Route", {
    "title": str | None,
    "seed": int | None,
    "danger": int | None,
    "state": _Counters | None,
    "min_battles": int,
    "veldt_formations": list[int | str],
    "veldt_grows": bool,
    "veldt_barred": list[int | str],
    "latched_zone": int | None,
    "zones_latch": bool,
    "floors": dict[str, _Floor],
    "max_detours": int | None,
    "costs": _Costs | None,
    "names": dict[str, Any],
    "seen": list[_Seen],
    "tolerance": int,
    "through": _Point | None,
    "danger_unknown": bool,
    "legs": list[_Leg],
})

_ImportReply = TypedDict("_ImportReply", {
    "route": _Route,
    "toml": str,
    "assumptions": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

_SlotInfo = TypedDict("_SlotInfo", {
    "slot": int,
    "checksum": int,
    "map": int,
    "x": int,
    "y": int,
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
    "offset": int,
    "steps": int,
    "phase": int | None,
    "waits": list[_Wait],
    "presses": list[_Press],
    "windows": list[_Window] | None,
    "menu_delay": int | None,
    "advice": list[_Advice],
})

_ActionView = TypedDict("_ActionView", {
    "title": str | None,
    "delay": int | None,
    "index": int | None,
    "advice": list[_Advice],
    "no_answer": str | None,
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
    "proved": bool,
    "legs": list[_LegAhead],
    "no_answer": str | None,
    "notes": list[str],
})

_RouteView = TypedDict("_RouteView", {
    "leg": int | None,
    "name": str | None,
    "step": int,
    "seed": int | None,
    "plan": _RoutePlan | None,
})

_Seen_1 = TypedDict("_Seen_1", {
    "formation": int,
    "monsters": list[int | None],
    "battle_type": Literal['front'] | Literal['back'] | Literal['pincer'] | Literal['side'] | None,
    "preemptive": bool,
    "vigor": list[int | None],
    "frame": int | None,
    "atb": list[int] | None,
})

_Checked = TypedDict("_Checked", {
    "number": int,
    "title": str,
    "seen": _Seen_1,
    "verdict": Literal['fits'] | Literal['mismatch'] | Literal['unchecked'],
    "frames": list[int],
    "reasons": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "text": str,
    "offsets": list[int],
    "request": Any,
})

_Calibration = TypedDict("_Calibration", {
    "scene": Literal['field'] | Literal['world'] | Literal['battle'] | Literal['menu'] | Literal['cutscene'],
    "sprint_shoes": bool,
    "battles": int,
    "offsets": list[int],
    "set_aside": int,
    "text": str,
})

_LiveReply = TypedDict("_LiveReply", {
    "frame": int,
    "state": _Counters,
    "scene": Literal['field'] | Literal['world'] | Literal['battle'] | Literal['menu'] | Literal['cutscene'],
    "screen": Literal['title'] | Literal['load'] | Literal['menu'] | Literal['naming'] | Literal['loading'] | Literal['field'] | Literal['world'] | Literal['battle'] | Literal['cutscene'] | Literal['unknown'],
    "map": int,
    "steps": int,
    "battles": list[_Coming],
    "no_battles": str | None,
    "next": _NextBattle | None,
    "battle_index": int | None,
    "action": _ActionView | None,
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
    "notes": list[str],
})

_RecordedBattle = TypedDict("_RecordedBattle", {
    "leg": int,
    "step": int | None,
    "route_leg": int,
    "route_step": int | None,
    "formation": int | None,
    "title": str | None,
    "map": int,
    "frame": int | None,
    "battle_type": Literal['front'] | Literal['back'] | Literal['pincer'] | Literal['side'] | None,
    "fled": bool,
    "cost": int | None,
})

_Guess = TypedDict("_Guess", {
    "leg": int,
    "text": str,
})

_RecordReply = TypedDict("_RecordReply", {
    "headline": str,
    "legs": list[_Leg],
    "battles": list[_RecordedBattle],
    "state": _Counters | None,
    "route": _Route,
    "toml": str,
    "guesses": list[_Guess],
    "walk_agrees": bool | None,
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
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
    "usual_address": int,
    "agrees": bool,
    "calls": int,
    "differences": int,
    "first_difference": _Difference | None,
    "failure": str | None,
})

_TablePlace = TypedDict("_TablePlace", {
    "name": str,
    "offset": int | None,
    "usual_offset": int,
})

_VerifyReply = TypedDict("_VerifyReply", {
    "agrees": bool,
    "original_table": bool,
    "routines": list[_Verdict],
    "tables": list[_TablePlace],
    "moved": list[str],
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
    place: str | None = None,
    now: int | None = None,
    phase: int | None = None,
    steps: int | None = None,
    sprint_shoes: bool | None = None,
    stairs: bool | None = None,
    magitek: bool | None = None,
    offset: int | None = None,
    every_fourth: bool | None = None,
    run_away: bool | None = None,
    message_speed: int | None = None,
    lead: int | None = None,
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
        place: Where the battle is met. With it, the reply says on which counter to press.
        now: The frame counter (`$021E`) now, which waits are counted from.
        phase: On a field map: `$0047` mod 4 at `now`. Without it there is an answer for each of
            0 to 3.
        steps: The step of an unbroken walk that starts the battle; 1 by default.
        sprint_shoes: Someone wears Sprint Shoes.
        stairs: The steps are on diagonal stairs, where Sprint Shoes do nothing.
        magitek: The party is in the Magitek armor of the opening, where Sprint Shoes do
            nothing.
        offset: The frames from setting off on the last step until the game samples the counter,
            as measured for a scene, a hack or a console. By default it follows from the
            `place`.
        every_fourth: With no `place`: a walk can begin only on every fourth frame, of which
            `now` is one.
        run_away: Also say who gets away on each frame, with L and R held from the start.
        message_speed: The menu's message speed, 1 to 6, which bears on running away; 3 by
            default.
        lead: For running away: the frames by which the battle's clock leads its main loop, as
            measured with no start message. By default it follows from the monsters' entrance.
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
) -> _FramesReply:
    """What a fight does on each of the 60 frames, and when to press for those wanted.

    Keys, as keywords or in `request`:

    Returns a dict of: lineups, battle_speed, frames, odds, wanted, plan, escapes, without_save,
    no_answer, verdict, evidence, notes.
    """

def timing(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    press: int | None = None,
    map: int | None = None,
    rom: FileInput | None = None,
    save: FileInput | None = None,
    save_slot: int | None = None,
    work_ram: FileInput | None = None,
    title: str | None = None,
    battle_speed: int | None = None,
    want: Sequence[str] | None = None,
    place: str | None = None,
    now: int | None = None,
    phase: int | None = None,
    steps: int | None = None,
    sprint_shoes: bool | None = None,
    stairs: bool | None = None,
    magitek: bool | None = None,
    offset: int | None = None,
    every_fourth: bool | None = None,
    run_away: bool | None = None,
    message_speed: int | None = None,
    lead: int | None = None,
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
) -> _TimingReply:
    """How a fight starts if the direction is pressed at one value of the frame counter.

    Keys, as keywords or in `request`:
        press: The frame counter just before the first frame on which the direction is held.
            `phase` is read at this moment, unless `now` names another.
        map: The map's number. For information only.
        rom: A ROM of the game or of a hack.
        save: A save file (`.srm`); or a save state or a whole dump of work RAM, for the game in
            play.
        save_slot: The save's slot, 1 to 3; by default the one last saved to.
        work_ram: In place of a save file: a save state, or work RAM from `$0000`, 8 KiB or
            more.
        title: A heading for the results.
        battle_speed: The menu's battle speed, 1 to 6; 3 by default.
        want: Conditions that the start should meet, such as `preemptive` or `Terra first`.
        place: Where the battle is met. With it, the reply says on which counter to press.
        now: The frame counter (`$021E`) now, which waits are counted from.
        phase: On a field map: `$0047` mod 4 at `now`. Without it there is an answer for each of
            0 to 3.
        steps: The step of an unbroken walk that starts the battle; 1 by default.
        sprint_shoes: Someone wears Sprint Shoes.
        stairs: The steps are on diagonal stairs, where Sprint Shoes do nothing.
        magitek: The party is in the Magitek armor of the opening, where Sprint Shoes do
            nothing.
        offset: The frames from setting off on the last step until the game samples the counter,
            as measured for a scene, a hack or a console. By default it follows from the
            `place`.
        every_fourth: With no `place`: a walk can begin only on every fourth frame, of which
            `now` is one.
        run_away: Also say who gets away on each frame, with L and R held from the start.
        message_speed: The menu's message speed, 1 to 6, which bears on running away; 3 by
            default.
        lead: For running away: the frames by which the battle's clock leads its main loop, as
            measured with no start message. By default it follows from the monsters' entrance.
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

    Returns a dict of: phase, set_off, frame, variant, battle_type, preemptive, timers, vigor,
    condemned, atb, atb_rate, full_tick, rng_index, rng_calls, ready_order, wanted, phases,
    lineups, no_answer, evidence, notes.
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
    place: str | None = None,
    now: int | None = None,
    phase: int | None = None,
    steps: int | None = None,
    sprint_shoes: bool | None = None,
    stairs: bool | None = None,
    magitek: bool | None = None,
    offset: int | None = None,
    every_fourth: bool | None = None,
    run_away: bool | None = None,
    message_speed: int | None = None,
    lead: int | None = None,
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
        place: Where the battle is met. With it, the reply says on which counter to press.
        now: The frame counter (`$021E`) now, which waits are counted from.
        phase: On a field map: `$0047` mod 4 at `now`. Without it there is an answer for each of
            0 to 3.
        steps: The step of an unbroken walk that starts the battle; 1 by default.
        sprint_shoes: Someone wears Sprint Shoes.
        stairs: The steps are on diagonal stairs, where Sprint Shoes do nothing.
        magitek: The party is in the Magitek armor of the opening, where Sprint Shoes do
            nothing.
        offset: The frames from setting off on the last step until the game samples the counter,
            as measured for a scene, a hack or a console. By default it follows from the
            `place`.
        every_fourth: With no `place`: a walk can begin only on every fourth frame, of which
            `now` is one.
        run_away: Also say who gets away on each frame, with L and R held from the start.
        message_speed: The menu's message speed, 1 to 6, which bears on running away; 3 by
            default.
        lead: For running away: the frames by which the battle's clock leads its main loop, as
            measured with no start message. By default it follows from the monsters' entrance.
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

    Returns a dict of: lineups, frames, trials, offsets, suspects, advice, no_answer, evidence,
    notes.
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

    Returns a dict of: cost, moves, no_answer, phases, evidence, notes.
    """

def action(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    index: int | None = None,
    trace: bool | None = None,
    rom: FileInput | None = None,
    save: FileInput | None = None,
    save_slot: int | None = None,
    work_ram: FileInput | None = None,
    title: str | None = None,
    action: str | None = None,
    want: Sequence[str] | None = None,
    now: int | None = None,
    offset: int | None = None,
    odd_offset: int | None = None,
    attacker: int | str | Mapping[Any, Any] | None = None,
    target: int | str | Mapping[Any, Any] | None = None,
    spell: int | str | Mapping[Any, Any] | None = None,
    special: Mapping[Any, Any] | None = None,
    ticks: int | None = None,
    from_behind: bool | None = None,
    drops: bool | None = None,
    passes: int | None = None,
    monsters: Sequence[int | str | Mapping[Any, Any]] | None = None,
    formation: int | str | None = None,
    gau: bool | None = None,
    shadow: str | None = None,
    lead: int | None = None,
    difficulty: int | None = None,
    monster_tick: int | None = None,
    party: Sequence[int | str | Mapping[Any, Any]] | None = None,
    choices: Sequence[int | str | Mapping[Any, Any] | None] | None = None,
    side_attack: bool | None = None,
    id: int | str | None = None,
    moves: Sequence[int | str] | None = None,
    home: bool | None = None,
    background: int | None = None,
    slot_index: int | None = None,
    stops: Sequence[int] | None = None,
    no_joker_doom: bool | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _ActionReply:
    """What an action inside a fight does if it begins at one index.

    Keys, as keywords or in `request`:
        index: The battle index (`$BE`) as the action begins. Only `slots` needs none.
        trace: Also list every draw.
        rom: A ROM of the game or of a hack.
        save: A save file (`.srm`); or a save state or a whole dump of work RAM, for the game in
            play.
        save_slot: The save's slot, 1 to 3; by default the one last saved to.
        work_ram: In place of a save file: a save state, or work RAM from `$0000`, 8 KiB or
            more.
        title: A heading for replies.
        action: What is done.
        want: Results that are wanted, such as `rare`, `kill` or `at least 500 damage`; all must
            hold.
        now: The battle index (`$BE`) now, from which delays are counted; by default that of a
            state in battle.
        offset: How far the index moves from confirming until the action begins, after an even
            delay.
        odd_offset: The same after an odd delay.
        attacker: Who does it.
        target: To whom. In a battle under way, by default the only monster left.
        spell: For `spell`: its name or number in the ROM, or its keys.
        special: For `battle`: the blow is a Special, with these changes.
        ticks: For `fight`: the battle's clock (`$3A3E`). Desperation attacks begin at 768.
        from_behind: The attacker is at the target's back, in a side attack or a pincer.
        drops: For an attack: a kill ends the battle, so follow it with the drops. `monsters` or
            `formation` implies this.
        passes: The main loop's passes from that kill to the drops: 1, or 3 and more if the
            monster has a counter script.
        monsters: For drops: all the monsters of the battle.
        formation: In place of `monsters`: a formation in the ROM, by number or by its monsters.
        gau: For drops: Gau is waiting on the Veldt, and it is a front attack.
        shadow: For drops: Shadow is in the party.
        lead: For `flee`: by tick t the main loop has made 2t - `lead` passes.
        difficulty: For `flee`: 2 for each monster, 6 if it is hard to run from; 0 if preemptive
            or from the side.
        monster_tick: For `flee`: the first tick on which a monster's gauge is full; none if no
            gauge moves.
        party: For `flee`: the characters. For `script`: the slots of the living.
        choices: For `script`: the line's one or three choices.
        side_attack: For `script`: the party is on both sides of the monsters.
        id: For `rage`: the monster. For `dance` and `stumble`: the dance. A name or a number.
        moves: In place of `id`: a Rage's two moves, or a Dance's four.
        home: For `stumble`: the background is the dance's own.
        background: In place of `home`: the background's number (`$11E2`), to look up with `id`.
        slot_index: For `slots`: their own index (`$72`), which is 0 as a battle starts.
        stops: For `slots`: where the three presses would halt the reels if left alone, each 0
            to 15.
        no_joker_doom: For `slots`: the formation forbids Joker Doom.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: steal, success, item, strikes, hp, killed, counter, ending, drops, stop,
    tick, checks, ready, leave, result, move, stumbled, choice, targets, rng_index, rng_calls,
    rig, stops, slot_index, words, wanted, title, about, trace, draws, evidence, notes.
    """

def action_odds(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    rom: FileInput | None = None,
    save: FileInput | None = None,
    save_slot: int | None = None,
    work_ram: FileInput | None = None,
    title: str | None = None,
    action: str | None = None,
    want: Sequence[str] | None = None,
    now: int | None = None,
    offset: int | None = None,
    odd_offset: int | None = None,
    attacker: int | str | Mapping[Any, Any] | None = None,
    target: int | str | Mapping[Any, Any] | None = None,
    spell: int | str | Mapping[Any, Any] | None = None,
    special: Mapping[Any, Any] | None = None,
    ticks: int | None = None,
    from_behind: bool | None = None,
    drops: bool | None = None,
    passes: int | None = None,
    monsters: Sequence[int | str | Mapping[Any, Any]] | None = None,
    formation: int | str | None = None,
    gau: bool | None = None,
    shadow: str | None = None,
    lead: int | None = None,
    difficulty: int | None = None,
    monster_tick: int | None = None,
    party: Sequence[int | str | Mapping[Any, Any]] | None = None,
    choices: Sequence[int | str | Mapping[Any, Any] | None] | None = None,
    side_attack: bool | None = None,
    id: int | str | None = None,
    moves: Sequence[int | str] | None = None,
    home: bool | None = None,
    background: int | None = None,
    slot_index: int | None = None,
    stops: Sequence[int] | None = None,
    no_joker_doom: bool | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _ActionOddsReply:
    """What an action does from each of the 256 indexes.

    Keys, as keywords or in `request`:
        rom: A ROM of the game or of a hack.
        save: A save file (`.srm`); or a save state or a whole dump of work RAM, for the game in
            play.
        save_slot: The save's slot, 1 to 3; by default the one last saved to.
        work_ram: In place of a save file: a save state, or work RAM from `$0000`, 8 KiB or
            more.
        title: A heading for replies.
        action: What is done.
        want: Results that are wanted, such as `rare`, `kill` or `at least 500 damage`; all must
            hold.
        now: The battle index (`$BE`) now, from which delays are counted; by default that of a
            state in battle.
        offset: How far the index moves from confirming until the action begins, after an even
            delay.
        odd_offset: The same after an odd delay.
        attacker: Who does it.
        target: To whom. In a battle under way, by default the only monster left.
        spell: For `spell`: its name or number in the ROM, or its keys.
        special: For `battle`: the blow is a Special, with these changes.
        ticks: For `fight`: the battle's clock (`$3A3E`). Desperation attacks begin at 768.
        from_behind: The attacker is at the target's back, in a side attack or a pincer.
        drops: For an attack: a kill ends the battle, so follow it with the drops. `monsters` or
            `formation` implies this.
        passes: The main loop's passes from that kill to the drops: 1, or 3 and more if the
            monster has a counter script.
        monsters: For drops: all the monsters of the battle.
        formation: In place of `monsters`: a formation in the ROM, by number or by its monsters.
        gau: For drops: Gau is waiting on the Veldt, and it is a front attack.
        shadow: For drops: Shadow is in the party.
        lead: For `flee`: by tick t the main loop has made 2t - `lead` passes.
        difficulty: For `flee`: 2 for each monster, 6 if it is hard to run from; 0 if preemptive
            or from the side.
        monster_tick: For `flee`: the first tick on which a monster's gauge is full; none if no
            gauge moves.
        party: For `flee`: the characters. For `script`: the slots of the living.
        choices: For `script`: the line's one or three choices.
        side_attack: For `script`: the party is on both sides of the monsters.
        id: For `rage`: the monster. For `dance` and `stumble`: the dance. A name or a number.
        moves: In place of `id`: a Rage's two moves, or a Dance's four.
        home: For `stumble`: the background is the dance's own.
        background: In place of `home`: the background's number (`$11E2`), to look up with `id`.
        slot_index: For `slots`: their own index (`$72`), which is 0 as a battle starts.
        stops: For `slots`: where the three presses would halt the reels if left alone, each 0
            to 15.
        no_joker_doom: For `slots`: the formation forbids Joker Doom.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: title, about, odds, never, damage, wanted, plan, groups, indexes,
    spelt_out, no_answer, evidence, notes.
    """

def action_recover(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    seen: Sequence[str] | None = None,
    trials: Sequence[Mapping[Any, Any]] | None = None,
    rom: FileInput | None = None,
    save: FileInput | None = None,
    save_slot: int | None = None,
    work_ram: FileInput | None = None,
    title: str | None = None,
    action: str | None = None,
    want: Sequence[str] | None = None,
    now: int | None = None,
    offset: int | None = None,
    odd_offset: int | None = None,
    attacker: int | str | Mapping[Any, Any] | None = None,
    target: int | str | Mapping[Any, Any] | None = None,
    spell: int | str | Mapping[Any, Any] | None = None,
    special: Mapping[Any, Any] | None = None,
    ticks: int | None = None,
    from_behind: bool | None = None,
    drops: bool | None = None,
    passes: int | None = None,
    monsters: Sequence[int | str | Mapping[Any, Any]] | None = None,
    formation: int | str | None = None,
    gau: bool | None = None,
    shadow: str | None = None,
    lead: int | None = None,
    difficulty: int | None = None,
    monster_tick: int | None = None,
    party: Sequence[int | str | Mapping[Any, Any]] | None = None,
    choices: Sequence[int | str | Mapping[Any, Any] | None] | None = None,
    side_attack: bool | None = None,
    id: int | str | None = None,
    moves: Sequence[int | str] | None = None,
    home: bool | None = None,
    background: int | None = None,
    slot_index: int | None = None,
    stops: Sequence[int] | None = None,
    no_joker_doom: bool | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _ActionRecoverReply:
    """Which index an action began at, from what it was seen to do.

    Keys, as keywords or in `request`:
        seen: What it did with no delay, such as `412` or `critical, rare`.
        trials: Further tries, each from the same save state.
        rom: A ROM of the game or of a hack.
        save: A save file (`.srm`); or a save state or a whole dump of work RAM, for the game in
            play.
        save_slot: The save's slot, 1 to 3; by default the one last saved to.
        work_ram: In place of a save file: a save state, or work RAM from `$0000`, 8 KiB or
            more.
        title: A heading for replies.
        action: What is done.
        want: Results that are wanted, such as `rare`, `kill` or `at least 500 damage`; all must
            hold.
        now: The battle index (`$BE`) now, from which delays are counted; by default that of a
            state in battle.
        offset: How far the index moves from confirming until the action begins, after an even
            delay.
        odd_offset: The same after an odd delay.
        attacker: Who does it.
        target: To whom. In a battle under way, by default the only monster left.
        spell: For `spell`: its name or number in the ROM, or its keys.
        special: For `battle`: the blow is a Special, with these changes.
        ticks: For `fight`: the battle's clock (`$3A3E`). Desperation attacks begin at 768.
        from_behind: The attacker is at the target's back, in a side attack or a pincer.
        drops: For an attack: a kill ends the battle, so follow it with the drops. `monsters` or
            `formation` implies this.
        passes: The main loop's passes from that kill to the drops: 1, or 3 and more if the
            monster has a counter script.
        monsters: For drops: all the monsters of the battle.
        formation: In place of `monsters`: a formation in the ROM, by number or by its monsters.
        gau: For drops: Gau is waiting on the Veldt, and it is a front attack.
        shadow: For drops: Shadow is in the party.
        lead: For `flee`: by tick t the main loop has made 2t - `lead` passes.
        difficulty: For `flee`: 2 for each monster, 6 if it is hard to run from; 0 if preemptive
            or from the side.
        monster_tick: For `flee`: the first tick on which a monster's gauge is full; none if no
            gauge moves.
        party: For `flee`: the characters. For `script`: the slots of the living.
        choices: For `script`: the line's one or three choices.
        side_attack: For `script`: the party is on both sides of the monsters.
        id: For `rage`: the monster. For `dance` and `stumble`: the dance. A name or a number.
        moves: In place of `id`: a Rage's two moves, or a Dance's four.
        home: For `stumble`: the background is the dance's own.
        background: In place of `home`: the background's number (`$11E2`), to look up with `id`.
        slot_index: For `slots`: their own index (`$72`), which is 0 as a battle starts.
        stops: For `slots`: where the three presses would halt the reels if left alone, each 0
            to 15.
        no_joker_doom: For `slots`: the formation forbids Joker Doom.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: title, about, indexes, series, calibration, delay, advice, no_answer,
    evidence, notes.
    """

def slots(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    rom: FileInput | None = None,
    save: FileInput | None = None,
    save_slot: int | None = None,
    work_ram: FileInput | None = None,
    slot_index: int | None = None,
    no_joker_doom: bool | None = None,
    formation: int | str | None = None,
    want: str | None = None,
    stops: Sequence[int] | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _SlotsReply:
    """What the Slots allow, and how to get a prize.

    Keys, as keywords or in `request`:
        rom: A ROM of the game or of a hack.
        save: A save file (`.srm`); or a save state or a whole dump of work RAM, for the game in
            play.
        save_slot: The save's slot, 1 to 3; by default the one last saved to.
        work_ram: In place of a save file: a save state, or work RAM from `$0000`, 8 KiB or
            more.
        slot_index: The Slots' own index (`$72`). By default that of a state in battle, or 0, as
            a battle starts.
        no_joker_doom: The formation forbids Joker Doom.
        formation: A formation in the ROM, to look that up; by default that of a state in
            battle.
        want: The prize to plan for; by default Joker Doom, which is then no condition.
        stops: Also spin once: where the three presses would halt the reels if left alone, each
            0 to 15.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: slot_index, no_joker_doom, rig, prizes, spin, plan, no_answer, evidence,
    notes.
    """

def monsters(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    rom: FileInput | None = None,
    text: int | str | None = None,
    item: int | str | None = None,
    level: int | None = None,
    sneak_ring: bool | None = None,
    all_levels: bool | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _MonstersReply:
    """The monsters of a ROM, with what can be stolen from them, dropped, or made by Metamorph.

    Keys, as keywords or in `request`:
        rom: A ROM of the game or of a hack.
        text: Only the monsters with this in their name, or the one with this number.
        item: Only those that can give an item with this name or number; part of a name will do.
        level: The thief's level, 1 to 99, which the odds of a steal depend on.
        sneak_ring: The thief wears a Sneak Ring.
        all_levels: Also give the odds of each steal at every level.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: monsters, items, no_answer, evidence, notes.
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
    zones_latch: bool | None = None,
    floors: Mapping[Any, Any] | None = None,
    max_detours: int | None = None,
    costs: Mapping[Any, Any] | None = None,
    names: Mapping[Any, Any] | None = None,
    seen: Sequence[Mapping[Any, Any]] | None = None,
    tolerance: int | None = None,
    through: Mapping[Any, Any] | None = None,
    danger_unknown: bool | None = None,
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
        veldt_barred: Formations that never join the Veldt list. A ROM adds its own.
        latched_zone: The world map's zone that is latched at the start; by default none.
        zones_latch: A ROM fills in `zone` and `stale` for each leg with an `x` and `y`, so that
            a zone holds past its border as it does in the game. Opening the menu on such a leg
            implies it.
        floors: By name, the points that a plan must gain on the legs that count for it.
        max_detours: The most legs that a plan may lengthen; by default any number.
        costs: What a plan pays for.
        names: Formations' monsters by number, such as `44 = "Were-Rat, Repo Man"`, for want of
            a ROM.
        seen: For finding the seed: the battles met so far, in order.
        tolerance: For finding the seed: by how many steps each count in `seen` may be off,
            either way.
        through: For finding the seed: how far the player has come; by default, to the last
            battle seen.
        danger_unknown: For finding the seed: every starting danger is tried.
        legs: The legs, in the order they are played.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: encounters, state, veldt_formations, start, end, legs, trace, evidence,
    notes.
    """

def walk_odds(
    request: Mapping[str, Any] | None = None,
    /,
) -> _WalkOddsReply:
    """The odds of a route over all 256 seeds. Of its start, only the danger is used.

    Keys, as keywords or in `request`:

    Returns a dict of: battles, formations, unfinished, danger, evidence, notes.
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
    zones_latch: bool | None = None,
    floors: Mapping[Any, Any] | None = None,
    max_detours: int | None = None,
    costs: Mapping[Any, Any] | None = None,
    names: Mapping[Any, Any] | None = None,
    danger_unknown: bool | None = None,
    legs: Sequence[Mapping[Any, Any]] | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _RecoverReply:
    """Which seed a route was walked from, after a fresh load. The route's own seed is not used.

    Keys, as keywords or in `request`:
        seen: For finding the seed: the battles met so far, in order.
        tolerance: For finding the seed: by how many steps each count in `seen` may be off,
            either way.
        danger: Danger at the start; 0 by default.
        partial: The route is not finished, and scripted battles may be left out of `seen`.
            Otherwise `seen` is every battle of the route.
        through: For finding the seed: how far the player has come; by default, to the last
            battle seen.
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
        veldt_barred: Formations that never join the Veldt list. A ROM adds its own.
        latched_zone: The world map's zone that is latched at the start; by default none.
        zones_latch: A ROM fills in `zone` and `stale` for each leg with an `x` and `y`, so that
            a zone holds past its border as it does in the game. Opening the menu on such a leg
            implies it.
        floors: By name, the points that a plan must gain on the legs that count for it.
        max_detours: The most legs that a plan may lengthen; by default any number.
        costs: What a plan pays for.
        names: Formations' monsters by number, such as `44 = "Were-Rat, Repo Man"`, for want of
            a ROM.
        danger_unknown: For finding the seed: every starting danger is tried.
        legs: The legs, in the order they are played.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: seeds, candidates, advice, suspects, next, suspicions, titles, no_answer,
    evidence, notes.
    """

def plan(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    best_effort: bool | None = None,
    memory_mib: int | None = None,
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
    zones_latch: bool | None = None,
    floors: Mapping[Any, Any] | None = None,
    max_detours: int | None = None,
    costs: Mapping[Any, Any] | None = None,
    names: Mapping[Any, Any] | None = None,
    seen: Sequence[Mapping[Any, Any]] | None = None,
    tolerance: int | None = None,
    through: Mapping[Any, Any] | None = None,
    danger_unknown: bool | None = None,
    legs: Sequence[Mapping[Any, Any]] | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _PlanReply:
    """A plan of least cost over extra steps, resets, charms, menus and rides.

    Keys, as keywords or in `request`:
        best_effort: Where a proof is out of reach, give the best plan found in place of an
            error.
        memory_mib: The most memory that the search may take, in MiB.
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
        veldt_barred: Formations that never join the Veldt list. A ROM adds its own.
        latched_zone: The world map's zone that is latched at the start; by default none.
        zones_latch: A ROM fills in `zone` and `stale` for each leg with an `x` and `y`, so that
            a zone holds past its border as it does in the game. Opening the menu on such a leg
            implies it.
        floors: By name, the points that a plan must gain on the legs that count for it.
        max_detours: The most legs that a plan may lengthen; by default any number.
        costs: What a plan pays for.
        names: Formations' monsters by number, such as `44 = "Were-Rat, Repo Man"`, for want of
            a ROM.
        seen: For finding the seed: the battles met so far, in order.
        tolerance: For finding the seed: by how many steps each count in `seen` may be off,
            either way.
        through: For finding the seed: how far the player has come; by default, to the last
            battle seen.
        danger_unknown: For finding the seed: every starting danger is tried.
        legs: The legs, in the order they are played.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: cost, proved, lower_bound, headline, choices, encounters, start, end,
    state, veldt_formations, floors, legs, straight, unmet, obstacle, no_answer, evidence,
    notes.
    """

def plan_seeds(
    request: Mapping[str, Any] | None = None,
    /,
) -> _PlanSeedsReply:
    """The best plan from each of the 256 seeds. Of the route's start, only the danger is used.

    Keys, as keywords or in `request`:

    Returns a dict of: seeds, danger, no_answer, evidence, notes.
    """

def book(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    format: str | None = None,
    best_effort: bool | None = None,
    memory_mib: int | None = None,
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
    zones_latch: bool | None = None,
    floors: Mapping[Any, Any] | None = None,
    max_detours: int | None = None,
    costs: Mapping[Any, Any] | None = None,
    names: Mapping[Any, Any] | None = None,
    seen: Sequence[Mapping[Any, Any]] | None = None,
    tolerance: int | None = None,
    through: Mapping[Any, Any] | None = None,
    danger_unknown: bool | None = None,
    legs: Sequence[Mapping[Any, Any]] | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _BookReply:
    """A route's book: how to tell the seed, the resets worth making, and each seed's sheet.

    Keys, as keywords or in `request`:
        format: The kind of file; HTML by default.
        best_effort: Where a proof is out of reach, give the best plan found in place of an
            error.
        memory_mib: The most memory that the search may take, in MiB.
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
        veldt_barred: Formations that never join the Veldt list. A ROM adds its own.
        latched_zone: The world map's zone that is latched at the start; by default none.
        zones_latch: A ROM fills in `zone` and `stale` for each leg with an `x` and `y`, so that
            a zone holds past its border as it does in the game. Opening the menu on such a leg
            implies it.
        floors: By name, the points that a plan must gain on the legs that count for it.
        max_detours: The most legs that a plan may lengthen; by default any number.
        costs: What a plan pays for.
        names: Formations' monsters by number, such as `44 = "Were-Rat, Repo Man"`, for want of
            a ROM.
        seen: For finding the seed: the battles met so far, in order.
        tolerance: For finding the seed: by how many steps each count in `seen` may be off,
            either way.
        through: For finding the seed: how far the player has come; by default, to the last
            battle seen.
        danger_unknown: For finding the seed: every starting danger is tried.
        legs: The legs, in the order they are played.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: text, seeds, danger, no_answer, evidence, notes.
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

    Returns a dict of: ways, advice, no_answer, evidence.
    """

def lete(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    boarding: int | None = None,
    drift: int | None = None,
    max_drift: int | None = None,
    hold_down: str | None = None,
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
        hold_down: In place of `drift`: the player holds Down from the load in the hideout,
            which gives each seed the drift that was measured for it.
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
    ways, advice, no_answer, evidence, notes.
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

    Returns a dict of: groups, places, no_answer, evidence, notes.
    """

def import_(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    file: FileInput | None = None,
    rom: FileInput | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _ImportReply:
    """Turns a route file of encrouter into a route, which then needs no ROM.

    Keys, as keywords or in `request`:
        file: The file, in any usual encoding.
        rom: The ROM, for the packs, the experience and the names.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: route, toml, assumptions, evidence, notes.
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
    action: Mapping[Any, Any] | None = None,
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
        offset: The frames from setting off on the last step until the game samples the counter,
            in place of the game's own.
        action: An action to time in a battle, with its `want`. The game gives the fighters and
            the index.
        route: A route to plan, as `ff6.plan` takes it. The game gives the counters.
        leg: The leg that the player is on; by default the first on this map.
        step: The steps already taken on that leg.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: frame, state, scene, screen, map, steps, battles, no_battles, next,
    battle_index, action, route, checks, mismatches, calibrations, evidence, warnings, notes.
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
    place: str | None = None,
    now: int | None = None,
    phase: int | None = None,
    steps: int | None = None,
    sprint_shoes: bool | None = None,
    stairs: bool | None = None,
    magitek: bool | None = None,
    offset: int | None = None,
    every_fourth: bool | None = None,
    run_away: bool | None = None,
    message_speed: int | None = None,
    lead: int | None = None,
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
        place: Where the battle is met. With it, the reply says on which counter to press.
        now: The frame counter (`$021E`) now, which waits are counted from.
        phase: On a field map: `$0047` mod 4 at `now`. Without it there is an answer for each of
            0 to 3.
        steps: The step of an unbroken walk that starts the battle; 1 by default.
        sprint_shoes: Someone wears Sprint Shoes.
        stairs: The steps are on diagonal stairs, where Sprint Shoes do nothing.
        magitek: The party is in the Magitek armor of the opening, where Sprint Shoes do
            nothing.
        offset: The frames from setting off on the last step until the game samples the counter,
            as measured for a scene, a hack or a console. By default it follows from the
            `place`.
        every_fourth: With no `place`: a walk can begin only on every fourth frame, of which
            `now` is one.
        run_away: Also say who gets away on each frame, with L and R held from the start.
        message_speed: The menu's message speed, 1 to 6, which bears on running away; 3 by
            default.
        lead: For running away: the frames by which the battle's clock leads its main loop, as
            measured with no start message. By default it follows from the monsters' entrance.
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
    want: Sequence[str] | None = None,
    record: str | None = None,
    action: Mapping[Any, Any] | None = None,
) -> _ScriptReply:
    """A Lua script that draws the next battle, and when to press for it, over the game.

    Keys, as keywords or in `request`:
        emulator: Where it is to run.
        offset: The frames from setting off until the game samples the counter, in place of the
            game's own.
        want: The openings to say when to press for, as conditions; `preemptive or side` by
            default.
        record: A file for the script to record the game to, as `ff6.record` reads it. The
            script opens it, on the computer where it runs.
        action: An action whose 256 outcomes the script shows in battle, with the files that it
            needs.

    Returns a dict of: lua, evidence, notes.
    """

def record(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    recording: FileInput | None = None,
    rom: FileInput | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _RecordReply:
    """Turns a recording of play into a route that can be planned.

    Keys, as keywords or in `request`:
        recording: The recording, as the overlay writes it. It may be gzipped or zipped.
        rom: The ROM. It names the scripted battles, and the route is walked with it as a check.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: headline, legs, battles, state, route, toml, guesses, walk_agrees,
    no_answer, evidence, notes.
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

    Returns a dict of: agrees, original_table, routines, tables, moved, evidence, no_answer,
    notes.
    """
