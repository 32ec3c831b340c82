"""A whole site as one file, the same for SQLite and PostgreSQL. docs/backups.md has the format."""
