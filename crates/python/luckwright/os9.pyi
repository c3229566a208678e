# Written by write_stubs.py from the operations' schemas. Do not edit.

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from ._files import FileInput

_Volume = TypedDict("_Volume", {
    "name": str,
    "total_sectors": int,
    "sectors_per_cluster": int,
    "created": str,
})

_Segment = TypedDict("_Segment", {
    "lsn": int,
    "sectors": int,
})

_Entry = TypedDict("_Entry", {
    "path": str,
    "is_directory": bool,
    "size": int,
    "attributes": int,
    "owner": int,
    "modified": str,
    "descriptor_lsn": int,
    "segments": list[_Segment],
    "damage": str | None,
})

_LsReply = TypedDict("_LsReply", {
    "member": str | None,
    "container": Literal['raw'] | Literal['jvc'] | Literal['vdk'] | Literal['dmk'] | Literal['sdf'],
    "volume": _Volume,
    "entries": list[_Entry],
    "damage": str | None,
    "notes": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Extracted = TypedDict("_Extracted", {
    "path": str,
    "size": int,
    "data_base64": str | None,
})

_Unreadable = TypedDict("_Unreadable", {
    "path": str,
    "damage": str,
})

_GetReply = TypedDict("_GetReply", {
    "member": str | None,
    "path": str,
    "is_directory": bool,
    "files": list[_Extracted],
    "unreadable": list[_Unreadable],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Module = TypedDict("_Module", {
    "name": str,
    "offset": int,
    "size": int,
    "type_language": int,
    "attributes_revision": int,
    "edition": int | None,
    "entry": int | None,
    "data_size": int | None,
    "parity": int,
    "parity_ok": bool,
    "crc": int,
    "crc_ok": bool,
})

_ModuleFile = TypedDict("_ModuleFile", {
    "path": str | None,
    "modules": list[_Module],
    "trailing_bytes": int,
    "damage": str | None,
    "bad_sector": int | None,
})

_IdentReply = TypedDict("_IdentReply", {
    "member": str | None,
    "good": bool,
    "summary": str,
    "files": list[_ModuleFile],
    "unreadable": list[_Unreadable],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_VerifyReply = TypedDict("_VerifyReply", {
    "member": str | None,
    "good": bool,
    "summary": str,
    "files": list[_ModuleFile],
    "unreadable": list[_Unreadable],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
})

_Edited = TypedDict("_Edited", {
    "path": str | None,
    "name": str,
    "old_crc": int,
    "new_crc": int,
})

_Change = TypedDict("_Change", {
    "offset": int,
    "old": int,
    "new": int,
    "purpose": Literal['data'] | Literal['parity'] | Literal['module-crc'] | Literal['sector-crc'],
    "sector": int | None,
    "file_offset": int | None,
})

_RepairReply = TypedDict("_RepairReply", {
    "member": str | None,
    "modules": list[_Edited],
    "changes": list[_Change],
    "unrepaired": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "output_base64": str | None,
})

_PokeReply = TypedDict("_PokeReply", {
    "member": str | None,
    "modules": list[_Edited],
    "changes": list[_Change],
    "unrepaired": list[str],
    "evidence": Literal['assumed'] | Literal['published'] | Literal['disassembly'] | Literal['original-code'],
    "output_base64": str | None,
})

def ls(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    image: FileInput | None = None,
    member: str | None = None,
    path: str | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _LsReply:
    """A request that only reads an image.

    Keys, as keywords or in `request`:
        image: A disk image or a module file, which may be zipped.
        member: Which file of a zip, where several are images.
        path: A file, or a directory with all that is under it; the whole disk if left out.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: member, container, volume, entries, damage, notes, evidence.
    """

def get(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    image: FileInput | None = None,
    member: str | None = None,
    path: str | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _GetReply:
    """A request that only reads an image.

    Keys, as keywords or in `request`:
        image: A disk image or a module file, which may be zipped.
        member: Which file of a zip, where several are images.
        path: A file, or a directory with all that is under it; `/` is the whole disk.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: member, path, is_directory, files, unreadable, evidence.
    """

def ident(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    image: FileInput | None = None,
    member: str | None = None,
    path: str | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _IdentReply:
    """A request that only reads an image.

    Keys, as keywords or in `request`:
        image: A disk image or a module file, which may be zipped.
        member: Which file of a zip, where several are images.
        path: A file or directory on the disk; the whole disk if left out.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: member, good, summary, files, unreadable, evidence.
    """

def verify(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    image: FileInput | None = None,
    member: str | None = None,
    path: str | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _VerifyReply:
    """A request that only reads an image.

    Keys, as keywords or in `request`:
        image: A disk image or a module file, which may be zipped.
        member: Which file of a zip, where several are images.
        path: A file or directory on the disk; the whole disk if left out.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: member, good, summary, files, unreadable, evidence.
    """

def repair(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    image: FileInput | None = None,
    member: str | None = None,
    emit: str | None = None,
    dry_run: bool | None = None,
    path: str | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _RepairReply:
    """A request that changes an image.

    Keys, as keywords or in `request`:
        image: A disk image or a module file, which may be zipped.
        member: Which file of a zip, where several are images.
        emit: What `output_base64` is to hold.
        dry_run: Only say what would change.
        path: A file or directory on the disk; the whole disk if left out.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: member, modules, changes, unrepaired, evidence, output_base64.
    """

def poke(
    request: Mapping[str, Any] | None = None,
    /,
    *,
    image: FileInput | None = None,
    member: str | None = None,
    emit: str | None = None,
    dry_run: bool | None = None,
    path: str | None = None,
    pokes: Sequence[Mapping[Any, Any]] | None = None,
    script: str | None = None,
    zip_member: str | Sequence[str] | None = None,
) -> _PokeReply:
    """A request that changes an image.

    Keys, as keywords or in `request`:
        image: A disk image or a module file, which may be zipped.
        member: Which file of a zip, where several are images.
        emit: What `output_base64` is to hold.
        dry_run: Only say what would change.
        path: The file or directory that holds the modules; the whole disk if left out.
        pokes: The bytes to change, in order.
        script: The text of a `modpatch` script.
        zip_member: Which file of a zip is meant, where several fit; or a name for each zip.

    Returns a dict of: member, modules, changes, unrepaired, evidence, output_base64.
    """
