"""The site's own settings, with the floor among its URLs."""

from campaigns.site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floor"
