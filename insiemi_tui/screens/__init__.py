"""The Textual screens. Each shows a snapshot and sends intents; none decides what is next."""
