"""HTTP and WebSocket around `tables` and `storage`. Its public face is `docs/protocol.md`."""
