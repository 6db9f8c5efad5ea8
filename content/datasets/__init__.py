"""Datasets that exercises count their inputs from, loaded from CSV files that spreadsheets save.

`loader` runs `dialect_detection`, `row_reader` and `normalization`, in that order, to build a
`Dataset`. `anomalies` and `frequencies` find what makes its counts ambiguous. The messages
of ContentError are shown to the lesson's author.
"""
