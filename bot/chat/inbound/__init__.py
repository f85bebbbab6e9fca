"""Updates come in: by polling or webhook, through a queue, to their handlers."""
