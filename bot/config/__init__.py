"""What the host configures: the settings, `.env`, proxies and logs."""
