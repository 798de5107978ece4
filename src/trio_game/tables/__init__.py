"""Seats, pace, timers, rematches and screens as a pure state machine. Private to the server."""
