"""The host's side of the chat: the doorkeeper, the monitor, and the self-test."""
