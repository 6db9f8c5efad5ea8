"""The tutor's wording: each view turns codes and values into a message."""
