"""What the table looks like, what a player may do there, and how it is said. Every front end draws from here."""
