"""What goes on between tables: players and their devices, ratings, leagues and pushes."""
