"""Assignments and tests: what pupils do in them, their clocks, and what the teacher does."""
