"""The handlers of a private chat: one learner, and one open attempt."""
