"""`make windows`."""

import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from windows_bundle import bytecode, runtime
from windows_bundle.archive import write_zip
from windows_bundle.layout import PACKAGING, REPOSITORY
from windows_bundle.libraries import add_libraries
from windows_bundle.programs import add_programs
from windows_bundle.tools import BuildError, require_tools


def build(scratch: Path) -> Path:
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    for_windows = runtime.fetch_python(scratch / "windows", "--platform", "win-64")
    for_this_machine = runtime.fetch_python(scratch / "native")

    bundle = scratch / "bundle"
    runtime.add_python(for_windows, bundle)
    add_libraries(scratch, bundle)
    add_programs(scratch, bundle, project["version"], project["scripts"])
    runtime.add_needed_dlls(for_windows, bundle)
    runtime.add_licences(for_windows, bundle)
    bytecode.precompile(for_this_machine / "bin" / "python", bundle)
    bytecode.pack_pure_python(bundle)
    read_me = (PACKAGING / "LEGGIMI.txt").read_text("utf-8")
    (bundle / "LEGGIMI.txt").write_text(read_me, "utf-8-sig", newline="\r\n")

    destination = REPOSITORY / "dist" / f"Insiemi-{project['version']}-windows.zip"
    write_zip(bundle, destination)
    return destination


if __name__ == "__main__":
    try:
        require_tools()
        with TemporaryDirectory() as folder:
            built = build(Path(folder))
    except BuildError as error:
        sys.exit(f"Cannot build the Windows bundle. {error}")
    print(f"{built.relative_to(REPOSITORY)}: {built.stat().st_size / 1e6:.1f} MB")
