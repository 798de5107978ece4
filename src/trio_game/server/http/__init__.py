"""The HTTP routes. Each checks its request, calls the service and returns its reply."""
