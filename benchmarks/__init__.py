"""Bounded runs on loopback: speed beside the peers, faults, and a soak."""
