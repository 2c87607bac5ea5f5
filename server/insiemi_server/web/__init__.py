"""The browser way in: a terminal in a page for pupils, and the teacher's console."""
