"""Each memory aid at a real table, and who gets to see it."""

from playwright.sync_api import expect

from tests.web.playing import BOT, OPEN, button, listen, open_table, person, sit
from tests.web.staging import aided, staged
from tests.web.studying import THINKING_MS, marks, tap, target

LONG = {"show_ms": 20_000}


def miss(page, slots):
    """Turns table cards until a turn ends in a miss. Returns that turn's, or None for a trio."""
    shown = {}
    while len(set(shown.values())) < 2 and len(shown) < 3:
        slot = slots.pop(0)
        tap(page, f"table {slot}")
        shown[None, slot] = int(target(page, f"table {slot}").locator(".numeral").text_content())
    return shown if len(set(shown.values())) > 1 else None


def shared_table(page, url, *aids, **options):
    names = ["Ana", "Ben", "Cleo", "Dev"]
    seats = [person(name) | {"aid": aid} for name, aid in zip(names, aids, strict=False)]
    open_table(page, url, seats, **{"mode": "nana", "show_ms": 400, **options})


def two_misses(page, url, *aids):
    while True:
        shared_table(page, url, *aids)
        slots = [*range(9)]
        turns = miss(page, slots), miss(page, slots)
        if all(turns):
            expect(page.locator("[data-up]")).to_have_count(0)
            return turns


def test_each_level_marks_what_it_allows_and_only_on_its_own_turn(visitor, host):
    page = visitor()
    first, second = two_misses(page, host.url, "none", "none", "notes")
    expect(page.locator(".strip")).to_contain_text("Last turn, Ben showed:")
    assert marks(page) == first | second

    for aid, expected in [("Last turn", second), ("None", {}), ("Notes", first | second)]:
        button(page, "Menu").click()
        page.get_by_label("Memory aid for Cleo").select_option(label=aid)
        page.keyboard.press("Escape")
        expect(page.locator(".marks")).to_have_count(len(expected))
        assert marks(page) == expected

    # Ana has no aid, and may not read Cleo's off the device that they share.
    miss(page, [6, 7, 8])
    expect(page.locator(".caption strong")).to_have_text("Ana\u2019s turn")
    assert marks(page) == {}


def test_the_coach_from_the_set_up_screen_gives_ranges_chances_and_a_hint(visitor, host):
    page = visitor(f"{host.url}#/new", size=(360, 512))
    page.get_by_label("Memory aid for").select_option(label="Coach")
    page.get_by_label("avocado").select_option(index=1)
    button(page, "Deal the cards").click()
    heard = listen(page)
    expect(page.locator(".end .marks")).to_have_count(4, timeout=THINKING_MS)
    expect(page.locator("[data-highlight]")).to_have_count(0)

    button(page, "Chances").click()
    expect(page.locator(".chances li")).to_have_count(27)
    page.keyboard.press("Escape")
    page.keyboard.press("c")
    expect(page.locator(".advice")).to_contain_text("%")
    assert page.inner_text(".advice") in heard()
    page.locator("[data-highlight]").click()
    expect(page.locator(".slot .marks").last).to_contain_text("%")
    expect(page.locator("[data-highlight]")).to_have_count(0)


def test_on_a_shared_device_advice_shows_only_while_the_hand_is_held(visitor, host):
    page = visitor()
    shared_table(page, host.url, "coach", "none")
    expect(page.locator(".advice")).to_contain_text("Ana, hold your name")
    private = page.locator(".marks, [data-highlight]")
    button(page, "Hold to see Ana").hover()
    page.mouse.down()
    expect(page.locator("[data-highlight]")).to_have_count(1, timeout=THINKING_MS)
    page.mouse.up()
    expect(private).to_have_count(0)
    expect(page.locator(".advice")).to_contain_text("Ana, hold your name")
    button(page, "Hold to see Ben").hover()
    page.mouse.down()
    expect(page.locator("[data-own]")).to_be_visible()
    expect(private).to_have_count(0)


def test_the_host_gives_a_guest_an_aid_that_everyone_sees(visitor, server):
    host = visitor()
    guest = visitor(open_table(host, server.url, [person("Ana"), OPEN, BOT], **LONG))
    sit(guest, "Ben")
    host.get_by_label("Memory aid for Ben").select_option(label="Notes")
    expect(guest.locator(".seats [data-seat='1']")).to_contain_text("Notes")
    expect(guest.get_by_label("Memory aid for")).to_have_count(0)
    button(host, "Deal the cards").click()
    for page in (host, guest):
        expect(page.locator(".tag.aid")).to_have_text(["Notes"])
    expect(guest.locator(".strip")).to_be_visible()
    expect(host.locator(".strip")).to_have_count(0)


def test_cards_seen_before_a_swap_are_listed_and_not_placed(stage):
    page = stage(aided(staged(4, teams=True))).page
    expect(page.locator(".before-swap")).to_have_text("Seen before the swap:Ben211Cleo8")
    assert marks(page) == {(2, 4): 12}
    expect(page.get_by_role("img", name="card 5 from the low end was seen as a 12")).to_be_visible()
