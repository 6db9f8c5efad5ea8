"""Routing each event to its handler, with one module for each chat type."""
