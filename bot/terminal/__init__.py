"""The terminal front end: it converts input lines to events, and prints the responses."""
