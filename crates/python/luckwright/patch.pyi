# Written by write_stubs.py from the operations' schemas. Do not edit.

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from ._files import FileInput

_Fingerprint = TypedDict("_Fingerprint", {
    "size": int,
    "crc32": int,
})

_CreateReply = TypedDict("_CreateReply", {
    "format": Literal['ips'] | Literal['bps'] | Literal['ups'],
    "size": int,
    "source": _Fingerprint | None,
    "target": _Fingerprint | None,
    "records": int,
    "new_bytes": int,
    "offsets": list[int] | None,
    "truncates_to": int | None,
    "metadata": str | None,
    "made_for": Literal['headered'] | Literal['unheadered'] | None,
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "output_base64": str | None,
})

_ApplyReply = TypedDict("_ApplyReply", {
    "format": Literal['ips'] | Literal['bps'] | Literal['ups'],
    "outcome": Literal['patched'] | Literal['already-patched'] | Literal['reversed'],
    "summary": str,
    "made_for": Literal['headered'] | Literal['unheadered'] | None,
    "output": _Fingerprint,
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "output_base64": str | None,
})

_InfoReply = TypedDict("_InfoReply", {
    "format": Literal['ips'] | Literal['bps'] | Literal['ups'],
    "size": int,
    "source": _Fingerprint | None,
    "target": _Fingerprint | None,
    "records": int,
    "new_bytes": int,
    "offsets": list[int] | None,
    "truncates_to": int | None,
    "metadata": str | None,
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

def create(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    source: FileInput | None = None,
    target: FileInput | None = None,
    emit: str | None = None,
    made_for: str | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _CreateReply:
    """Make the patch that turns one file into another.

    Keys, as keywords or in `request`:
        source: The file before the change, which may be zipped.
        target: The file after it, which may be zipped.
        emit: The format of the patch.
        made_for: The form of SNES ROM to make it for; `unheadered` if left out.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: format, size, source, target, records, new_bytes, offsets, truncates_to,
    metadata, made_for, notes, evidence, output_base64.
    """

def apply(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    patch: FileInput | None = None,
    input: FileInput | None = None,
    made_for: str | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _ApplyReply:
    """Apply a patch.

    Keys, as keywords or in `request`:
        patch: The patch, which may be zipped.
        input: The file to patch, which may be zipped.
        made_for: The form of SNES ROM that an IPS patch was made for. BPS and UPS say so
            themselves.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: format, outcome, summary, made_for, output, notes, evidence,
    output_base64.
    """

def info(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    patch: FileInput | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _InfoReply:
    """Check a patch and say what it holds.

    Keys, as keywords or in `request`:
        patch: The patch, which may be zipped.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: format, size, source, target, records, new_bytes, offsets, truncates_to,
    metadata, evidence.
    """
