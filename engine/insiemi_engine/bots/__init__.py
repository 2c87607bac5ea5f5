"""Bots: a view in, a move out."""

from insiemi_engine.bots.levels import Level, choose_move

__all__ = ["Level", "choose_move"]
