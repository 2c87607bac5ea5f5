"""The zip itself, and the build's guards."""

import os
import re
from zipfile import ZipFile

import pytest
from windows_bundle.archive import MAX_PATH_LENGTH, write_zip
from windows_bundle.layout import REPOSITORY
from windows_bundle.tools import BuildError, require_tools


@pytest.fixture(scope="module")
def names(archive):
    with ZipFile(archive) as opened:
        return opened.namelist()


def test_a_teacher_sees_three_things(names):
    assert {name.split("/")[0] for name in names} == {"Insiemi.exe", "LEGGIMI.txt", "programma"}


def test_no_two_names_are_the_same_to_windows(names):
    assert len({name.lower() for name in names}) == len(names)


def test_each_package_has_its_locked_version_and_its_licence(names):
    lock = (REPOSITORY / "requirements.lock").read_text()
    locked = {
        f"{name.replace('-', '_')}-{version}"
        for name, version in re.findall(r"(?m)^(\S+)==(\S+)", lock)
    }
    shipped = set(re.findall(r"lib/(\S+)\.dist-info/METADATA", "\n".join(names)))
    licensed = set(re.findall(r"licenze/([^/]+)/(?!METADATA)", "\n".join(names)))
    assert [name.split("-")[0] for name in shipped - locked] == ["insiemi"]
    assert shipped < licensed


@pytest.mark.parametrize(
    ("name", "size", "cause"), [("big", 2000, "limit"), ("x" * (MAX_PATH_LENGTH + 1), 1, "longer")]
)
def test_a_bundle_past_a_limit_leaves_no_zip(tmp_path, monkeypatch, name, size, cause):
    monkeypatch.setattr("windows_bundle.archive.MAX_BYTES", 1000)
    (tmp_path / "bundle").mkdir()
    (tmp_path / "bundle" / name).write_bytes(os.urandom(size))
    with pytest.raises(BuildError, match=cause):
        write_zip(tmp_path / "bundle", tmp_path / "out.zip")
    assert not (tmp_path / "out.zip").exists()


def test_missing_tools_are_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match=r"MinGW-w64.*micromamba"):
        require_tools()
