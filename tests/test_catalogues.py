import re
from collections import defaultdict

import pytest

from scripts import messages
from scripts.messages import calls, calls_in, placeholders, read

each_part = pytest.mark.parametrize("part", sorted({*messages.parts(), *messages.stored()}))
# The browser fills in the values of these messages.
BROWSER_WORDS = "board/session/words.py:"


def keys(part):
    return {call.key for call in calls(part) if call.key}


@each_part
def test_every_message_has_a_translation(part):
    assert keys(part) - {key for key, text in read(part).items() if text.strip()} == set()


@each_part
def test_no_translation_is_obsolete(part):
    assert read(part).keys() - keys(part) == set()


@each_part
def test_a_translation_has_the_placeholders_of_its_message(part):
    chinese = read(part)
    for call in calls(part):
        if (call.values or call.place.startswith(BROWSER_WORDS)) and chinese.get(call.key):
            assert placeholders(chinese[call.key]) == placeholders(call.key), call.place


@each_part
def test_every_formula_is_closed(part):
    texts = [*keys(part), *read(part).values()]
    assert [text for text in texts if len(re.findall(r"(?<!\\)\$", text)) % 2] == []


@each_part
def test_every_message_is_a_literal(part):
    assert [call.place for call in calls(part) if not call.key] == []


@each_part
def test_a_message_gets_exactly_the_values_that_it_names(part):
    for call in calls(part):
        if call.key and call.values:
            names = {re.split(r"[.\[]", name)[0] for name, _spec, _how in placeholders(call.key)}
            assert names == call.values, call.place
        elif call.key and not call.place.startswith(BROWSER_WORDS):
            # Without values, braces are shown as they are, which suits only LaTeX and code.
            prose = re.sub(r"(?s)(\$+|`+).*?\1", "", call.key)
            assert not re.search(r"(?<![\w^}])\{[A-Za-z_]\w*(:[^{}]*)?\}", prose), call.place


def test_a_message_has_one_translation_across_parts():
    versions = defaultdict(set)
    for part in messages.stored():
        for key, text in read(part).items():
            versions[key] |= {text} - {""}
    assert {key: texts for key, texts in versions.items() if len(texts) > 1} == {}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('_("a " "b")', ["a b"]),
        ('_(r"""\n    $\\theta$\n      b\n    """)', ["$\\theta$\n  b"]),
        ('_("{x}", x=f(_("a"), "no", _("b")))', ["{x}", "a", "b"]),
        ('_(f"{x}"), _(name), _("a" + b)', [None, None, None]),
        ('for _ in zip("abc"): pass', []),
    ],
)
def test_messages_are_found_however_they_are_written(source, expected):
    assert [call.key for call in calls_in(source, "page.py")] == expected


def test_an_update_adds_drops_and_borrows(tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "ROOT", tmp_path)
    monkeypatch.setattr(messages, "CATALOGUES", tmp_path)
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages" / "home.py").write_text('_("Cost"), _("Own"), _("New")')
    own = '$\\theta$ 的 "5%"\n\n' + "很长 " * 50
    messages.write("data", {"Cost": "费用"})
    messages.write("common", {"Cost": "代价"})
    messages.write("home", {"Gone": "没了", "Own": own})

    assert messages.update("home", messages.translations()) == ["New"]
    assert read("home") == {"Cost": "代价", "Own": own, "New": ""}
    assert "#" not in (tmp_path / "home.po").read_text("utf-8")
