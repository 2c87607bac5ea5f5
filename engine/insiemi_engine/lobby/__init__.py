"""Tables, seats, commands and subscriptions, for every kind of client."""

from insiemi_engine.lobby.lobby import Lobby
from insiemi_engine.lobby.snapshots import SeatView, TableSummary, TableView
from insiemi_engine.lobby.visitor import Visitor
from insiemi_engine.storage.models import Options, Phase

__all__ = ["Lobby", "Options", "Phase", "SeatView", "TableSummary", "TableView", "Visitor"]
