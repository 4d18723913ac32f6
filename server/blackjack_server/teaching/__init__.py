"""Teaching with the advisor: marks, reviews, drills and the count. It keeps nothing and does no I/O."""
