"""Writing the activity log, and deriving progress from it."""
