"""Pieces of a screen. Each draws on a canvas; those that are costly are cached."""
