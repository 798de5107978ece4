"""The manual's generated parts are up to date, and its links lead somewhere."""

import re

import pytest

from scripts import client_types
from scripts.update_docs import PART, PARTS, updated
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def relative_links(page):
    """Each as its file and its anchor, which may be empty."""
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in links]


@each_page
def test_generated_parts_are_up_to_date(page):
    text = page.read_text("utf-8")
    assert text == updated(text), "run `python scripts/update_docs.py`"


def test_the_clients_types_are_up_to_date():
    written = client_types.TARGET.read_text("utf-8")
    assert written == client_types.generated(), "run `python scripts/client_types.py`"


def test_each_generated_part_is_on_one_page():
    found = [part[2] for page in PAGES for part in PART.finditer(page.read_text("utf-8"))]
    assert sorted(found) == sorted(PARTS)


@each_page
def test_links_resolve(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in relative_links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    readme, *manual = PAGES
    assert {file for file, _ in relative_links(readme)} >= {page.resolve() for page in manual}
