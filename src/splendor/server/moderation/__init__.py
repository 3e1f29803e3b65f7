"""What the host can do about players and games: rulings, suspensions, invitations and the log."""
