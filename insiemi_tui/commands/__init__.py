"""The commands of `insiemi-tui`."""
