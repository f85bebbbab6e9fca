"""Messages go out: each chat is brought in line with the stored state, within the limits."""
