"""Import and export: character files, zips, print, chat, CSV and share links."""
