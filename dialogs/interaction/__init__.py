"""Handler logic that private chats, groups and classes share."""
