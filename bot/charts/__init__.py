"""Renders chart specifications as PNG images (`render`) and as plain text (`text_chart`)."""
