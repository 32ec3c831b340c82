#!/usr/bin/env python
"""The same as the installed `levelbook` command."""

from campaigns.site.cli import main

if __name__ == "__main__":
    main()
