"""The Telegram adapter: updates become events, and responses become Bot API calls.

`application.py` builds the objects and describes the route of an update through them.
"""
