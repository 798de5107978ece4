"""What the club's tests share."""

from concurrent.futures import ThreadPoolExecutor

from tests.server.clients import INSTANT, Person

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida"]
LIMITS = ["--club", "--limit=messages_per_second=100000"]


def play_out(page, choose=None):
    while page.screen["table"]["phase"] != "over":
        if page.prompted:
            page.move(choose and choose(page))
        elif page.screen["table"]["alone"]:
            page.do("go_on")
        else:
            page.until(lambda message: message["type"] == "screen")
    return page.screen


def together(pages, choose=None):
    with ThreadPoolExecutor(len(pages)) as pool:
        return list(pool.map(lambda page: play_out(page, choose), pages))


def code(reply):
    return reply.json().get("error", {}).get("code")


def gather(server, count, rounds=2, players=3, mode="simple"):
    """A night that Ana organises and plays in: its id, the people, and their night pages."""
    people = [Person(server) for _ in range(count)]
    rules = {"mode": mode, "players": players}
    body = {
        "title": "Friday",
        "rules": rules,
        "rounds": rounds,
        "level": "sharp",
        "options": INSTANT,
    }
    id = people[0].http.post("api/nights", json=body).json()["id"]
    pages = []
    for number, person in enumerate(people):
        pages.append(person.page(f"night/{id}"))
        pages[-1].do("join", name=NAMES[number] if number < len(NAMES) else "Jo")
    return id, people, pages
