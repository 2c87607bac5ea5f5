"""A visit over any byte stream: its input, its Textual driver and its line mode."""
