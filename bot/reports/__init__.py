"""Class reports: a model built from the activity log, and its text, chart and CSV forms."""
