# Written by write_stubs.py from the operations' schemas. Do not edit.

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from ._files import FileInput

_Odds = TypedDict("_Odds", {
    "count": int,
    "of": int,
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

_NamedBank = TypedDict("_NamedBank", {
    "address": int,
    "bank": int,
})

_Segment = TypedDict("_Segment", {
    "address": int,
    "hex": str,
})

_RunKeys = TypedDict("_RunKeys", {
    "entry": int,
    "registers": dict[str, int],
    "result": str,
    "banks": list[_NamedBank],
    "memory": list[_Segment],
    "zeroed": bool,
})

_ScannedRoutine = TypedDict("_ScannedRoutine", {
    "entry": int,
    "bank": int | None,
    "file_offset": int | None,
    "callers": int,
    "state_addresses": list[int],
    "result": str,
    "family": _Family | None,
    "period": int | None,
    "lower_bound": int | None,
    "pure": bool,
    "belongs_to": int | None,
    "run": _RunKeys,
    "command": str | None,
})

_ShuffledTable = TypedDict("_ShuffledTable", {
    "address": int | None,
    "bank": int | None,
    "file_offset": int | None,
    "read_by": list[int],
})

_ScanReply = TypedDict("_ScanReply", {
    "routines": list[_ScannedRoutine],
    "tables": list[_ShuffledTable],
    "candidates": int,
    "cpu": Literal['6502'] | Literal['65c02'] | Literal['65816'] | Literal['6809'],
    "source": str,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "no_answer": str | None,
    "notes": list[str],
})

_Access = TypedDict("_Access", {
    "kind": Literal['io-read'] | Literal['unmapped-read'] | Literal['io-write'],
    "address": int,
    "pc": int,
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

_RunReply = TypedDict("_RunReply", {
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
    "cpu": Literal['6502'] | Literal['65c02'] | Literal['65816'] | Literal['6809'],
    "source": str,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "no_answer": str | None,
    "notes": list[str],
})

_Match = TypedDict("_Match", {
    "calls_before": int,
    "outputs": list[int],
})

_OnCycle = TypedDict("_OnCycle", {
    "lead_in": int,
    "period": int,
    "odds": _Odds,
})

_FindReply = TypedDict("_FindReply", {
    "matches": list[_Match],
    "calls": int,
    "exhausted": bool,
    "pure": bool,
    "accesses": list[_Access],
    "cycle": _OnCycle | None,
    "needs_seed": list[int],
    "cpu": Literal['6502'] | Literal['65c02'] | Literal['65816'] | Literal['6809'],
    "source": str,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "no_answer": str | None,
    "notes": list[str],
})

_Outcome = TypedDict("_Outcome", {
    "value": int,
    "odds": _Odds,
})

_Row = TypedDict("_Row", {
    "input": int | None,
    "draws": int,
    "success": _Odds | None,
    "outcomes": list[_Outcome],
})

_Mismatch = TypedDict("_Mismatch", {
    "least": int,
    "most": int,
    "bytes_never_given": int,
    "deciding_bytes": list[int],
})

_CheckReply = TypedDict("_CheckReply", {
    "rows": list[_Row],
    "pure": bool,
    "accesses": list[_Access],
    "varied": list[int],
    "generator_was_run": bool,
    "mismatch": _Mismatch | None,
    "cpu": Literal['6502'] | Literal['65c02'] | Literal['65816'] | Literal['6809'],
    "source": str,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "no_answer": str | None,
    "notes": list[str],
})

def scan(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    cpu: str | None = None,
    file: FileInput | None = None,
    kind: str | None = None,
    load: int | None = None,
    zeroed: bool | None = None,
    module: str | None = None,
    banks: Sequence[Mapping[Any, Any]] | None = None,
    bank_size: int | None = None,
    work_ram: FileInput | None = None,
    memory: Sequence[Mapping[Any, Any]] | None = None,
    limit: int | None = None,
    budget: int | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _ScanReply:
    """`probe.scan`: the routines of a file that behave like random generators, and its shuffled
    tables.

    Keys, as keywords or in `request`:
        cpu: The processor. A state, ROM or module says which it needs.
        file: A NES or SNES ROM, Apple II state or program, OS-9 module or raw dump. Without
            one, memory is zeroed RAM.
        kind: What the file is, if its content does not tell.
        load: The address of the first byte of a raw file, a module or an Apple II program.
        zeroed: Takes the memory around a raw file or a module as zeroed, and not as unknown.
        module: Which module to take from a file of several.
        banks: The banks of a NES cartridge that every call starts with, in place of those at
            power-on.
        bank_size: The size of those banks in KiB: 8, 16 or 32. The default is the mapper's own,
            or 16.
        work_ram: A SNES's work RAM, as a save state or a dump; or a dump of a NES's RAM.
            Without one, it is zeroed.
        memory: Bytes laid in last, in order.
        limit: How many routines to list, up to 100. The default is 10.
        budget: The most instructions to spend on a round of trials. The default is
            1,000,000,000.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: routines, tables, candidates, cpu, source, evidence, no_answer, notes.
    """

def run(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    cpu: str | None = None,
    file: FileInput | None = None,
    kind: str | None = None,
    load: int | None = None,
    zeroed: bool | None = None,
    module: str | None = None,
    banks: Sequence[Mapping[Any, Any]] | None = None,
    bank_size: int | None = None,
    work_ram: FileInput | None = None,
    memory: Sequence[Mapping[Any, Any]] | None = None,
    entry: int | None = None,
    stop: int | None = None,
    registers: Mapping[Any, Any] | None = None,
    result: str | None = None,
    count: int | None = None,
    budget: int | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _RunReply:
    """`probe.run`: a generator's next outputs, state, family, cycle and distribution.

    Keys, as keywords or in `request`:
        cpu: The processor. A state, ROM or module says which it needs.
        file: A NES or SNES ROM, Apple II state or program, OS-9 module or raw dump. Without
            one, memory is zeroed RAM.
        kind: What the file is, if its content does not tell.
        load: The address of the first byte of a raw file, a module or an Apple II program.
        zeroed: Takes the memory around a raw file or a module as zeroed, and not as unknown.
        module: Which module to take from a file of several.
        banks: The banks of a NES cartridge that every call starts with, in place of those at
            power-on.
        bank_size: The size of those banks in KiB: 8, 16 or 32. The default is the mapper's own,
            or 16.
        work_ram: A SNES's work RAM, as a save state or a dump; or a dump of a NES's RAM.
            Without one, it is zeroed.
        memory: Bytes laid in last, in order.
        entry: The routine's address; in a module, its offset.
        stop: For code with no return of its own: the address of the first instruction after it.
        registers: What registers hold at the start of every call, by name. The rest hold 0.
        result: Where the result is: a register's name, `"0x10"` for a byte or `"0x10:2"` for a
            word. The default is `a`.
        count: How many outputs to list. The default is 16.
        budget: The most instructions to spend looking for a cycle. The default is
            1,000,000,000.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: outputs, state_addresses, lead_in, period, method, lower_bound, pure,
    accesses, inputs_that_matter, family, distribution, needs_seed, empty_reads, cycles,
    budget_for_cycles, cpu, source, evidence, no_answer, notes.
    """

def find(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    cpu: str | None = None,
    file: FileInput | None = None,
    kind: str | None = None,
    load: int | None = None,
    zeroed: bool | None = None,
    module: str | None = None,
    banks: Sequence[Mapping[Any, Any]] | None = None,
    bank_size: int | None = None,
    work_ram: FileInput | None = None,
    memory: Sequence[Mapping[Any, Any]] | None = None,
    entry: int | None = None,
    stop: int | None = None,
    registers: Mapping[Any, Any] | None = None,
    result: str | None = None,
    pattern: Sequence[str] | None = None,
    limit: int | None = None,
    budget: int | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _FindReply:
    """`probe.find`: the calls until a generator's outputs fit a pattern.

    Keys, as keywords or in `request`:
        cpu: The processor. A state, ROM or module says which it needs.
        file: A NES or SNES ROM, Apple II state or program, OS-9 module or raw dump. Without
            one, memory is zeroed RAM.
        kind: What the file is, if its content does not tell.
        load: The address of the first byte of a raw file, a module or an Apple II program.
        zeroed: Takes the memory around a raw file or a module as zeroed, and not as unknown.
        module: Which module to take from a file of several.
        banks: The banks of a NES cartridge that every call starts with, in place of those at
            power-on.
        bank_size: The size of those banks in KiB: 8, 16 or 32. The default is the mapper's own,
            or 16.
        work_ram: A SNES's work RAM, as a save state or a dump; or a dump of a NES's RAM.
            Without one, it is zeroed.
        memory: Bytes laid in last, in order.
        entry: The routine's address; in a module, its offset.
        stop: For code with no return of its own: the address of the first instruction after it.
        registers: What registers hold at the start of every call, by name. The rest hold 0.
        result: Where the result is: a register's name, `"0x10"` for a byte or `"0x10:2"` for a
            word. The default is `a`.
        pattern: A condition for each of some outputs in a row: `"37"`, `"10..19"`, `"<16"`,
            `"%100<25"`, `"&1=0"` or `"any"`.
        limit: How many matches to list, from one lap of the cycle at most. The default is 1.
        budget: The most instructions to spend. The default is 1,000,000,000.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: matches, calls, exhausted, pure, accesses, cycle, needs_seed, cpu,
    source, evidence, no_answer, notes.
    """

def check(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    cpu: str | None = None,
    file: FileInput | None = None,
    kind: str | None = None,
    load: int | None = None,
    zeroed: bool | None = None,
    module: str | None = None,
    banks: Sequence[Mapping[Any, Any]] | None = None,
    bank_size: int | None = None,
    work_ram: FileInput | None = None,
    memory: Sequence[Mapping[Any, Any]] | None = None,
    entry: int | None = None,
    stop: int | None = None,
    registers: Mapping[Any, Any] | None = None,
    result: str | None = None,
    generator: int | None = None,
    generator_result: str | None = None,
    vary: Sequence[int] | None = None,
    input: str | None = None,
    from_: int | None = None,
    to: int | None = None,
    success: str | None = None,
    budget: int | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _CheckReply:
    """`probe.check`: the exact odds of a routine that calls a generator.

    Keys, as keywords or in `request`:
        cpu: The processor. A state, ROM or module says which it needs.
        file: A NES or SNES ROM, Apple II state or program, OS-9 module or raw dump. Without
            one, memory is zeroed RAM.
        kind: What the file is, if its content does not tell.
        load: The address of the first byte of a raw file, a module or an Apple II program.
        zeroed: Takes the memory around a raw file or a module as zeroed, and not as unknown.
        module: Which module to take from a file of several.
        banks: The banks of a NES cartridge that every call starts with, in place of those at
            power-on.
        bank_size: The size of those banks in KiB: 8, 16 or 32. The default is the mapper's own,
            or 16.
        work_ram: A SNES's work RAM, as a save state or a dump; or a dump of a NES's RAM.
            Without one, it is zeroed.
        memory: Bytes laid in last, in order.
        entry: The routine's address; in a module, its offset.
        stop: For code with no return of its own: the address of the first instruction after it.
        registers: What registers hold at the start of every call, by name. The rest hold 0.
        result: Where the result is: a register's name, `"0x10"` for a byte or `"0x10:2"` for a
            word. The default is `a`.
        generator: The generator's address; in a module, its offset.
        generator_result: Where the generator leaves its byte, written as `result` is. The
            default is `a`.
        vary: In place of `generator`: the addresses of up to three bytes of its state. Each
            gets every value in turn, and the real generator runs.
        input: Where the routine takes its input, written as `result` is, if it takes one.
        from_: The first input. The default is 0.
        to: The last input. The default is 255, or 1 for a flag.
        success: The results that count as success, as one condition of a `pattern`.
        budget: The most instructions to spend. The default is 1,000,000,000.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: rows, pure, accesses, varied, generator_was_run, mismatch, cpu, source,
    evidence, no_answer, notes.
    """
