"""What the lock and the bounds allow, on machines that are not this one."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.clients import LineClient
from tests.support.process import ServerProcess

ROOT = Path(__file__).parents[2]
LOCKED = [Requirement(line) for line in (ROOT / "requirements.lock").read_text().splitlines()]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
BOUNDS = [Requirement(line) for line in PROJECT["dependencies"]]
INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}
MACHINES = (
    INTEL_MAC,
    {"sys_platform": "darwin", "platform_machine": "arm64"},
    {"sys_platform": "win32", "platform_machine": "AMD64"},
    {"sys_platform": "linux", "platform_machine": "x86_64"},
)
WITHOUT_ML_KEM = """
from cryptography.hazmat.backends.openssl import backend
type(backend).mlkem_supported = lambda _: False
"""
# Its own modules still refer to DSA, so they are loaded before it goes.
WITHOUT_DSA = """
import sys
from cryptography import x509
from cryptography.hazmat.primitives import asymmetric, serialization
del asymmetric.dsa
sys.modules["cryptography.hazmat.primitives.asymmetric.dsa"] = None
"""


def on(machine, requirements, name):
    named = (one for one in requirements if one.name == name)
    return [one.specifier for one in named if not one.marker or one.marker.evaluate(machine)]


def locked_version(machine, name):
    ((pin,),) = on(machine, LOCKED, name)
    return pin.version


@pytest.mark.parametrize("machine", MACHINES)
def test_the_lock_has_one_version_of_each_dependency_within_its_bounds(machine):
    for name in {one.name for one in BOUNDS}:
        assert all(locked_version(machine, name) in bound for bound in on(machine, BOUNDS, name))


def test_an_intel_mac_gets_the_last_cryptography_that_has_a_wheel_for_it():
    assert locked_version(INTEL_MAC, "cryptography").startswith("48.")


class ServerWith(ServerProcess):
    def __init__(self, folder, prelude):
        super().__init__(folder)
        self._script = f"{prelude}\nfrom insiemi_server.cli import main\nmain()"

    def command(self):
        return [sys.executable, "-c", self._script, *super().command()[1:]]


@pytest.mark.parametrize("prelude", [WITHOUT_ML_KEM, WITHOUT_DSA], ids=["ML-KEM", "DSA"])
async def test_the_server_serves_with_a_cryptography_that_lacks(tmp_path, prelude):
    async with ServerWith(tmp_path, prelude) as server:
        assert await (await LineClient.open(server.port)).hears("Type play")


def test_the_servers_libraries_warn_of_nothing_and_no_warning_is_muted():
    script = (
        "import warnings; before = list(warnings.filters); import insiemi_server.server;"
        "assert warnings.filters == before"
    )
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True)
