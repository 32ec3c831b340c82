"""Helpers for tests and benchmarks: a throwaway PostgreSQL, sample campaigns and measured requests."""
