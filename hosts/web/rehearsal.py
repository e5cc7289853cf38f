"""The builder's run through the course, in Pyodide itself.

It draws each scene's first frame and steps, keeps the results of their long work, and finds which
files Python needs. Only those are shipped, and as bytecode, which starts sooner.
"""

import linecache
import marshal
import pickle
import sys
import zipfile
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from itertools import product
from pathlib import Path
from typing import Any

APP, LIBRARIES, OUT = Path("/app"), Path("/libraries"), Path("/out")
# Apart from the bytecode, or Python would compile the source again.
SOURCES = Path("/sources")
# Imported only in states that the rehearsal does not reach, such as a fault's.
ALSO_NEEDED = ("numpy.ma", "traceback", "warnings", "_colorize", "ast", "tokenize", "unicodedata")
SHARE = b'{"page": "", "base": "https://example.org/"}'
OLD_LECTURE = '{"format": 1, "title": "逻辑回归的第一课", "views": []}'


def main(course_module: str) -> None:
    opened: set[str] = set()
    sys.addaudithook(lambda event, args: opened.add(str(args[0])) if event == "open" else None)
    _rehearse(course_module)
    for name in ALSO_NEEDED:
        import_module(name)
    used = {Path(name) for name in opened}
    used |= {Path(getattr(module, "__file__", None) or "") for module in list(sys.modules.values())}
    for path, content in [*_libraries(used), *_app()]:
        _write(OUT / "files" / path.relative_to("/"), content)
    _standard_library(used)


def _rehearse(course_module: str) -> None:
    # Imported only now, so that the files that they read are seen.
    import msgspec

    from board.scene.language import LANGUAGES
    from board.session.jobs import Task

    from . import tab

    results: dict[Task, bytes] = {}
    visitor = tab.Tab(course_module, dict)

    def ask(**request: Any) -> Any:
        text = msgspec.json.encode(request).decode()
        while "progress" in (answer := msgspec.json.decode(visitor.reply(text, True))):
            visitor.work(lambda _share: True)
            done = visitor.errands.wanted.items()
            results.update({task: pickle.dumps(job.future.result()) for task, job in done})
        if trouble := answer.get("refused") or answer["parts"].get("status", {}).get("problem"):
            raise RuntimeError(f"{request}: {trouble}")
        return answer

    def draw(name: str, lang: str, links: list[str], leave_out: Sequence[str] = ()) -> None:
        replies = [ask(open=link, locale=lang) for link in links]
        for reply, part in product(replies, leave_out):
            del reply["parts"][part]
        _write(OUT / "drawn" / lang / f"{name}.json", msgspec.json.encode(replies))

    for page, lang in product(visitor.course.pages, LANGUAGES):
        if not page.scenes:
            draw(f"{page.path}-", lang, [page.path])
        for scene in page.scenes:
            name, link = f"{page.path}-{scene.id}", f"{page.path}?scene={scene.id}"
            steps = [f"{link}&tour={number}" for number in range(1, len(scene.starts))]
            draw(name, lang, [link])
            draw(f"{name}.tour", lang, steps, ("outline", "prose"))
    tab.RESULTS.write_bytes(pickle.dumps(results))
    for page, scene in visitor.course.scenes.values():
        for attempt in scene.tries:
            ask(page=page.path, scene=scene.id, state=scene.state(attempt.changes))
    visitor.answer("share", SHARE, {})
    for encoding in ("utf-8", "gbk", "cp1252"):
        visitor.answer("read-lecture", OLD_LECTURE.encode(encoding, "xmlcharrefreplace"), {})


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _bytecode(source: bytes, name: Path) -> bytes:
    return (
        MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", dont_inherit=True))
    )


def _libraries(used: set[Path]) -> Iterator[tuple[Path, bytes]]:
    for path in sorted(used):
        if path.is_relative_to(LIBRARIES) and path.is_file():
            if path.suffix == ".py":
                yield path.with_suffix(".pyc"), _bytecode(path.read_bytes(), path)
            else:
                yield path, path.read_bytes()


def _app() -> Iterator[tuple[Path, bytes]]:
    """All of it, with the source of each package whose code a scene shows."""
    read = [Path(name) for name in linecache.cache]
    shown = {path.parts[2] for path in read if path.is_relative_to(APP)}
    for path in sorted(path for path in APP.rglob("*") if path.is_file()):
        content, source = path.read_bytes(), SOURCES / path.relative_to(APP)
        if path.suffix != ".py":
            yield path, content
            continue
        yield path.with_suffix(".pyc"), _bytecode(content, source)
        if path.parts[2] in shown:
            yield source, content


def _standard_library(used: set[Path]) -> None:
    """Not compressed, since the whole bundle is."""
    whole = next(Path(entry) for entry in sys.path if entry.endswith(".zip"))
    names = {str(path.relative_to(whole)) for path in used if path.is_relative_to(whole)}
    frozen = {f"{name.replace('.', '/')}.py" for name in sys.modules}
    with zipfile.ZipFile(whole) as old, zipfile.ZipFile(OUT / "python_stdlib.zip", "w") as new:
        for name in sorted(set(old.namelist()) & (names | frozen)):
            new.writestr(zipfile.ZipInfo(f"{name}c"), _bytecode(old.read(name), whole / name))
