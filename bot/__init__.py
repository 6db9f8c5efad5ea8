"""The I/O layer: Telegram, the terminal, the database and the command line."""
