"""Forms that work for any game, generated from its pydantic models."""
