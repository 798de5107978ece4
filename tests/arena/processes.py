"""Waiting on processes."""

import time

import psutil


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not check() and time.monotonic() < deadline:
        time.sleep(0.02)
    return check()


def has_ended(pid):
    """An orphan may stay a zombie in a container, where nothing collects it."""

    def ended():
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return eventually(ended, 5)
