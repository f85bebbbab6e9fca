"""Care of the database: backups, old copies, recounting and upgrades."""
