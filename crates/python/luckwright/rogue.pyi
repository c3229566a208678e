# Written by write_stubs.py from the operations' schemas. Do not edit.

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from ._files import FileInput

_Odds = TypedDict("_Odds", {
    "count": int,
    "of": int,
})

_KindOdds = TypedDict("_KindOdds", {
    "kind": int,
    "name": str,
    "weight": int,
    "worth": int | None,
    "wielded": str | None,
    "thrown": str | None,
    "launcher": str | None,
    "armor_class": int | None,
    "chance": _Odds,
    "overall": _Odds,
})

_ClassOdds = TypedDict("_ClassOdds", {
    "class": Literal['weapon'] | Literal['armor'] | Literal['scroll'] | Literal['potion'] | Literal['ring'] | Literal['stick'] | Literal['food'] | Literal['amulet'] | Literal['gold'],
    "symbol": str,
    "weight": int,
    "chance": _Odds,
    "kinds": list[_KindOdds],
})

_Pools = TypedDict("_Pools", {
    "colours": list[str],
    "stones": list[str],
    "wand_materials": list[str],
    "staff_materials": list[str],
})

_ItemsReply = TypedDict("_ItemsReply", {
    "classes": list[_ClassOdds],
    "pools": _Pools,
    "creatable": list[str],
    "monsters": list[str],
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_RngReply = TypedDict("_RngReply", {
    "state": str,
    "values": list[int] | None,
    "value": int | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_RogueIdentity = TypedDict("_RogueIdentity", {
    "class": Literal['weapon'] | Literal['armor'] | Literal['scroll'] | Literal['potion'] | Literal['ring'] | Literal['stick'] | Literal['food'] | Literal['amulet'] | Literal['gold'],
    "appearance": str,
    "kind": int,
    "name": str,
})

_Identified = TypedDict("_Identified", {
    "scrolls": list[int],
    "potions": list[int],
    "rings": list[int],
    "sticks": list[int],
})

_LegendEntry = TypedDict("_LegendEntry", {
    "symbol": str,
    "meaning": str,
})

_RogueCharacter = TypedDict("_RogueCharacter", {
    "rank": int,
    "title": str | None,
    "strength": int,
    "hp": int,
    "max_hp": int,
    "experience": int,
    "armor": int,
    "weapon": str,
    "left_ring": str | None,
    "right_ring": str | None,
    "summary": str,
})

_RoguePackItem = TypedDict("_RoguePackItem", {
    "letter": str,
    "symbol": str,
    "name": str,
    "appearance": str | None,
    "identified": bool | None,
    "in_use": str | None,
    "class": Literal['weapon'] | Literal['armor'] | Literal['scroll'] | Literal['potion'] | Literal['ring'] | Literal['stick'] | Literal['food'] | Literal['amulet'] | Literal['gold'],
    "kind": int | None,
    "amount": int | None,
    "count": int | None,
    "to_hit": int | None,
    "damage": int | None,
    "armor": int | None,
    "bonus": int | None,
    "charges": int | None,
    "cursed": bool | None,
})

_RogueThing = TypedDict("_RogueThing", {
    "x": int,
    "y": int,
    "symbol": str,
    "name": str,
    "detail": str | None,
})

_RogueFullMap = TypedDict("_RogueFullMap", {
    "view": list[str],
    "legend": list[_LegendEntry],
    "things": list[_RogueThing],
})

_RogueSearching = TypedDict("_RogueSearching", {
    "door": _Odds,
    "trap": _Odds,
    "searches_for_a_door": list[int],
    "advice": str,
})

_RngReply_1 = TypedDict("_RngReply_1", {
    "path": str | None,
    "name": str,
    "depth": int,
    "gold": int,
    "player": list[Any],
    "state": str,
    "debug_flag": int,
    "seed": str | None,
    "scrolls": list[str],
    "potions": list[str],
    "rings": list[str],
    "sticks": list[str],
    "identities": list[_RogueIdentity],
    "identified": _Identified,
    "view": list[str],
    "legend": list[_LegendEntry],
    "build": Literal['retail'] | Literal['nitros9'] | Literal['nitros9_sound'] | Literal['nitros9_2023'] | None,
    "damaged": bool,
    "warnings": list[str],
    "deepest": int,
    "on_stairs": bool,
    "character": _RogueCharacter,
    "pack": list[_RoguePackItem],
    "level": _RogueFullMap,
    "searching": _RogueSearching,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_KitItem = TypedDict("_KitItem", {
    "letter": str,
    "name": str,
})

_RogueDraw = TypedDict("_RogueDraw", {
    "subject": str,
    "purpose": str,
    "call": str,
    "range": int,
    "raw": int,
    "value": int,
    "meaning": str | None,
})

_NewGameReply = TypedDict("_NewGameReply", {
    "seed": str,
    "state_after_seeding": str,
    "scrolls": list[str],
    "potions": list[str],
    "rings": list[str],
    "sticks": list[str],
    "identities": list[_RogueIdentity],
    "arrows": int,
    "kit": list[_KitItem],
    "state_after_kit": str,
    "trace": list[_RogueDraw] | None,
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Room = TypedDict("_Room", {
    "type": Literal['normal'] | Literal['gone'] | Literal['maze'],
    "x": int,
    "y": int,
    "w": int,
    "h": int,
    "dark": bool | None,
})

_PlacedItem = TypedDict("_PlacedItem", {
    "x": int,
    "y": int,
    "class": Literal['weapon'] | Literal['armor'] | Literal['scroll'] | Literal['potion'] | Literal['ring'] | Literal['stick'] | Literal['food'] | Literal['amulet'] | Literal['gold'],
    "kind": int | None,
    "amount": int | None,
    "count": int | None,
    "bonus": int | None,
    "cursed": bool | None,
    "charges": int | None,
})

_RogueItem = TypedDict("_RogueItem", {
    "class": Literal['weapon'] | Literal['armor'] | Literal['scroll'] | Literal['potion'] | Literal['ring'] | Literal['stick'] | Literal['food'] | Literal['amulet'] | Literal['gold'],
    "kind": int | None,
    "amount": int | None,
    "count": int | None,
    "bonus": int | None,
    "cursed": bool | None,
    "charges": int | None,
})

_PlacedMonster = TypedDict("_PlacedMonster", {
    "x": int,
    "y": int,
    "letter": str,
    "hp": int,
    "awake": bool,
    "disguise": str | None,
    "carries": _RogueItem | None,
})

_Overrun = TypedDict("_Overrun", {
    "nesting": int,
    "limit": int,
    "risk": Literal['none'] | Literal['near'] | Literal['overrun'],
})

_LevelReply = TypedDict("_LevelReply", {
    "seed": str | None,
    "build": Literal['retail'] | Literal['nitros9'] | Literal['nitros9_sound'] | Literal['nitros9_2023'],
    "depth": int,
    "rooms": list[_Room],
    "map": list[str],
    "view": list[str],
    "legend": list[_LegendEntry],
    "things": list[_RogueThing],
    "objects": list[_PlacedItem],
    "monsters": list[_PlacedMonster],
    "stairs": list[Any],
    "player": list[Any],
    "secret_doors": list[list[Any]],
    "traps": list[list[int]],
    "state": str,
    "pool_used": int,
    "hunger_count": int,
    "overrun": _Overrun,
    "trace": list[_RogueDraw] | None,
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_RogueNearTitle = TypedDict("_RogueNearTitle", {
    "typed": str,
    "title": str,
    "seeds": int,
})

_SeedFields = TypedDict("_SeedFields", {
    "build": Literal['retail'] | Literal['nitros9'] | Literal['nitros9_sound'] | Literal['nitros9_2023'] | None,
    "return_address": int | None,
    "keyboard_byte": int | None,
    "process_id": int | None,
    "user_id": int | None,
    "stack_byte": int | None,
    "second": int | None,
    "tick_after": int | None,
})

_Agreed = TypedDict("_Agreed", {
    "scrolls": list[str | None],
    "potions": list[str | None],
    "rings": list[str | None],
    "sticks": list[str | None],
})

_RogueCandidate = TypedDict("_RogueCandidate", {
    "kind": int,
    "name": str,
    "odds": _Odds,
})

_Guess = TypedDict("_Guess", {
    "class": Literal['weapon'] | Literal['armor'] | Literal['scroll'] | Literal['potion'] | Literal['ring'] | Literal['stick'] | Literal['food'] | Literal['amulet'] | Literal['gold'],
    "appearance": str,
    "candidates": list[_RogueCandidate],
    "occurs": _Odds,
})

_RogueSuggestion = TypedDict("_RogueSuggestion", {
    "action": str,
    "leaves_at_most": int | None,
})

_RogueFault = TypedDict("_RogueFault", {
    "observation": str,
    "kind": Literal['impossible'] | Literal['contradiction'] | Literal['no_such_title'] | Literal['suspect'],
    "reason": str,
    "near_titles": list[str],
})

_RecoverReply = TypedDict("_RecoverReply", {
    "verdict": str,
    "sure": bool,
    "near_titles": list[_RogueNearTitle],
    "count": int,
    "searched": int,
    "seeds": list[_SeedFields],
    "short_seeds": list[str],
    "builds": list[Literal['retail'] | Literal['nitros9'] | Literal['nitros9_sound'] | Literal['nitros9_2023']],
    "agreed": _Agreed | None,
    "guesses": list[_Guess],
    "suggestions": list[_RogueSuggestion],
    "faults": list[_RogueFault],
    "no_answer": str | None,
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_ConditionOdds = TypedDict("_ConditionOdds", {
    "condition": str,
    "odds": _Odds,
})

_RogueMatch = TypedDict("_RogueMatch", {
    "seed": str,
    "stairs_distance": int,
    "gold": int,
    "items": list[str],
    "monsters": str,
    "risk": Literal['none'] | Literal['near'] | Literal['overrun'],
})

_SearchReply = TypedDict("_SearchReply", {
    "build": Literal['retail'] | Literal['nitros9'] | Literal['nitros9_sound'] | Literal['nitros9_2023'],
    "odds": _Odds,
    "conditions": list[_ConditionOdds],
    "matches": list[_RogueMatch],
    "at_risk": int,
    "unpredictable": int,
    "no_answer": str | None,
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_SavedGame = TypedDict("_SavedGame", {
    "path": str | None,
    "name": str,
    "depth": int,
    "gold": int,
    "player": list[Any],
    "state": str,
    "debug_flag": int,
    "seed": str | None,
    "scrolls": list[str],
    "potions": list[str],
    "rings": list[str],
    "sticks": list[str],
    "identities": list[_RogueIdentity],
    "identified": _Identified,
    "view": list[str],
    "legend": list[_LegendEntry],
    "build": Literal['retail'] | Literal['nitros9'] | Literal['nitros9_sound'] | Literal['nitros9_2023'] | None,
    "damaged": bool,
    "warnings": list[str],
    "deepest": int,
    "on_stairs": bool,
    "character": _RogueCharacter,
    "pack": list[_RoguePackItem],
    "level": _RogueFullMap,
    "searching": _RogueSearching,
})

_DataFile = TypedDict("_DataFile", {
    "path": str | None,
    "debug_flag": int,
})

_SaveReply = TypedDict("_SaveReply", {
    "saves": list[_SavedGame],
    "data_files": list[_DataFile],
    "no_answer": str | None,
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_RogueCost = TypedDict("_RogueCost", {
    "mean": float,
    "median": int,
    "nine_in_ten": int,
    "chances": list[float],
})

_RogueFightOdds = TypedDict("_RogueFightOdds", {
    "letter": str,
    "name": str,
    "x": int | None,
    "y": int | None,
    "hp": int | None,
    "hp_range": list[int],
    "attacks": str,
    "experience": int,
    "share": float | None,
    "only_guards": bool,
    "you_hit": _Odds,
    "it_hits": _Odds,
    "your_damage": list[int],
    "your_mean_damage": float,
    "its_most_damage": int,
    "its_mean_damage": float,
    "win": float | None,
    "win_text": str | None,
    "cost": _RogueCost | None,
    "not_covered": str | None,
    "effect": str | None,
    "verdict": str,
})

_RogueGearChoice = TypedDict("_RogueGearChoice", {
    "name": str,
    "in_use": bool,
    "win": float | None,
    "win_text": str | None,
    "cost": float | None,
    "you_hit": _Odds,
    "your_mean_damage": float,
    "it_hits": _Odds,
    "remark": str | None,
})

_RogueGear = TypedDict("_RogueGear", {
    "advice": str,
    "best": _RogueGearChoice,
    "weapons": list[_RogueGearChoice],
    "armor": list[_RogueGearChoice],
    "rings": list[_RogueGearChoice],
})

_RogueWorkingLine = TypedDict("_RogueWorkingLine", {
    "label": str,
    "text": str,
})

_RogueRoundOdds = TypedDict("_RogueRoundOdds", {
    "round": int,
    "won": float,
    "lost": float,
})

_FightReply = TypedDict("_FightReply", {
    "verdict": str,
    "build": Literal['retail'] | Literal['nitros9'] | Literal['nitros9_sound'] | Literal['nitros9_2023'],
    "depth": int,
    "deepest": int,
    "character": _RogueCharacter,
    "fight": _RogueFightOdds | None,
    "table": list[_RogueFightOdds],
    "on_level": list[_RogueFightOdds],
    "gear": _RogueGear | None,
    "working": list[_RogueWorkingLine],
    "rounds": list[_RogueRoundOdds],
    "no_answer": str | None,
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_RogueNextLevel = TypedDict("_RogueNextLevel", {
    "second": int,
    "waits": int | None,
    "meets_all": bool,
    "missed": list[str],
    "player": list[Any],
    "room": _Room,
    "stairs": list[Any],
    "stairs_distance": int,
    "gold": int,
    "items": list[str],
    "monsters": str,
    "risk": Literal['none'] | Literal['near'] | Literal['overrun'],
})

_NextReply = TypedDict("_NextReply", {
    "verdict": str,
    "build": Literal['retail'] | Literal['nitros9'] | Literal['nitros9_sound'] | Literal['nitros9_2023'],
    "depth": int,
    "to_change": list[str],
    "steps": list[str],
    "assumptions": list[str],
    "count": int,
    "conditions": list[_ConditionOdds],
    "levels": list[_RogueNextLevel],
    "level": _LevelReply | None,
    "no_answer": str | None,
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Change = TypedDict("_Change", {
    "offset": int,
    "old": int,
    "new": int,
    "purpose": Literal['data'] | Literal['parity'] | Literal['module-crc'] | Literal['sector-crc'],
    "sector": int | None,
    "file_offset": int | None,
})

_SetDebugReply = TypedDict("_SetDebugReply", {
    "output_base64": str,
    "path": str | None,
    "is_save": bool,
    "offset": int,
    "old": int,
    "new": int,
    "changes": list[_Change],
    "open_keys": str,
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_WayIn = TypedDict("_WayIn", {
    "name": str,
    "steps": list[str],
})

_Command = TypedDict("_Command", {
    "key": str,
    "effect": str,
})

_DebugReply = TypedDict("_DebugReply", {
    "ways_in": list[_WayIn],
    "open_keys": str,
    "commands": list[_Command],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Keystroke = TypedDict("_Keystroke", {
    "prompt": str,
    "key": str,
    "meaning": str,
})

_BlessingEffect = TypedDict("_BlessingEffect", {
    "blessing": Literal['blessed'] | Literal['cursed'] | Literal['plain'],
    "key": str,
    "effect": str,
})

_CreateReply = TypedDict("_CreateReply", {
    "open_keys": str,
    "keys": str,
    "thing": str,
    "steps": list[_Keystroke],
    "blessings": list[_BlessingEffect],
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_RestoreSite = TypedDict("_RestoreSite", {
    "offset": int,
    "state": Literal['broken'] | Literal['cured'],
})

_Edited = TypedDict("_Edited", {
    "path": str | None,
    "name": str,
    "old_crc": int,
    "new_crc": int,
})

_PatchReply = TypedDict("_PatchReply", {
    "member": str | None,
    "container": Literal['raw'] | Literal['jvc'] | Literal['vdk'] | Literal['dmk'] | Literal['sdf'] | None,
    "path": str | None,
    "module": str,
    "offset": int,
    "found_by": Literal['context'] | Literal['offset'],
    "state": Literal['unpatched'] | Literal['patched'] | Literal['half-patched'],
    "restore": _RestoreSite | None,
    "modules": list[_Edited],
    "changes": list[_Change],
    "open_keys": str,
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "output_base64": str | None,
})

def items(
    request: Mapping[str, Any] | None = None,
    /,
) -> _ItemsReply:
    """Asks for the catalogue of items.

    Keys, as keywords or in `request`:

    Returns a dict of: classes, pools, creatable, monsters, notes, evidence.
    """

def rng(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    op: str | None = None,
    state: str | None = None,
    count: int | None = None,
    ranges: Sequence[int] | None = None,
    dice: int | None = None,
    sides: int | None = None,
    file: FileInput | None = None,
    seed: str | Mapping[Any, Any] | None = None,
    build: str | None = None,
    return_address: int | None = None,
    keyboard_byte: int | None = None,
    process_id: int | None = None,
    user_id: int | None = None,
    stack_byte: int | None = None,
    second: int | None = None,
    tick_after: int | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _RngReply | _RngReply_1:
    """Steps, draws or seeds the generator.

    Keys, as keywords or in `request`:
        op: What to do.
        state: 26 hex digits, `s0` first.
        count: How many steps.
        ranges: The range of each draw.
        dice: How many dice.
        sides: The sides of each die.
        file: A saved game.
        seed: A seed.
        build: The release; by default the one with this return address, or else `retail`.
        return_address: Where the seeding routine returns to; by default the build's own.
        keyboard_byte: Keyboard polls plus key codes before the game starts, mod 256. Required.
        process_id: The OS-9 process number; default 0.
        user_id: The OS-9 user; default 0.
        stack_byte: The leftover byte at `$5FFF`. Required.
        second: The clock's seconds, 0 to 59. Required.
        tick_after: The clock readings before the second changed, 1 to 11; default 0, no change.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: .
    """

def new_game(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    seed: str | Mapping[Any, Any] | None = None,
    trace: bool | None = None,
    build: str | None = None,
    return_address: int | None = None,
    keyboard_byte: int | None = None,
    process_id: int | None = None,
    user_id: int | None = None,
    stack_byte: int | None = None,
    second: int | None = None,
    tick_after: int | None = None,
) -> _NewGameReply:
    """Starts the game of one seed.

    Keys, as keywords or in `request`:
        seed: The seed.
        trace: Whether to list the draws.
        build: The release; by default the one with this return address, or else `retail`.
        return_address: Where the seeding routine returns to; by default the build's own.
        keyboard_byte: Keyboard polls plus key codes before the game starts, mod 256. Required.
        process_id: The OS-9 process number; default 0.
        user_id: The OS-9 user; default 0.
        stack_byte: The leftover byte at `$5FFF`. Required.
        second: The clock's seconds, 0 to 59. Required.
        tick_after: The clock readings before the second changed, 1 to 11; default 0, no change.

    Returns a dict of: seed, state_after_seeding, scrolls, potions, rings, sticks, identities,
    arrows, kit, state_after_kit, trace, notes, evidence.
    """

def level(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    seed: str | Mapping[Any, Any] | None = None,
    state: str | None = None,
    depth: int | None = None,
    build: str | None = None,
    pool_used: int | None = None,
    hunger_count: int | None = None,
    key_during_build: int | None = None,
    deepest_with_amulet: int | None = None,
    trace: bool | None = None,
) -> _LevelReply:
    """Builds a level.

    Keys, as keywords or in `request`:
        seed: The game's seed. Alone it gives level 1; beside `state` it only says what items
            look like.
        state: The 13 bytes at `$2DE0` as the game starts to build the level, in hex.
        depth: The level's number, 1 to 255. Required with `state`.
        build: The release; by default the seed's, or else `retail`.
        pool_used: The lines in the pack, 0 to 40; default 5.
        hunger_count: The levels built since food was last made.
        key_during_build: The code of a key pressed while the level opens.
        deepest_with_amulet: Once the amulet has been seen, the deepest level reached.
        trace: Whether to list the draws.

    Returns a dict of: seed, build, depth, rooms, map, view, legend, things, objects, monsters,
    stairs, player, secret_doors, traps, state, pool_used, hunger_count, overrun, trace, notes,
    evidence.
    """

def recover(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    titles: Sequence[str] | None = None,
    scrolls: Mapping[Any, Any] | None = None,
    potions: Mapping[Any, Any] | None = None,
    rings: Mapping[Any, Any] | None = None,
    sticks: Mapping[Any, Any] | None = None,
    arrows: int | None = None,
    build: str | None = None,
    user_id: int | None = None,
    ticks: bool | None = None,
    limit: int | None = None,
) -> _RecoverReply:
    """Finds the seeds that fit what was seen. Text may be as the screen shows it, in any case.

    Keys, as keywords or in `request`:
        titles: The titles of unread scrolls.
        scrolls: Identified scrolls: title to name.
        potions: Identified potions: colour to name, such as `{"amber": "healing"}`.
        rings: Identified rings: stone to name.
        sticks: Identified wands and staffs: material to name, such as `{"brass wand":
            "light"}`.
        arrows: The arrows in the starting pack.
        build: The release; by default all four are searched.
        user_id: The OS-9 user.
        ticks: Whether to search seeds in which the clock ticked; by default only if no other
            fits.
        limit: How many seeds to list, up to 10,000; default 20.

    Returns a dict of: verdict, sure, near_titles, count, searched, seeds, short_seeds, builds,
    agreed, guesses, suggestions, faults, no_answer, notes, evidence.
    """

def search(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    min_arrows: int | None = None,
    build: str | None = None,
    user_id: int | None = None,
    stack_byte: int | None = None,
    second: int | None = None,
    limit: int | None = None,
    quick: bool | None = None,
    holds: Sequence[str] | None = None,
    lacks: Sequence[str] | None = None,
    monsters: Sequence[str] | None = None,
    no_monsters: Sequence[str] | None = None,
    max_monsters: int | None = None,
    stairs_within: int | None = None,
    stairs_in_room: bool | None = None,
    min_gold: int | None = None,
    no_trap: bool | None = None,
) -> _SearchReply:
    """Builds level 1 of every base seed of one build. All conditions must hold.

    Keys, as keywords or in `request`:
        min_arrows: The least arrows in the pack.
        build: The release; default `retail`.
        user_id: The OS-9 user.
        stack_byte: Only seeds with this leftover byte.
        second: Only seeds with this second.
        limit: How many seeds to list, up to 10,000; default 20.
        quick: Whether to drop each level at its first failed condition. That is quicker, but
            the conditions are not counted one by one.
        holds: Items or classes that lie on the level. Name one twice to ask for two.
        lacks: Items or classes that do not.
        monsters: Monsters that are on the level, by name or letter.
        no_monsters: Monsters that are not.
        max_monsters: The most monsters.
        stairs_within: The most cells from the player to the stairs, ignoring walls; a diagonal
            counts as one.
        stairs_in_room: Whether the stairs must be in the player's room.
        min_gold: The least gold on the level.
        no_trap: Whether the level must have no trap.

    Returns a dict of: build, odds, conditions, matches, at_risk, unpredictable, no_answer,
    notes, evidence.
    """

def save(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    file: FileInput | None = None,
    member: str | None = None,
    path: str | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _SaveReply:
    """Reads a saved game, or all those on a disk.

    Keys, as keywords or in `request`:
        file: A saved game, `rogue.dat` or an OS-9 disk image; any of them may be zipped.
        member: Which file of a zip.
        path: Which file of a disk: its path, or its name alone.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: saves, data_files, no_answer, notes, evidence.
    """

def fight(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    monster: str | None = None,
    monster_hp: int | None = None,
    before_gaze: bool | None = None,
    all: bool | None = None,
    depth: int | None = None,
    deepest: int | None = None,
    build: str | None = None,
    rank: int | None = None,
    strength: int | None = None,
    hp: int | None = None,
    max_hp: int | None = None,
    experience: int | None = None,
    armor: int | None = None,
    weapon: str | None = None,
    left_ring: str | None = None,
    right_ring: str | None = None,
    file: FileInput | None = None,
    explain: bool | None = None,
    member: str | None = None,
    path: str | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _FightReply:
    """Works out a fight. The character is a new one or the saved game's, changed by any keys
    given.

    Keys, as keywords or in `request`:
        monster: The monster's name or letter; without one, all that can be met at this depth.
        monster_hp: Its hit points, up to 2,000; by default those of the nearest such monster in
            the saved game, or else as its dice make them.
        before_gaze: Whether a medusa's gaze is yet to come; by default only if the saved game
            has her asleep.
        all: With no monster, whether to list all 26.
        depth: The level that the player is on; default 1.
        deepest: The deepest level reached; by default `depth`. Damage is halved while it is 1.
        build: The release; by default the saved game's, or else `retail`.
        rank: The experience level, 1 to 21.
        strength: Strength, 3 to 31.
        hp: Hit points, up to 1,000.
        max_hp: Their maximum.
        experience: Experience points; by default the least for the rank. A wraith's drain kills
            at 0.
        armor: The armor on screen; 1 with none worn.
        weapon: The weapon, such as `+1,+2 long sword` or `none`.
        left_ring: The ring on the left hand, such as `+2 dexterity` or `none`.
        right_ring: The ring on the right hand.
        file: A saved game, or an OS-9 disk image that holds one; it may be zipped.
        explain: Whether to show the working of the fight with `monster`.
        member: Which file of a zip.
        path: Which file of a disk: its path, or its name alone.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: verdict, build, depth, deepest, character, fight, table, on_level, gear,
    working, rounds, no_answer, notes, evidence.
    """

def next(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    file: FileInput | None = None,
    member: str | None = None,
    path: str | None = None,
    file_name: str | None = None,
    build: str | None = None,
    process_id: int | None = None,
    user_id: int | None = None,
    second: int | None = None,
    waits: int | None = None,
    typed_ahead: bool | None = None,
    arrived: Sequence[int] | None = None,
    room_size: Sequence[int] | None = None,
    room_corner: Sequence[int] | None = None,
    stairs: Sequence[int] | None = None,
    holds: Sequence[str] | None = None,
    lacks: Sequence[str] | None = None,
    monsters: Sequence[str] | None = None,
    no_monsters: Sequence[str] | None = None,
    max_monsters: int | None = None,
    stairs_within: int | None = None,
    stairs_in_room: bool | None = None,
    min_gold: int | None = None,
    no_trap: bool | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _NextReply:
    """Lists the 60 levels that can follow, or those that fit what the player saw on arriving.

    Keys, as keywords or in `request`:
        file: A game saved on the stairs, or an OS-9 disk image that holds one; it may be
            zipped.
        member: Which file of a zip.
        path: Which file of a disk: its path, or its name alone.
        file_name: The name as typed to restore it; by default its name on the disk, or else
            `rogue.sav`.
        build: The release that restores it; by default the one that saved it.
        process_id: The OS-9 process number of the restored game; default 3.
        user_id: The OS-9 user; default 0.
        second: Only this second of the clock.
        waits: Only this many polls, mod 256, between the restore and a `>` that is not typed
            ahead.
        typed_ahead: Whether `>` is typed ahead; by default it is, but an arrival is looked for
            both ways.
        arrived: The column and row at which the player arrived.
        room_size: The width and height of the room arrived in, with its walls.
        room_corner: The column and row of that room's top left corner.
        stairs: The column and row of the new level's stairs.
        holds: Items or classes that lie on the level. Name one twice to ask for two.
        lacks: Items or classes that do not.
        monsters: Monsters that are on the level, by name or letter.
        no_monsters: Monsters that are not.
        max_monsters: The most monsters.
        stairs_within: The most cells from the player to the stairs, ignoring walls; a diagonal
            counts as one.
        stairs_in_room: Whether the stairs must be in the player's room.
        min_gold: The least gold on the level.
        no_trap: Whether the level must have no trap.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: verdict, build, depth, to_change, steps, assumptions, count, conditions,
    levels, level, no_answer, notes, evidence.
    """

def play(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    op: str | None = None,
    build: str | None = None,
    state: str | None = None,
    player: Mapping[Any, Any] | None = None,
    monster: Mapping[Any, Any] | None = None,
    depth: int | None = None,
    deepest: int | None = None,
    leftover: int | None = None,
    missile: Mapping[Any, Any] | None = None,
    cells: str | None = None,
    blind: bool | None = None,
    file: FileInput | None = None,
    trace: bool | None = None,
    return_address: int | None = None,
    poll_count: int | None = None,
    pool_used: int | None = None,
    hunger_count: int | None = None,
    file_name: str | None = None,
    process_id: int | None = None,
    user_id: int | None = None,
    second: int | None = None,
    tick_after: int | None = None,
    waits: int | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> dict[str, Any]:
    """Runs one rule of play. Each `op` takes only the keys that it uses.

    Keys, as keywords or in `request`:
        op: Which rule.
        build: The release; default `retail`.
        state: The generator: 26 hex digits, `s0` first.
        player: The player; by default a new character.
        monster: The monster.
        depth: The level that the player is on; default 1.
        deepest: The deepest level reached; by default `depth`.
        leftover: The damage bonus that the last attack left at `$220F`; default 0.
        missile: What is thrown, if the blow is a missile.
        cells: The 3 by 3 cells around the player, by rows: `D` is a secret door and `T` a
            hidden trap.
        blind: Whether the player who searches is blind.
        file: A saved game.
        trace: Whether to list the draws.
        return_address: Where the seeding routine returns to; by default the build's own.
        poll_count: The saved game's count of keyboard polls, 0 to 127. Required.
        pool_used: The lines in the pack; default 5.
        hunger_count: The levels built since food was last made.
        file_name: The file's name as typed. Required.
        process_id: The OS-9 process number. Required.
        user_id: The OS-9 user.
        second: The clock's seconds, 0 to 59. Required.
        tick_after: The clock readings before the second changed, 1 to 11; default 0, no change.
        waits: The polls that pass before `>` is typed; `null` if it is typed ahead.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: trace, notes, evidence.
    """

def set_debug(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    file: FileInput | None = None,
    member: str | None = None,
    path: str | None = None,
    clear: bool | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _SetDebugReply:
    """Makes a copy in which the debug mode is unlocked, or locked again.

    Keys, as keywords or in `request`:
        file: A saved game, `rogue.dat` or an OS-9 disk image; any of them may be zipped.
        member: Which file of a zip.
        path: Which file of a disk; by default its one saved game or, if it has none,
            `rogue.dat`.
        clear: Whether to clear the flag instead.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: output_base64, path, is_save, offset, old, new, changes, open_keys,
    notes, evidence.
    """

def debug(
    request: Mapping[str, Any] | None = None,
    /,
) -> _DebugReply:
    """Asks how to use the debug mode.

    Keys, as keywords or in `request`:

    Returns a dict of: ways_in, open_keys, commands, evidence.
    """

def create(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    thing: str | None = None,
    blessing: str | None = None,
    amount: int | None = None,
) -> _CreateReply:
    """Asks for the keys that create something in the debug mode.

    Keys, as keywords or in `request`:
        thing: An item or monster: `ring of see invisible`, `cursed plate mail`, `scroll 5`,
            `dragon`.
        blessing: For a weapon, an armor or a ring with a bonus; default `plain`.
        amount: For gold, how much.

    Returns a dict of: open_keys, keys, thing, steps, blessings, notes, evidence.
    """

def patch(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    image: FileInput | None = None,
    member: str | None = None,
    emit: str | None = None,
    dry_run: bool | None = None,
    path: str | None = None,
    undo: bool | None = None,
    fix_restore: bool | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _PatchReply:
    """A request that changes an image.

    Keys, as keywords or in `request`:
        image: A disk image or a module file, which may be zipped.
        member: Which file of a zip, where several are images.
        emit: What `output_base64` is to hold.
        dry_run: Only say what would change.
        path: The game's file on the disk; it is searched for if left out.
        undo: Take the patch out.
        fix_restore: In place of the debug mode's patch, the one that lets two NitrOS-9 builds
            restore a game.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: member, container, path, module, offset, found_by, state, restore,
    modules, changes, open_keys, notes, evidence, output_base64.
    """
