"""The server as a process: starting, being reached, keeping house and stopping."""
