"""What a message can carry, checked as Telegram checks it."""
