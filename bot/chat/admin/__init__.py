"""The host's side of the chat: the access gate, the monitor, and the self-test."""
