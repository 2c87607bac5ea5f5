"""The whiteboard: a question for the whole class, a game between teams, or the laboratory."""
