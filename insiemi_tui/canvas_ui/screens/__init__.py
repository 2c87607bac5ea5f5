"""The screens of the full interface."""
