"""Who a visitor is: their name, devices, keys and results."""
