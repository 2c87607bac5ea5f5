"""The servers that ours is measured beside. Each takes a port and a scratch folder."""
