"""What the tests share: real servers, real Redis, real processes, and hands written as text."""
