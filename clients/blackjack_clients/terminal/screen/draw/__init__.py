"""Values in, rows of styled cells out. Nothing here keeps state or talks to a server."""
