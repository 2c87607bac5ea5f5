"""The console's pages. Each says what it shows and offers, and does what is asked in it."""
