"""The host that needs no server: the service in a browser's web worker, under Pyodide.

`host`, `routes` and `store` run in the worker. `web/` is laid over the client to reach them, and
`site/` writes it all as static files.
"""
