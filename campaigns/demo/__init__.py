"""The demo: its campaigns, its accounts, and taking it out of a real site."""
