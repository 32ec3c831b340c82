"""Forms and page parts that work for any game: they are drawn from its pydantic models."""
