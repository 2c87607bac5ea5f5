"""The teacher's console. Every screen here needs a Desk, which only a proven teacher has."""
