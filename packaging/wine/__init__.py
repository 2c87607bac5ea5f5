"""`make wine`: the built zip, used under Wine as a teacher and a technician would use it."""
