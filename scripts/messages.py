"""Bring the Chinese catalogues in step with the code: `python scripts/messages.py [part …]`.

Each part of the app has its own `locales/zh/<part>.po`. The app merges them, so a message that
several parts use has one translation, taken from the first catalogue in `PREFERRED` that has it.
"""

import argparse
import ast
import inspect
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO, TextIOWrapper
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
CATALOGUES = ROOT / "locales" / "zh"
# Besides these, each module or folder directly under pages/ is a part.
PARTS = {
    "core": ("core", "solvers"),
    "data": ("data",),
    "board": ("board", "app.py"),
    "hosts": ("hosts",),
    "launcher": ("logitlab", "scripts/start.py"),
    "pages": ("pages/__init__.py",),
}
PREFERRED = ("common", "board", "core", "data")
# Babel's own header holds the date, so it would change on every run.
HEADER = rb"""msgid ""
msgstr ""
"Language: zh\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


@dataclass(frozen=True)
class Call:
    """One use of `_()`. `key` is None without a lone literal; `**values` is named "**"."""

    place: str
    key: str | None
    values: frozenset[str]


def parts() -> dict[str, list[Path]]:
    """The source files of each part."""
    roots = {part: [ROOT / name for name in names] for part, names in PARTS.items()}
    for path in sorted(ROOT.glob("pages/[!_.]*")):
        roots.setdefault(path.stem, []).append(path)
    files = {part: [file for root in roots[part] for file in _modules(root)] for part in roots}
    return {part: found for part, found in files.items() if found}


def _modules(root: Path) -> list[Path]:
    if root.is_dir():
        return sorted(root.rglob("[!.]*.py"))
    return [root] if root.suffix == ".py" and root.exists() else []


def calls_in(source: str, name: str) -> Iterator[Call]:
    # Babel's extractor reads tokens, and misses a message among the values of another.
    nodes = (
        node
        for node in ast.walk(ast.parse(source, name))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "_"
    )
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        key = None
        match node.args:
            case [ast.Constant(value=str(literal))]:
                key = inspect.cleandoc(literal)
        yield Call(f"{name}:{node.lineno}", key, frozenset(k.arg or "**" for k in node.keywords))


def calls(part: str) -> Iterator[Call]:
    for path in parts().get(part, []):
        yield from calls_in(path.read_text("utf-8"), path.relative_to(ROOT).as_posix())


def placeholders(template: str) -> set[tuple[str, str | None, str | None]]:
    """The name, format and conversion of each field. A stray brace raises ValueError."""
    fields = Formatter().parse(template)
    return {(name, spec, how) for _text, name, spec, how in fields if name is not None}


def stored() -> list[str]:
    """The parts that have a catalogue, the preferred ones first."""
    names = sorted(path.stem for path in CATALOGUES.glob("[!.]*.po"))
    return [n for n in PREFERRED if n in names] + [n for n in names if n not in PREFERRED]


def read(part: str) -> dict[str, str]:
    path = CATALOGUES / f"{part}.po"
    if not path.exists():
        return {}
    with path.open("rb") as file:
        return {str(m.id): str(m.string or "") for m in read_po(file, abort_invalid=True) if m.id}


def write(part: str, entries: dict[str, str]) -> None:
    path = CATALOGUES / f"{part}.po"
    if not entries:
        path.unlink(missing_ok=True)
        return
    catalog = Catalog(locale="zh")
    for key, text in entries.items():
        # Babel takes "5% of" and the braces of LaTeX for format strings.
        catalog.add(key, text).flags.clear()
    body = BytesIO()
    write_po(body, catalog, width=0, omit_header=True)
    # A running app must never read half a catalogue.
    draft = path.with_suffix(".tmp")
    draft.write_bytes(HEADER + body.getvalue().rstrip() + b"\n")
    draft.replace(path)


def translations() -> dict[str, str]:
    return {key: text for part in stored()[::-1] for key, text in read(part).items() if text}


def update(part: str, known: dict[str, str]) -> list[str]:
    """Add the missing messages, drop the obsolete ones, and return those still untranslated."""
    entries = {call.key: known.get(call.key, "") for call in calls(part) if call.key}
    for key, old in read(part).items():
        if old and entries.get(key, old) != old:
            print(f"{part}: {key!r} is now {entries[key]!r}, as in another part, not {old!r}")
    write(part, entries)
    return [key for key, text in entries.items() if not text]


def main() -> None:
    # The messages that it lists hold Greek and Chinese, which few code pages have.
    sys.stdout = TextIOWrapper(sys.stdout.buffer, "utf-8", line_buffering=True)
    names = sorted({*parts(), *stored()})
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="*", help=f"{', '.join(names)} (default: all)")
    chosen = parser.parse_args().part or names
    if unknown := [part for part in chosen if part not in names]:
        parser.error(f"no part is named {', '.join(unknown)}; choose from {', '.join(names)}")
    # Read before any write, so that a message moved to another part keeps its translation.
    known = translations()
    for part in chosen:
        missing = update(part, known)
        print(f"{part}: {len(missing)} untranslated")
        for key in missing:
            print(f"    {key!r}")


if __name__ == "__main__":
    main()
