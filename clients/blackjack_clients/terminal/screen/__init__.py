"""The full-screen client. Importing any module here imports Textual."""
