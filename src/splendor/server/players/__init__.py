"""Who a visitor is, and their results."""
