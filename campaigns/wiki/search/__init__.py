"""One search of a campaign, and what mentions a page. Both read only what `sources.py` gives a reader."""
