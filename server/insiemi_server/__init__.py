"""How people get to the game: SSH and the browser."""
