"""The drills. A question follows from its ticket alone, so an answer can be marked anywhere and at any time."""
