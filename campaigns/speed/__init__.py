"""Ways for the busiest pages to skip work that they have done before."""
