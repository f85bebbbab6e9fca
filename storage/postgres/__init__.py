"""PostgreSQL. It needs the `postgres` extra, so `open_driver` imports it only when it is used."""
