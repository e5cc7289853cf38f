import re
import subprocess
import sys

from tests.outside import ROOT

GENERAL = [f"tests/pages/test_{name}.py" for name in ("every_scene", "tours", "code_shown", "sums")]


def test_the_example_scene_passes_the_general_tests():
    command = [sys.executable, "-m", "pytest", "-p", "tests.pages.documented_scene", *GENERAL]
    result = subprocess.run([*command, "-k", "sigmoid/slope"], cwd=ROOT, capture_output=True)
    assert result.returncode == 0, result.stdout.decode()


def test_every_file_that_the_docs_name_exists():
    for page in [*ROOT.glob("[!.]*.md"), *ROOT.glob("docs/[!.]*.md")]:
        text = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)
        linked = [page.parent / name for name in re.findall(r"\]\((?!http)([^)#]+)", text)]
        named = re.findall(r"`((?:board|core|data|hosts|pages|tests)/[\w/.]*)`", text)
        assert [p for p in [*linked, *map(ROOT.joinpath, named)] if not p.exists()] == [], page
