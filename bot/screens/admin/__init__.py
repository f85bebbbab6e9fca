"""What only the bot's owners see: /admin, requests, incidents, and the self-test."""
