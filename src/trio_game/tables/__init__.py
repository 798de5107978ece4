"""One table as a state machine: a command and the time go in, and effects come out."""
