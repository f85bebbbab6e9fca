"""What only the bot's owners see: /admin, requests, trouble, and the self-test."""
