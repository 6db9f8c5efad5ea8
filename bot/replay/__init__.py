"""Replays transcripts, which are plain-text chats, through the real adapter and database."""
