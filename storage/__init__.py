"""SQLite and PostgreSQL behind one small interface: a `Store` to read, a `Change` to write."""
