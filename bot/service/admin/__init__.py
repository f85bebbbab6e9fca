"""What the host sees and does, on top of the rest of the service."""
