import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from insiemi_server.config import default_keys_dir
from insiemi_server.ssh.host_key import host_key
from tests.support.games import DATA
from tests.support.paper import Printed

ROOT = Path(__file__).parents[2]
PARTS = (
    "engine",
    "insiemi_text",
    "insiemi_paper",
    "insiemi_tui",
    "server",
    "keys",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    ".gitignore",
)


def call(*command, **settings):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the project that has served, and so holds a host key, committed and built."""
    copy = tmp_path_factory.mktemp("checkout")
    for part in PARTS:
        (shutil.copytree if (ROOT / part).is_dir() else shutil.copy)(ROOT / part, copy / part)
    host_key(copy / "keys")
    git = "git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for step in (["init"], ["add", "-A"], ["commit", "-m", "All"]):
        call(*git, *step)
    call(sys.executable, "-m", "build", "--no-isolation", copy)
    return copy


def test_no_private_key_is_in_git_the_wheel_or_the_sdist(checkout):
    with (
        zipfile.ZipFile(*checkout.glob("dist/*.whl")) as wheel,
        tarfile.open(*checkout.glob("dist/*.gz")) as sdist,
    ):
        names = [
            *wheel.namelist(),
            *sdist.getnames(),
            *call("git", "-C", checkout, "ls-files").split(),
        ]
    assert [name for name in names if "keys/" in name or "ed25519" in name] == ["keys/README.md"]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_both_commands_work_once_installed(checkout, tmp_path, source):
    package = next(checkout.glob("dist/*.whl")) if source == "wheel" else f"git+{checkout.as_uri()}"
    site = tmp_path / "site"
    call(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--target",
        site,
        package,
    )
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    server = site / "bin" / "insiemi-server", "--data-dir", "data"
    assert "Bruno vince" in call(
        site / "bin" / "insiemi-tui", "check", DATA / "examples" / "won.json", **outside
    )
    assert "Problemi" in call(site / "bin" / "insiemi-tui", "exercises", "--count", "15", **outside)
    call(
        site / "bin" / "insiemi-tui", "print", "cards", "--part", "rules", "-o", "a.pdf", **outside
    )
    assert Printed((tmp_path / "a.pdf").read_bytes()).has("Gabriele Di Pietro")
    call(*server, "class", "import", "1A", DATA / "rosters" / "name-first.xlsx", **outside)
    assert "Hu Wei" in call(*server, "class", "export", "1A", **outside)
    keys = "from insiemi_server.config import *; print(default_keys_dir(Path('data')))"
    assert call(sys.executable, "-c", keys, **outside) == "data/keys\n"
    assert (site / "insiemi_server" / "web" / "static" / "pupil.js").is_file()


def test_a_checkout_keeps_its_key_in_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert default_keys_dir(tmp_path) == ROOT / "keys"


def test_nothing_strays_into_the_root_of_the_repository(program):
    listed = call(
        program("git"), "-C", ROOT, "ls-files", "--cached", "--others", "--exclude-standard"
    )
    expected = {
        *PARTS,
        ".ci",
        "Makefile",
        "benchmarks",
        "deno.json",
        "deploy",
        "docs",
        "packaging",
        "requirements.lock",
        "tests",
    }
    assert {name.split("/")[0] for name in listed.splitlines()} == expected
