"""The dialog logic. It is pure: no I/O, no clock and no global randomness."""
