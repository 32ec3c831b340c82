"""Settings, URLs, static files, commands and the demo."""
