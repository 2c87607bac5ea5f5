"""`insiemi`: the teacher's start, which needs no flag and no password."""
