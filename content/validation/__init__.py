"""Validating a parsed lesson, by building its models and rendering its texts."""
