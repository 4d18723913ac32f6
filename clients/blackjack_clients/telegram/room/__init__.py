"""A chat at its table: what its people ask for, and what they are sent."""
