"""The service behind HTTP and WebSockets. Its public face is `docs/protocol.md`."""
