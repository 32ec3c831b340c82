"""What people are told, and how their pages learn that something changed."""
