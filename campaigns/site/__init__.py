"""Settings, URLs and commands."""
