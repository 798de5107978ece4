"""One catalogue for each language, for Python and the page."""

from pathlib import Path

FOLDER = Path(__file__).parent / "lang"
LANGUAGES = tuple(sorted(file.stem for file in FOLDER.glob("*.json")))
