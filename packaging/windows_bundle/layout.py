"""Where things come from, and where they go."""

from pathlib import Path

PACKAGING = Path(__file__).parents[1]
REPOSITORY = PACKAGING.parent

PYTHON_VERSION = "3.12"
# The stem of Python's DLL, and of the files that it looks for beside itself.
PYTHON = f"python{PYTHON_VERSION.replace('.', '')}"

# Inside the zip. launcher.c knows the first name too.
PROGRAM = Path("programma")
LIBRARIES = PROGRAM / "lib"
LICENCES = PROGRAM / "licenze"
