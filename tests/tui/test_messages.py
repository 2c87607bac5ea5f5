import re
from pathlib import Path
from string import Formatter

import pytest

import insiemi_engine
import insiemi_server
import insiemi_tui
from insiemi_tui.i18n.messages import MESSAGES
from insiemi_tui.styles.look import Look

SOURCE = "".join(
    path.read_text()
    for package in (insiemi_engine, insiemi_tui, insiemi_server)
    for path in Path(package.__file__).parent.rglob("*.*")
    if path.suffix in (".py", ".html") and path.parent.name != "messages"
)


def test_both_languages_fill_in_the_same_values():
    def fields(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    assert [key for key, (it, en) in MESSAGES.items() if fields(it) != fields(en)] == []


def test_every_refusal_and_every_named_message_has_words():
    codes = re.findall(r'(?:Refusal|IllegalMove)\(\s*"(\w+)"', SOURCE)
    named = re.findall(r"""\bt\(\s*["']([\w.-]+)["']\s*[,)]""", SOURCE)
    assert min(len(codes), len(named)) > 100
    assert {*(f"error.{code}" for code in codes), *named} - MESSAGES.keys() == set()


@pytest.mark.parametrize(("column", "language"), [(0, "it"), (1, "en")])
def test_every_message_has_an_ascii_form(column, language):
    fold = Look(ascii=True, language=language).fold
    texts = [both[column] for both in MESSAGES.values()]
    assert [text for text in texts if fold(text).count("?") != text.count("?")] == []
