"""A character's goal, and the route to it."""
