"""Running the site: ASGI, the database and its upgrades, backups, static files and health."""
