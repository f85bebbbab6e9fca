"""The chats, the people in them, and the updates that they cause."""
