"""Where a person is, what they may do there, and doing it. Every front end is a face on these."""
