"""The service's store, in SQLite or PostgreSQL."""
