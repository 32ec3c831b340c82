"""A campaign's library: its rows, its files, and the pickers that forms show it in."""
