"""A teacher's tools: a sample to start from, a check, and a preview."""
