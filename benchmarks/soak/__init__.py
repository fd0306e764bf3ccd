"""A tower that is played on while all that can go wrong does, and the audit afterwards."""
