"""The neural network: its inputs, its forward pass and its weights."""
