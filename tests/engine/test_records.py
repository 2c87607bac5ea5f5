import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insiemi_engine.errors import Refusal
from insiemi_engine.names import checked_name, columns, is_printable
from insiemi_engine.records import dump_record, parse_record, positions, read_record
from insiemi_engine.rules import DiscardFrom
from insiemi_text import Translator
from tests.support.games import DATA

WON = (DATA / "examples" / "won.json").read_text()
ADVANCED = (DATA / "examples" / "advanced.json").read_text()
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["7h", "union", "é"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)


def changed(text=WON, **fields):
    return json.dumps(json.loads(text) | fields)


def test_a_record_survives_being_written():
    record = parse_record((DATA / "examples" / "stalled.json").read_text())
    assert parse_record(dump_record(record)) == record


def test_only_the_advanced_deck_is_written_as_version_2():
    assert dump_record(parse_record(ADVANCED)) == ADVANCED
    written = json.loads(dump_record(parse_record(changed(version=2))))
    assert (written["version"], written["rules"]) == (1, {"discard_from": "hand"})


def test_version_2_keeps_the_discard_rule():
    record = replace(parse_record(ADVANCED), discard_from=DiscardFrom.TAKE)
    assert parse_record(dump_record(record)) == record


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_it_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    text = WON.replace("Ada", "Niccolò")
    (tmp_path / "saved").write_bytes(text.replace("\n", line_end).encode(encoding))
    assert read_record(tmp_path / "saved") == parse_record(text)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "file_empty"),
        (WON[:200], "not_json"),
        ("[" * 100_000, "too_deep"),
        (" " * 2_000_000, "file_too_large"),
        ("[]", "not_a_record"),
        (WON.replace('"version": 1', '"version": ' + "9" * 5000), "not_a_record"),
        (WON.replace('"version": 1', '"version": 1, "version": 2'), "repeated_field"),
        (changed(version=3), "newer_version"),
        (changed(ADVANCED, version=1), "advanced_deck_undeclared"),
        (changed(ADVANCED, rules={}), "advanced_deck_undeclared"),
        (changed(ADVANCED, rules={"specials": "all"}), "bad_field"),
        (changed(version=2, rules={"specials": "advanced"}), "bad_advanced_specials"),
        (changed(version=True), "bad_field"),
        (changed(deck=["7h"] * 40), "bad_deck"),
        (changed(specials=["union"] * 24), "bad_specials"),
        (changed(players=["a", "b"]), "bad_player_count"),
        (changed(moves=None), "missing_field"),
        (changed(rules={"discard_from": "floor"}), "bad_field"),
    ],
    ids=lambda value: value[:18],
)
def test_what_is_not_a_record_is_refused_with_the_cause(tmp_path, text, code):
    (tmp_path / "bad").write_text(text)
    with pytest.raises(Refusal, match=code):
        read_record(tmp_path / "bad")


def test_unknown_keys_are_ignored():
    assert parse_record(changed(comment={"by": "Ada"})) == parse_record(WON)


@settings(max_examples=300)
@given(st.sampled_from(["players", "rules", "deck", "moves", "version", *range(10)]), st.data())
def test_a_damaged_record_is_read_or_refused_in_words(where, data):
    fields = json.loads(WON)
    if isinstance(where, int):
        key = data.draw(st.sampled_from(["play", "sets", "take", "discard", "melds", "stall"]))
        fields["moves"][where][key] = data.draw(JSON)
    else:
        fields[where] = data.draw(JSON)
    try:
        assert positions(parse_record(json.dumps(fields)))[-1].turns <= 10
    except Refusal as refusal:
        assert Translator().error(refusal).isprintable()


@pytest.mark.parametrize(
    "name", ["Niccolò", "D'Angelo", "[b]x[/", "<i>&", "张伟", "Ada 🎲", "x" * 16]
)
def test_names_are_kept_as_typed(name):
    assert checked_name(name) == name


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("  ", "name_empty"),
        ("x" * 17, "name_too_long"),
        ("张" * 9, "name_too_long"),
        ("x" + "\u0301" * 40, "name_too_long"),
        ("\x1b[2J", "name_unprintable"),
        ("a\u202eb", "name_unprintable"),
        ("\u3164", "name_unprintable"),
    ],
)
def test_a_bad_name_is_refused(name, code):
    with pytest.raises(Refusal, match=code):
        checked_name(name)


@settings(max_examples=300)
@given(st.text(max_size=20))
def test_any_name_that_gets_in_is_printable_and_fits(text):
    try:
        name = checked_name(text)
    except Refusal as refusal:
        assert refusal.code.startswith("name_")
    else:
        assert 0 < columns(name) <= 16
        assert all(map(is_printable, name))
