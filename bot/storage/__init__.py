"""The SQLite database: dialog state, activity records, and the queues around a turn.

All of the program's SQL is in this package. Table and column names are part of the stored format,
and `migrations.py` says what each table holds.
"""
