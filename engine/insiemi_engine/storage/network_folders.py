r"""What differs for a database in a Windows network folder: \\server\share, or a drive for one."""

from pathlib import Path, PurePath


def journal_mode(path: Path) -> str:
    """WAL needs memory shared by all who open the file, which a network does not give."""
    return "TRUNCATE" if _is_unc(_located(path)) else "WAL"


def inspection_uri(path: Path) -> str:
    """Read-only, except where a crash may have left a journal, which only a writer rolls back."""
    located = _located(path)
    if not _is_unc(located):
        return f"{located.as_uri()}?mode=ro"
    # SQLite refuses a URI with a host in it, so the server goes in the path.
    return f"file://{located.as_uri().removeprefix('file:')}?mode=rw"


def _located(path: Path) -> Path:
    return path if _is_unc(path) else path.resolve()


def _is_unc(path: PurePath) -> bool:
    return path.drive.startswith("\\\\")
