"""What comes in and goes out: handled updates, the outbox, and the commit that joins them."""
