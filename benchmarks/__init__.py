"""Measures the site against its targets. See docs/performance.md."""
