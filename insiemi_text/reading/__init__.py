"""What people type, read in every language at once. Nothing that changes a meaning is dropped."""
