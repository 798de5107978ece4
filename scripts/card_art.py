"""Copy the card faces from the browser client's art.js into a file that Python draws from.

Run `python scripts/card_art.py` after changing the art. It needs Node.js.
"""

import json
import subprocess
from pathlib import Path

from trio_game import LINKS

PACKAGE = Path(__file__).parent.parent / "src" / "trio_game"
SOURCE = PACKAGE / "web" / "cards" / "art.js"
TARGET = PACKAGE / "rules" / "faces.json"

# A small deck drops a card's higher links, so `corners` has the markup for each count of them.
_SCRIPT = """
const { colours, face } = await import(process.argv[1]);
const faces = Object.entries(JSON.parse(process.argv[2])).map(([key, links]) => {
  const value = Number(key);
  const body = face(value, []);
  const corners = [0, 1, 2].map((count) => face(value, links.slice(0, count)).replace(body, ""));
  return [key, { ...colours(value), body, corners: corners.slice(0, links.length + 1) }];
});
console.log(JSON.stringify(Object.fromEntries(faces), null, 1));
"""


def generated() -> str:
    command = ["node", "--input-type=module", "-e", _SCRIPT, SOURCE.as_uri(), json.dumps(LINKS)]
    return subprocess.check_output(command, encoding="utf-8")


if __name__ == "__main__":
    TARGET.write_bytes(generated().encode())
