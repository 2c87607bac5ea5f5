import shutil
from pathlib import Path

import pytest

from wine.laptop import Laptop

DIST = Path(__file__).parents[2] / "dist"
DEBIAN_PACKAGES = {
    "wine": "wine wine64",
    "ssh": "openssh-client",
    "chromium": "chromium",
    "x86_64-w64-mingw32-gcc": "gcc-mingw-w64-x86-64-win32",
}


@pytest.fixture(scope="session")
def archive():
    if not (built := list(DIST.glob("Insiemi-*-windows.zip"))):
        pytest.exit("There is no zip: run `make windows`.", returncode=1)
    return max(built, key=lambda file: file.stat().st_mtime)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    if missing := [package for tool, package in DEBIAN_PACKAGES.items() if not shutil.which(tool)]:
        pytest.exit(f"Install these first: apt install {' '.join(missing)}", returncode=1)
    folder = tmp_path_factory.mktemp("laptop")
    laptop = Laptop(folder)
    laptop.install()
    yield laptop
    shutil.rmtree(folder)


@pytest.fixture
async def laptop(installed):
    """Insiemi has never run on it."""
    shutil.rmtree(installed.data_dir, ignore_errors=True)
    installed.switch_on()
    yield installed
    await installed.switch_off()


@pytest.fixture(scope="session")
def bundle(installed, archive):
    return installed.unzip(archive, "Attività di matematica (1ª A)")


@pytest.fixture
def programs(bundle):
    return bundle / "programma"
