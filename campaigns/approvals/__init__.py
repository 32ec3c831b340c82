"""Proposals, from draft to decision, and the GM's queue."""
