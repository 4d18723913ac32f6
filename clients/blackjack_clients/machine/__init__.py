"""What a client needs of the machine that it runs on: files, encodings and signals."""
