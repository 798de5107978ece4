"""Rewrite the snapshot, at a release: `python -m tests.release.snapshot`."""

from pathlib import Path

from tests.release import command_surface, python_surface, server_surface

SURFACES = {"python": python_surface, "commands": command_surface, "server": server_surface}


def file_of(name):
    return Path(__file__).with_name("surface") / f"{name}.txt"


if __name__ == "__main__":
    for name, surface in SURFACES.items():
        lines = sorted(set(surface.facts()))
        file_of(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
