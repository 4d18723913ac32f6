"""The drills and the review in a terminal."""
