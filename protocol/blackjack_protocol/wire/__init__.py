"""What goes between a client and a server: requests, replies, and the shapes inside them."""
