"""What an exercise is, and what several topics make theirs from."""
