"""The teacher's console, as screens on the teacher's presenter."""
