"""What is taught: models, lessons and datasets. This package does not depend on chats."""
