"""What the network sees, its forward pass, and its weights."""
