"""The widgets: a few that draw their own lines, and stock ones fitted to our screens."""
