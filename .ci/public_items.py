"""Lists the libraries' documented items from rustdoc's JSON, a line for each thing promised.

Usage: python public_items.py FOLDER [RELEASED_LISTING...]

With no listing it prints today's. With some, it fails if one of their lines no longer holds.
A struct or enum that is exhaustive has its members on its own line, so adding one is a change.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]
# The compiler's own marks, which no program can rely on.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}


def listed(types: list[Any]) -> str:
    return ", ".join(map(written, types))


def path(node: Node) -> str:
    """A type or trait by its last name, which stays the same when it moves."""
    name: str = node["path"].split("::")[-1]
    match node["args"]:
        case {"angle_bracketed": {"args": args, "constraints": constraints}}:
            bound = [c["binding"]["equality"] for c in constraints if "equality" in c["binding"]]
            return f"{name}<{listed(args + bound)}>" if args or bound else name
        case {"parenthesized": {"inputs": inputs, "output": output}}:
            return f"{name}({listed(inputs)}) -> {written(output)}"
    return name


def bounds(nodes: list[Node]) -> str:
    return " + ".join(path(n["trait_bound"]["trait"]) for n in nodes if "trait_bound" in n)


def written(node: Any) -> str:
    match node:
        case None:
            return "()"
        case {"primitive": str(name)} | {"generic": str(name)}:
            return name
        case {"lifetime": str(name)}:
            return name if name == "'static" else "'_"
        case {"resolved_path": inner}:
            return path(inner)
        case {"borrowed_ref": inner}:
            marks = ["'static "] * (inner["lifetime"] == "'static") + ["mut "] * inner["is_mutable"]
            return "&" + "".join(marks) + written(inner["type"])
        case {"tuple": inner}:
            return f"({listed(inner)})"
        case {"slice": inner}:
            return f"[{written(inner)}]"
        case {"array": inner}:
            return f"[{written(inner['type'])}; {inner['len']}]"
        case {"impl_trait": inner}:
            return "impl " + bounds(inner)
        case {"dyn_trait": inner}:
            return "dyn " + " + ".join(path(each["trait"]) for each in inner["traits"])
        case {"qualified_path": inner}:
            return f"{written(inner['self_type'])}::{inner['name']}"
        case {"function_pointer": inner}:
            return "fn" + signature(inner["sig"])
        case {"const": inner}:
            return str(inner["expr"])
        case {"type": inner}:
            return written(inner)
    raise ValueError(f"rustdoc has a new kind of type: {node}")


def signature(node: Node) -> str:
    return f"({listed([kind for _, kind in node['inputs']])}) -> {written(node['output'])}"


def generics(node: Node) -> str:
    kinds = [(each["name"], each["kind"].get("type")) for each in node["params"]]
    named = [f"{n}: {bounds(kind['bounds'])}" for n, kind in kinds if kind and " " not in n]
    return f"<{', '.join(named)}>" if named else ""


class Library:
    def __init__(self, file: Path, others: dict[str, "Library"]) -> None:
        self.json: Node = json.loads(file.read_text(encoding="utf-8"))
        self.others = others
        local = self.json["paths"].items()
        self.ids_by_path = {tuple(p["path"]): int(id) for id, p in local if p["crate_id"] == 0}

    def items(self, ids: list[int | None]) -> list[Node]:
        return [self.json["index"][str(id)] for id in ids if str(id) in self.json["index"]]

    def lines(self, id: int, name: str) -> Iterator[str]:
        if found := self.items([id]):
            yield from self.item_lines(found[0], name)
        elif defined_at := self.json["paths"].get(str(id), {}).get("path"):
            home = self.others[defined_at[0]]
            yield from home.lines(home.ids_by_path[tuple(defined_at)], name)

    def members(self, ids: list[int | None], parent: str) -> Iterator[str]:
        for member in self.items(ids):
            if use := member["inner"].get("use"):
                name = parent if use["is_glob"] else f"{parent}::{use['name']}"
                yield from self.lines(use["id"], name)
            else:
                yield from self.item_lines(member, f"{parent}::{member['name']}")

    def shape(self, item: Node, name: str, ids: list[int | None], hides: bool) -> Iterator[str]:
        [kind] = item["inner"]
        is_open = hides or None in ids or "non_exhaustive" in item["attrs"]
        yield f"{kind} {name}"
        if ids and not is_open:
            yield f"{kind} {name} has only {', '.join(m['name'] for m in self.items(ids))}"
        yield from self.members(ids, name)

    def fields(self, item: Node, name: str, kind: Any) -> Iterator[str]:
        match kind:
            case {"tuple": ids}:
                return self.shape(item, name, ids, False)
            case {"plain": named} | {"struct": named}:
                return self.shape(item, name, named["fields"], named["has_stripped_fields"])
        return self.shape(item, name, [], False)

    def impls(self, ids: list[int | None], name: str) -> Iterator[str]:
        for block in (item["inner"]["impl"] for item in self.items(ids)):
            if block["trait"] is None:
                yield from self.members(block["items"], name)
            elif not (block["blanket_impl"] or block["is_negative"]):
                if path(block["trait"]) not in UNSTABLE_TRAITS:
                    yield f"impl {path(block['trait'])} for {name}"

    def item_lines(self, item: Node, name: str) -> Iterator[str]:
        [(kind, inner)] = item["inner"].items()
        match kind:
            case "module":
                yield from self.members(inner["items"], name)
            case "struct" | "variant":
                yield from self.fields(item, name, inner["kind"])
            case "enum":
                yield from self.shape(item, name, inner["variants"], inner["has_stripped_variants"])
            case "trait":
                methods = self.items(inner["items"])
                needed = [m for m in methods if not m["inner"].get("function", {}).get("has_body")]
                yield f"trait {name} needs {', '.join(m['name'] for m in needed)}"
                yield from self.members(inner["items"], name)
            case "function":
                yield f"fn {name}{generics(inner['generics'])}{signature(inner['sig'])}"
                if inner["header"]["is_const"]:
                    yield f"const fn {name}"
            case "struct_field":
                yield f"field {name}: {written(inner)}"
            case _:
                yield f"{kind} {name}: {written(inner.get('type'))}"
        if kind in ("struct", "enum"):
            yield from self.impls(inner["impls"], name)


def main(folder: Path, listings: list[Path]) -> None:
    libraries: dict[str, Library] = {}
    for file in folder.glob("luckwright_*.json"):
        libraries[file.stem] = Library(file, libraries)
    today = {line for name, one in libraries.items() for line in one.lines(one.json["root"], name)}
    if not listings:
        print("\n".join(sorted(today)))
        return
    released = {line for file in listings for line in file.read_text("utf-8").splitlines()}
    if broken := sorted(released - today):
        sys.exit("These released items are gone or changed:\n" + "\n".join(broken))
    print(f"All {len(released)} released facts about the libraries hold.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(listing) for listing in sys.argv[2:]])
