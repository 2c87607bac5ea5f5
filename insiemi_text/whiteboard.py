"""The whiteboard in words."""
