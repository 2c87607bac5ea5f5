"""SQLite. Each query is a function of a connection, which `Database.run` calls on its thread."""

from insiemi_engine.storage.database import Database

__all__ = ["Database"]
