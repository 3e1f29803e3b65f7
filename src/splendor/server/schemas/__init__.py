"""What the API accepts and sends. The page's types are generated from these."""
