import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

import insiemi_engine
import insiemi_paper
import insiemi_server
import insiemi_text
import insiemi_tui
from insiemi_engine.learning import steps
from insiemi_engine.presenters import console, intents
from insiemi_text import LANGUAGES, Translator, catalogue
from insiemi_text.ascii import to_ascii
from tests.support.catalogues import messages

SOURCE = "".join(
    path.read_text()
    for package in (insiemi_engine, insiemi_text, insiemi_paper, insiemi_tui, insiemi_server)
    for path in Path(package.__file__).parent.rglob("*.*")
    if path.suffix in (".py", ".html")
)


def placeholders(language):
    return {
        key: {name for _, name, _, _ in Formatter().parse(text) if name}
        for key, text in messages(language).items()
        if text
    }


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_the_keys_and_placeholders_of_italian(language):
    assert placeholders(language) == placeholders("it")


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_stands_twice(language):
    keys = Counter(re.findall(rb'^msgid "(.+)"', catalogue.source_of(language), re.MULTILINE))
    assert len(keys) > 1000
    assert [key for key, count in keys.items() if count > 1] == []


def test_every_refusal_and_every_named_message_has_words():
    codes = re.findall(r'(?:Refusal|IllegalMove|NotRecognised)\(\s*"(\w+)"', SOURCE)
    named = re.findall(r"""\bt\(\s*["']([\w.-]+)["']\s*[,)]""", SOURCE)
    assert min(len(codes), len(named)) > 100
    assert {*(f"error.{code}" for code in codes), *named} - messages("it").keys() == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_has_an_ascii_form(language):
    texts = [text for key, text in messages(language).items() if not key.startswith("typed.")]
    assert [text for text in texts if to_ascii(text, language).count("?") != text.count("?")] == []


def test_a_new_language_is_one_folder_with_its_own_plurals(tmp_path, monkeypatch):
    (tmp_path / "pl").mkdir()
    (tmp_path / "pl" / "_header.po").write_text(
        'msgid ""\nmsgstr "Language: pl\\nPlural-Forms: nplurals=3; '
        'plural=(n==1 ? 0 : n<5 ? 1 : 2);\\n"\n'
    )
    (tmp_path / "pl" / "game.po").write_text(
        'msgid "hand.size"\nmsgstr "{count:karta|karty|kart}"\n'
    )
    monkeypatch.setattr(catalogue, "LOCALES", tmp_path)
    sizes = [Translator("pl")("hand.size", count=count) for count in (1, 3, 7)]
    assert sizes == ["1 karta", "3 karty", "7 kart"]


def offer_keys():
    kinds = [kind for module in (intents, console, steps) for kind in vars(module).values()]
    names = (kind.__name__ for kind in kinds if isinstance(kind, type))
    return [
        "offer" + re.sub("([A-Z])", r"_\1", name).lower().replace("_", ".", 1) for name in names
    ]


def test_no_message_is_left_over():
    """Its key is written out in the source, or fits a pattern there, or names an offer."""
    patterns = [
        re.sub(r"\\{.*?\\}", r"[\\w-]+", re.escape(found))
        for found in re.findall(
            r"""\bf["']((?:[a-z_]+|\{stage\})\.(?:[\w.]|\{[^{}]*\})*)["']""", SOURCE
        )
    ]
    # A template joins a key's parts with ~.
    patterns += [
        rf"{re.escape(stem)}[\w-]+{'.+' if more else ''}"
        for stem, more in re.findall(r'"([a-z_.]+\.)" ~ [\w.]+( ~)?', SOURCE)
    ]
    patterns += [r"typed\..+", *(rf"{key}(\.\w+)*" for key in offer_keys())]
    written = set(re.findall(r"""["']([a-z_]+\.[\w.-]+)["']""", SOURCE))
    left = [key for key in messages("it") if key not in written]
    assert [key for key in left if not re.fullmatch("|".join(patterns), key)] == []
