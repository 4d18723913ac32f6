"""One client library under every client: connect, resume, retry, fold."""
