"""Tournaments: the draw, the points, the standings, and who may see them."""
