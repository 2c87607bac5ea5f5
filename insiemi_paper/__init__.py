"""What is printed: the paper game, worksheets, tests and summaries, as A4 PDFs."""
