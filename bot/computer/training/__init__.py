"""Makes weights.json from nothing. It needs NumPy, so the bot itself never imports it."""
