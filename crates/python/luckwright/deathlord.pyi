# Written by write_stubs.py from the operations' schemas. Do not edit.

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from ._files import FileInput

_Step = TypedDict("_Step", {
    "name": str,
    "working": str,
    "value": int,
})

_Odds = TypedDict("_Odds", {
    "count": int,
    "of": int,
})

_Tries = TypedDict("_Tries", {
    "percent": int,
    "tries": int | None,
})

_Outcome = TypedDict("_Outcome", {
    "source": Literal['published'] | Literal['wiki'] | Literal['walkthrough'] | Literal['custom'] | Literal['relorded'] | Literal['if_limited'] | Literal['if_wrapped'],
    "score": int | None,
    "threshold": int,
    "odds": _Odds,
    "wraps": bool,
    "success": bool | None,
    "tries": list[_Tries],
    "mean_tries": float | None,
    "mean_hp": float | None,
    "hp": list[int] | None,
    "trace": list[_Step] | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_CheckReply = TypedDict("_CheckReply", {
    "check": Literal['percent'] | Literal['lockpick'] | Literal['smash'] | Literal['search'] | Literal['monster_hit'],
    "title": str,
    "score": int | None,
    "threshold": int | None,
    "successes": int | None,
    "success": bool | None,
    "trace": list[_Step] | None,
    "readings": list[_Outcome],
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_GridRow = TypedDict("_GridRow", {
    "label": str,
    "successes": list[int],
})

_Grid = TypedDict("_Grid", {
    "source": Literal['published'] | Literal['wiki'] | Literal['walkthrough'] | Literal['custom'] | Literal['relorded'] | Literal['if_limited'] | Literal['if_wrapped'],
    "rows_by": str,
    "columns_by": str,
    "columns": list[str],
    "rows": list[_GridRow],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Searcher = TypedDict("_Searcher", {
    "race": Literal['human'] | Literal['toshi'] | Literal['nintoshi'] | Literal['kobito'] | Literal['gnome'] | Literal['obake'] | Literal['troll'] | Literal['ogre'],
    "threshold": int,
    "odds": _Odds,
    "tries": list[_Tries],
})

_TableReply = TypedDict("_TableReply", {
    "title": str,
    "grids": list[_Grid],
    "searchers": list[_Searcher],
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Member = TypedDict("_Member", {
    "name": str,
    "race": Literal['human'] | Literal['toshi'] | Literal['nintoshi'] | Literal['kobito'] | Literal['gnome'] | Literal['obake'] | Literal['troll'] | Literal['ogre'],
    "class": Literal['senshi'] | Literal['kishi'] | Literal['ryoshi'] | Literal['yabanjin'] | Literal['kichigai'] | Literal['samurai'] | Literal['ronin'] | Literal['yakuza'] | Literal['ansatsusha'] | Literal['ninja'] | Literal['shukenja'] | Literal['shisai'] | Literal['shizen'] | Literal['mahotsukai'] | Literal['genkai'] | Literal['kosaku'],
    "level": int,
    "levels_waiting": int,
    "str": int,
    "con": int | None,
    "siz": int,
    "int": int | None,
    "dex": int,
    "cha": int | None,
    "pow": int | None,
    "max_pow": int | None,
    "hp": int | None,
    "max_hp": int | None,
    "armor": int | None,
    "status": int | str | list[Literal['unknown', 'starving', 'poisoned', 'diseased', 'paralyzed', 'stone', 'dead', 'ashes']],
    "gender": int | None,
    "alignment": int | None,
    "age": int | None,
    "food": int | None,
    "gold": int | None,
    "torches": int | None,
    "xp": int | None,
    "has_lock_pick": bool,
})

_Rangeofuint8 = TypedDict("_Rangeofuint8", {
    "start": int,
    "end": int,
})

_Career = TypedDict("_Career", {
    "cap_level": int,
    "wraps": _Rangeofuint8 | None,
})

_Picking = TypedDict("_Picking", {
    "source": Literal['published'] | Literal['wiki'] | Literal['walkthrough'] | Literal['custom'] | Literal['relorded'] | Literal['if_limited'] | Literal['if_wrapped'],
    "odds": _Odds,
    "career": _Career | None,
})

_NextLevel = TypedDict("_NextLevel", {
    "level": int,
    "cost": int,
    "xp_to_go": int | None,
})

_MemberOdds = TypedDict("_MemberOdds", {
    "name": str,
    "conditions": list[str],
    "can_act": bool,
    "ac": int | None,
    "lockpick": list[_Picking],
    "smash": _Odds,
    "smash_mean_hp": float | None,
    "search": _Odds,
    "search_tries": list[_Tries],
    "monster_hit": _Odds | None,
    "next_level": _NextLevel | None,
})

_Choice = TypedDict("_Choice", {
    "member": int,
    "odds": _Odds,
})

_Assignment = TypedDict("_Assignment", {
    "source": Literal['published'] | Literal['wiki'] | Literal['walkthrough'] | Literal['custom'] | Literal['relorded'] | Literal['if_limited'] | Literal['if_wrapped'],
    "lockpick": _Choice | None,
    "lockpick_if_equipped": _Choice | None,
    "smash": _Choice | None,
    "search": _Choice | None,
    "quicker": Literal['pick'] | Literal['smash'] | None,
})

_PartyReply = TypedDict("_PartyReply", {
    "container": Literal['applewin'] | Literal['applewin-binary'] | Literal['dump'] | Literal['relorded'] | Literal['dos-order'] | Literal['prodos-order'] | Literal['nib'] | Literal['woz'] | Literal['typed'],
    "no_answer": str | None,
    "party_name": str | None,
    "party_size": int,
    "leader": int | None,
    "members": list[_Member],
    "chances": list[_MemberOdds],
    "jobs": list[_Assignment],
    "disagreement": str | None,
    "advice": list[str],
    "warnings": list[str],
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Until = TypedDict("_Until", {
    "percent": int,
    "searches": int | None,
})

_Doubt = TypedDict("_Doubt", {
    "race": Literal['human'] | Literal['toshi'] | Literal['nintoshi'] | Literal['kobito'] | Literal['gnome'] | Literal['obake'] | Literal['troll'] | Literal['ogre'],
    "threshold": int,
    "odds": _Odds,
    "tries": list[_Tries],
    "missed": float,
    "still_there": float | None,
    "until": list[_Until],
})

_SearchReply = TypedDict("_SearchReply", {
    "failed": int,
    "prior": float,
    "searchers": list[_Doubt],
    "no_answer": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Need = TypedDict("_Need", {
    "attribute": Literal['str'] | Literal['con'] | Literal['siz'] | Literal['int'] | Literal['dex'] | Literal['cha'] | Literal['pow'],
    "at_least": int,
    "min": int,
    "max": int,
    "odds": _Odds,
})

_RerollAlternative = TypedDict("_RerollAlternative", {
    "distribution": Literal['flat'] | Literal['two-dice'] | Literal['three-dice'],
    "class_minimums": Literal['table'] | Literal['script'],
    "odds": _Odds,
    "rolls": list[_Tries],
})

_RaceOdds = TypedDict("_RaceOdds", {
    "race": Literal['human'] | Literal['toshi'] | Literal['nintoshi'] | Literal['kobito'] | Literal['gnome'] | Literal['obake'] | Literal['troll'] | Literal['ogre'],
    "odds": _Odds,
})

_RerollReply = TypedDict("_RerollReply", {
    "race": Literal['human'] | Literal['toshi'] | Literal['nintoshi'] | Literal['kobito'] | Literal['gnome'] | Literal['obake'] | Literal['troll'] | Literal['ogre'],
    "possible": bool,
    "no_answer": str | None,
    "needs": list[_Need],
    "odds": _Odds,
    "mean_rolls": float | None,
    "rolls": list[_Tries],
    "distribution": Literal['flat'] | Literal['two-dice'] | Literal['three-dice'],
    "alternatives": list[_RerollAlternative],
    "races": list[_RaceOdds],
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_GainOdds = TypedDict("_GainOdds", {
    "roll": int,
    "hp": int | None,
    "odds": _Odds,
    "at_least": _Odds,
    "tries": list[_Tries],
})

_LevelUpReply = TypedDict("_LevelUpReply", {
    "class": Literal['senshi'] | Literal['kishi'] | Literal['ryoshi'] | Literal['yabanjin'] | Literal['kichigai'] | Literal['samurai'] | Literal['ronin'] | Literal['yakuza'] | Literal['ansatsusha'] | Literal['ninja'] | Literal['shukenja'] | Literal['shisai'] | Literal['shizen'] | Literal['mahotsukai'] | Literal['genkai'] | Literal['kosaku'],
    "hit_die": int,
    "modifier": int,
    "gains": list[_GainOdds],
    "mean_hp": float | None,
    "distribution": Literal['flat'] | Literal['two-dice'] | Literal['three-dice'],
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_RaceEntry = TypedDict("_RaceEntry", {
    "id": Literal['human'] | Literal['toshi'] | Literal['nintoshi'] | Literal['kobito'] | Literal['gnome'] | Literal['obake'] | Literal['troll'] | Literal['ogre'],
    "name": str,
    "western_name": str,
    "ranges": dict[str, _Rangeofuint8],
})

_ClassEntry = TypedDict("_ClassEntry", {
    "id": Literal['senshi'] | Literal['kishi'] | Literal['ryoshi'] | Literal['yabanjin'] | Literal['kichigai'] | Literal['samurai'] | Literal['ronin'] | Literal['yakuza'] | Literal['ansatsusha'] | Literal['ninja'] | Literal['shukenja'] | Literal['shisai'] | Literal['shizen'] | Literal['mahotsukai'] | Literal['genkai'] | Literal['kosaku'],
    "name": str,
    "western_name": str,
    "thief": bool,
    "hit_die": int,
    "alignments": list[Literal['good'] | Literal['neutral'] | Literal['evil']],
    "minimums": dict[str, int],
    "races": list[Literal['human'] | Literal['toshi'] | Literal['nintoshi'] | Literal['kobito'] | Literal['gnome'] | Literal['obake'] | Literal['troll'] | Literal['ogre']],
})

_DistributionEntry = TypedDict("_DistributionEntry", {
    "id": Literal['flat'] | Literal['two-dice'] | Literal['three-dice'],
    "meaning": str,
})

_CatalogReply = TypedDict("_CatalogReply", {
    "races": list[_RaceEntry],
    "classes": list[_ClassEntry],
    "attributes": list[Literal['str'] | Literal['con'] | Literal['siz'] | Literal['int'] | Literal['dex'] | Literal['cha'] | Literal['pow']],
    "distributions": list[_DistributionEntry],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Mark = TypedDict("_Mark", {
    "what": str,
    "found": bool,
})

_Access = TypedDict("_Access", {
    "kind": Literal['io-read'] | Literal['unmapped-read'] | Literal['io-write'],
    "address": int,
    "pc": int,
})

_Part = TypedDict("_Part", {
    "addresses": list[int],
    "moves_alone": bool,
    "kind": Literal['linear-congruential'] | Literal['gf2-linear'] | Literal['byte-affine'] | Literal['table-walk'] | Literal['congruential-with-carry'] | Literal['additive-fibonacci'] | Literal['combined'] | None,
    "formula": list[str],
    "period": int | None,
})

_Family = TypedDict("_Family", {
    "kind": Literal['linear-congruential'] | Literal['gf2-linear'] | Literal['byte-affine'] | Literal['table-walk'] | Literal['congruential-with-carry'] | Literal['additive-fibonacci'] | Literal['combined'],
    "name": str,
    "formula": list[str],
    "checked_calls": int,
    "exhaustive": bool,
    "exceptions": list[str],
    "untried_branches": list[int],
    "differing_states": _Odds | None,
    "parts": list[_Part],
})

_Distribution = TypedDict("_Distribution", {
    "basis": Literal['cycle'] | Literal['algebra'] | Literal['sample'],
    "calls": int,
    "counts": list[int],
    "never": list[list[int]],
})

_CyclesOfLength = TypedDict("_CyclesOfLength", {
    "length": int,
    "count": int,
    "starts": list[str],
    "is_current": bool,
})

_Cycles = TypedDict("_Cycles", {
    "addresses": list[int],
    "lengths": list[_CyclesOfLength],
    "states_off_cycles": int,
})

_PercentReading = TypedDict("_PercentReading", {
    "carry": bool,
    "inclusive": bool,
})

_PercentCheck = TypedDict("_PercentCheck", {
    "reading": _PercentReading | None,
    "score_in": str,
    "flag": str,
    "set_on_success": bool,
    "successes": list[int],
})

_RngReply = TypedDict("_RngReply", {
    "phase": Literal['creation'] | Literal['play'],
    "marks": list[_Mark],
    "cpu": Literal['6502'] | Literal['65c02'] | Literal['65816'] | Literal['6809'],
    "entry": int,
    "outputs": list[int],
    "state_addresses": list[int],
    "lead_in": int | None,
    "period": int | None,
    "method": Literal['run'] | Literal['algebra'] | None,
    "lower_bound": int | None,
    "pure": bool,
    "accesses": list[_Access],
    "inputs_that_matter": list[str],
    "family": _Family | None,
    "distribution": _Distribution | None,
    "needs_seed": list[int],
    "empty_reads": list[int],
    "cycles": _Cycles | None,
    "budget_for_cycles": int | None,
    "percent_check": _PercentCheck | None,
    "search_table": int | None,
    "lockpick_cap": int | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "notes": list[str],
})

def check(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    check: str | None = None,
    score: int | None = None,
    class_: str | None = None,
    level: int | None = None,
    dex: int | None = None,
    str: int | None = None,
    siz: int | None = None,
    race: str | None = None,
    to_hit: int | None = None,
    armor: int | None = None,
    ac: int | None = None,
    roll: int | None = None,
    trace: bool | None = None,
    dex_factor: int | None = None,
    cap: str | None = None,
    carry: bool | None = None,
    inclusive: bool | None = None,
    relorded: bool | None = None,
    overflow: str | None = None,
) -> _CheckReply:
    """The odds of one check, and the result of a given roll.

    Keys, as keywords or in `request`:
        check: Which check.
        score: The score of a percent check, 0 to 127.
        class_: The picker's class, by its Japanese or Western name.
        level: The picker's level, 1 to 99. Only a thief class needs it.
        dex: The picker's DEX.
        str: The smasher's STR.
        siz: The smasher's SIZ.
        race: The searcher's race, by its Japanese or Western name.
        to_hit: The monster's to-hit rating.
        armor: The defender's armor as stored: 10 less `ac`.
        ac: The defender's AC on screen.
        roll: A random byte to try.
        trace: Whether to add the working.
        dex_factor: What each point of DEX over 12 adds in lock picking: 3 (wiki) or 2
            (walkthrough).
        cap: When lock picking is limited to 97.
        carry: Whether the bit dropped in scaling joins the sum, adding 1 for an odd score.
        inclusive: Whether a byte equal to the threshold succeeds.
        relorded: Whether searches always succeed, as in Deathlord Relorded.
        overflow: What to assume of a monster's score above 100. Left out, such odds are
            unknown.

    Returns a dict of: check, title, score, threshold, successes, success, trace, readings,
    notes, evidence.
    """

def table(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    table: str | None = None,
    class_: str | None = None,
    dex_factor: int | None = None,
    cap: str | None = None,
    carry: bool | None = None,
    inclusive: bool | None = None,
    relorded: bool | None = None,
    overflow: str | None = None,
) -> _TableReply:
    """A whole table of odds, as for a wiki.

    Keys, as keywords or in `request`:
        table: Which table.
        class_: For lock picking, the class. The default is Yakuza.
        dex_factor: What each point of DEX over 12 adds in lock picking: 3 (wiki) or 2
            (walkthrough).
        cap: When lock picking is limited to 97.
        carry: Whether the bit dropped in scaling joins the sum, adding 1 for an odd score.
        inclusive: Whether a byte equal to the threshold succeeds.
        relorded: Whether searches always succeed, as in Deathlord Relorded.
        overflow: What to assume of a monster's score above 100. Left out, such odds are
            unknown.

    Returns a dict of: title, grids, searchers, notes, evidence.
    """

def party(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    file: FileInput | None = None,
    name: str | None = None,
    leader: str | None = None,
    members: Sequence[Mapping[Any, Any]] | None = None,
    to_hit: int | None = None,
    dex_factor: int | None = None,
    cap: str | None = None,
    carry: bool | None = None,
    inclusive: bool | None = None,
    relorded: bool | None = None,
    overflow: str | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _PartyReply:
    """Each member's odds, and who should do what. Give `file_base64` or `members`. A party typed
    in TOML has this request's keys, but for `file_base64`.

    Keys, as keywords or in `request`:
        file: An AppleWin state, memory dump, Relorded export, scenario disk or party in TOML.
        name: A typed party's name.
        leader: The name of a typed party's leader.
        members: A typed party's members. Those of a reply may be sent back.
        to_hit: A monster's to-hit rating, for the odds that it hits each member.
        dex_factor: What each point of DEX over 12 adds in lock picking: 3 (wiki) or 2
            (walkthrough).
        cap: When lock picking is limited to 97.
        carry: Whether the bit dropped in scaling joins the sum, adding 1 for an odd score.
        inclusive: Whether a byte equal to the threshold succeeds.
        relorded: Whether searches always succeed, as in Deathlord Relorded.
        overflow: What to assume of a monster's score above 100. Left out, such odds are
            unknown.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: container, no_answer, party_name, party_size, leader, members, chances,
    jobs, disagreement, advice, warnings, notes, evidence.
    """

def search(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    failed: int | None = None,
    prior: float | None = None,
    race: str | None = None,
    inclusive: bool | None = None,
    relorded: bool | None = None,
) -> _SearchReply:
    """The chance that a hidden door is there after some empty searches.

    Keys, as keywords or in `request`:
        failed: The searches that found nothing, up to 500.
        prior: The chance, from 0 to 1, that you gave a door before searching. The default is
            0.5.
        race: The searcher's race. Left out, every race is answered for.
        inclusive: Whether a byte equal to the threshold succeeds.
        relorded: Whether searches always succeed, as in Deathlord Relorded.

    Returns a dict of: failed, prior, searchers, no_answer, evidence.
    """

def reroll(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    race: str | None = None,
    class_: str | None = None,
    str: int | None = None,
    con: int | None = None,
    siz: int | None = None,
    int: int | None = None,
    dex: int | None = None,
    cha: int | None = None,
    pow: int | None = None,
    relorded: bool | None = None,
    distribution: str | None = None,
    class_minimums: str | None = None,
) -> _RerollReply:
    """The odds that a new character's roll is good enough.

    Keys, as keywords or in `request`:
        race: The race.
        class_: A class that the roll must allow.
        str: The least STR wanted.
        con: The least CON wanted.
        siz: The least SIZ wanted.
        int: The least INT wanted.
        dex: The least DEX wanted.
        cha: The least CHA wanted.
        pow: The least POW wanted.
        relorded: Also ask what Relorded's re-roller does: STR, CON, INT and DEX within 1 of the
            maximum.
        distribution: What to assume of each attribute's roll.
        class_minimums: Whose list of class minimums to follow.

    Returns a dict of: race, possible, no_answer, needs, odds, mean_rolls, rolls, distribution,
    alternatives, races, notes, evidence.
    """

def level_up(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    class_: str | None = None,
    con: int | None = None,
    distribution: str | None = None,
) -> _LevelUpReply:
    """The odds of each hit-point gain at training.

    Keys, as keywords or in `request`:
        class_: The class, which decides the die.
        con: The character's CON.
        distribution: What to assume of the roll.

    Returns a dict of: class, hit_die, modifier, gains, mean_hp, distribution, notes, evidence.
    """

def catalog(
    request: Mapping[str, Any] | None = None,
    /,
) -> _CatalogReply:
    """The races, classes and distributions to choose from.

    Keys, as keywords or in `request`:

    Returns a dict of: races, classes, attributes, distributions, evidence.
    """

def rng(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    file: FileInput | None = None,
    phase: str | None = None,
    entry: int | None = None,
    result: str | None = None,
    cpu: str | None = None,
    count: int | None = None,
    budget: int | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _RngReply:
    """`deathlord.rng`: the next draws, the period, and how this copy makes its percent check.

    Keys, as keywords or in `request`:
        file: An AppleWin state, or a dump of 48 or 64 KiB.
        phase: The phase to assume, whatever memory looks like.
        entry: The generator's address, if not the published one.
        result: Where it leaves the draw: a register's name or an address. The default is `a`.
        cpu: The processor. The default is the state's own, or else the 65C02.
        count: How many draws to list. The default is 16.
        budget: The most instructions to spend looking for a cycle. The default is
            1,000,000,000.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: phase, marks, cpu, entry, outputs, state_addresses, lead_in, period,
    method, lower_bound, pure, accesses, inputs_that_matter, family, distribution, needs_seed,
    empty_reads, cycles, budget_for_cycles, percent_check, search_table, lockpick_cap, evidence,
    notes.
    """
