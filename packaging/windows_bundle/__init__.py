"""Builds, on Linux, the zip that a teacher unpacks on Windows. See docs/windows.md."""
