"""Starting and stopping, with one server to a database."""
