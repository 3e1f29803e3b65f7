"""What a request passes on its way to a route, and an error on its way back."""
