"""Variants of an exercise: its story with other inputs."""
