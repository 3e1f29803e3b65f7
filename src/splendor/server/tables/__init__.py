"""Games at tables: what may happen there, how it is stored, and how it reaches each page.

A route turns a request into one of the commands in `actions/`. The executor asks that command for
its events, has the store append them, and only then sends each reader their view of the new table.
"""
