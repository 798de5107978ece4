"""What is checked before the service hears of a request."""
