"""What is printed about a log: its hand history, results, totals and mistakes."""
