"""Studies: annotated games that are stored under a name and shared by a link."""
