"""A child process that trades a line for a line, and cannot hang or flood its parent."""

import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress

_LONGEST_ANSWER = 4096
_STDERR_KEPT = 4096


class LineProcess:
    """Threads do the blocking, since pipes take no timeout on Windows."""

    def __init__(self, command: Sequence[str], env: Mapping[str, str]) -> None:
        pipe = subprocess.PIPE
        # In a group of its own, Ctrl-C does not look like its crash, and its children end with it.
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=env, start_new_session=True
        )
        self._stderr = b""
        self._questions: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        threading.Thread(target=self._trade, daemon=True).start()

    @property
    def stderr(self) -> str:
        """The end of what it wrote there, complete once it is closed."""
        return self._stderr.decode(errors="replace")

    def ask(self, line: bytes, seconds: float) -> str:
        """Send a line and return what comes back. Raises `TimeoutError` or `EOFError`."""
        self._questions.put(line)
        try:
            answer = self._answers.get(timeout=min(seconds, threading.TIMEOUT_MAX))
        except queue.Empty:
            raise TimeoutError from None
        if not answer:
            raise EOFError
        return answer.decode("utf-8-sig", errors="replace").strip()

    def close(self, grace: float = 0) -> int | None:
        """End its input, then it and its children. Returns its status if it left by itself."""
        self._questions.put(None)
        try:
            return self._process.wait(grace)
        except subprocess.TimeoutExpired:
            return None
        finally:
            with suppress(OSError):
                if sys.platform != "win32":
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
            self._listener.join(1)

    def _trade(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None
        assert stdout is not None
        while (line := self._questions.get()) is not None:
            # If it has gone, it may still have left an answer, and otherwise the read says so.
            with suppress(OSError):
                stdin.write(line)
                stdin.flush()
            answer = b""
            while b"\n" not in answer and len(answer) < _LONGEST_ANSWER:
                if not (more := os.read(stdout.fileno(), _LONGEST_ANSWER)):
                    break
                answer += more
            self._answers.put(answer)
        with suppress(OSError):
            stdin.close()
        stdout.close()

    def _listen(self) -> None:
        assert self._process.stderr is not None
        with self._process.stderr as stream:
            while more := os.read(stream.fileno(), 65536):
                self._stderr = (self._stderr + more)[-_STDERR_KEPT:]
