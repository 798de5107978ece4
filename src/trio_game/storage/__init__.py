"""Players, tables and their logs, in SQLite or PostgreSQL. Private to the server."""
