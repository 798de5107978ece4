"""A web host for the static site: plain files under a sub-path, and no header that it need not."""

import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PATH = "/games/trio/"


class Listener(ThreadingHTTPServer):
    # A page asks for its modules all at once, and the usual queue holds five.
    request_queue_size = 128


class FileHost:
    """`instead` has other contents for some files: bytes, or a function that yields them."""

    def __init__(self, folder):
        self.folder, self.instead, self.asked = folder, {}, []
        self._server = Listener(("127.0.0.1", 0), self._handler())
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{PATH}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def _handler(host):
        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                name = self.path.removeprefix(PATH) or "index.html"
                host.asked.append(name)
                file = host.folder / name
                if not self.path.startswith(PATH) or not file.is_file():
                    self.send_error(404)
                    return
                content = host.instead[name] if name in host.instead else file.read_bytes()
                self.send_response(200)
                # Like an old host, it has not heard of WebAssembly.
                self.send_header("Content-Type", self.guess_type(name.removesuffix(".wasm")))
                if isinstance(content, bytes):
                    self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                with suppress(ConnectionError):
                    self.wfile.writelines([content] if isinstance(content, bytes) else content())

            def log_message(self, *_):
                pass

        return Handler

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
