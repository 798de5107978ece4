"""All that a player can ask for, with no transport. It loads on the standard library alone.

A host makes a `Hall` from a store, a clock and a place to think, and carries the messages.
`connection` takes a table's commands. `lobby`, `lessons`, `records`, `puzzles`, `history` and
`backup` answer the other requests, with the types in `replies`.
"""
