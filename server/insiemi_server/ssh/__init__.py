"""The SSH way in."""
