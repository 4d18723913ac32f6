"""What a learner is told, as values that every front end draws: marks, reviews, drills and progress."""
