"""The teacher's console as a web page, and who may open it."""
