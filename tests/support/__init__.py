"""Helpers for tests and benchmarks: a mock Bot API, simulated users, and a `serve` process."""
