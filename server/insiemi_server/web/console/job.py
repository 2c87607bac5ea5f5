"""What one of a teacher's jobs adds to the console. Its paths are those beneath /docente."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from insiemi_server.web.fields import Fields
from insiemi_server.web.guards import Handler

# An address's query, and the names in its path.
Parts = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Job:
    """`trails` lead to the presenter's pages, and `path_of` gives the address of such a page.

    `intents` are by the name that a button sends. `handlers` serve files, and pages of their own.
    """

    trails: Mapping[str, Callable[[Parts], list[object]]] = field(default_factory=dict)
    path_of: Callable[[object], str | None] = lambda _: None
    intents: Mapping[str, Callable[[Fields], object]] = field(default_factory=dict)
    handlers: Mapping[str, Handler] = field(default_factory=dict)
