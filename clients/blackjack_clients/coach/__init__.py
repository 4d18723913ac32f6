"""Teaching at a table: hints, marks, the count, and the file that keeps the progress."""
