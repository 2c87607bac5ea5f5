"""The game itself: standard library only, with no terminal, socket or human language."""
