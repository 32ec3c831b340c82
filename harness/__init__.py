"""What tests and benchmarks share: a throwaway PostgreSQL, sample campaigns and measured requests."""
