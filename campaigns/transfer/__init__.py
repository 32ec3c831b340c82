"""All that goes in or out: character files, zips, print, chat, CSV and share links."""
