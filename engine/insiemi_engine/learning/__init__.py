"""What teaches: turn-building, diagnosis, questions, puzzles, hints and review."""
