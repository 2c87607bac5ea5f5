"""Colours and glyphs, for whatever terminal a player has."""
