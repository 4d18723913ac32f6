"""Learning in a terminal: the review, the drills, the count at a table, and the file of a learner's progress."""
