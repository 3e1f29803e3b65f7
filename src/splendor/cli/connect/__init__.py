"""`splendor connect` plays on a server with a bot that runs on this computer."""
