"""The pages and downloads of handouts."""
