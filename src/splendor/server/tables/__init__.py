"""What may happen at a table: `decide` turns a command into events, and `fold` applies them.

Nothing here waits, touches the disk or words a sentence.
"""
