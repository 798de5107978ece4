"""A player across devices, on a real server with each database."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.release.stored import STORED, read, restore
from tests.server.clients import Person, friends
from tests.server.databases import opened
from tests.server.parts import eventually, postgres
from tests.support import Server

DOWNLOAD = (STORED / "history_download.json").read_bytes()
FIREFOX = "Mozilla/5.0 (Android 15; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def club(request, tmp_path_factory):
    def run(url):
        with Server(f"--database={url}", "--limit=messages_per_second=100000") as running:
            running.database = url
            yield running
            assert "Traceback" not in running.log

    if request.param == "sqlite":
        yield from run(f"sqlite:///{tmp_path_factory.mktemp('club')}/games.db")
    else:
        with postgres() as url:
            yield from run(url)


def post(person, route, **body):
    return person.http.post(f"api/profile/{route}", json=body, timeout=60).json()


def get(person, route):
    return person.http.get(f"api/{route}", timeout=60).json()


def refusal(reply):
    return reply["error"]["code"]


def link(device, to, **choice):
    return post(device, "link", code=post(to, "code")["code"], **choice)


def sign_out(person, device):
    id = get(device, "profile")["device"]["id"]
    return person.http.delete(f"api/profile/devices/{id}").json()


def finish(person):
    page = person.page(person.table("person sharp sharp", start=True))
    game = page.play_out()["game"]["result"]["id"]
    page.close()
    return game


def games(person):
    return {game["id"] for game in get(person, "history")["games"]}


def test_a_new_device_brings_its_own_and_both_have_all(club):
    laptop, phone = Person(club), Person(club, **{"User-Agent": FIREFOX})
    played = {finish(laptop), finish(phone)}
    running = phone.table("person sharp sharp", start=True)
    page = phone.page(running)
    hand = page.screen["you"]["seats"][0]["hand"]
    post(laptop, "scores", lessons=["ends"], best=3, streak=1)
    post(phone, "scores", lessons=["clues"], best=5, streak=2, newcomer=False)

    assert link(phone, laptop) == {"name": "Ana", "merged": True}
    with pytest.raises(ConnectionClosed) as closed:
        page.until(lambda _: False)
    assert closed.value.rcvd.code == 1013
    for device in (laptop, phone):
        me = get(device, "me")
        assert games(device) == played
        assert get(device, "history")["levels"][0]["games"] == 2
        assert [table["id"] for table in me["tables"]] == [running]
        scores = me["scores"]
        assert (set(scores["lessons"]), scores["newcomer"]) == ({"ends", "clues"}, False)
        assert (scores["best"], scores["streak"]) == (5, 1)
        you = device.page(running).screen["you"]
        assert (you["host"], you["seats"][0]["hand"]) == (True, hand)
    [other] = get(laptop, "profile")["others"]
    assert (other["browser"], other["system"]) == ("Firefox", "Android")
    played.add(phone.page(running).play_out()["game"]["result"]["id"])
    assert games(laptop) == played


def test_a_code_works_once_and_not_where_it_was_made(club):
    ana, phone, stranger = (Person(club) for _ in range(3))
    old, code = post(ana, "code")["code"], post(ana, "code")["code"]
    assert refusal(post(phone, "link", code=old)) == "no_such_device_code"
    assert refusal(post(ana, "link", code=code)) == "own_code"
    assert refusal(phone.http.post("api/join", json={"code": code}).json()) == "no_such_code"
    assert post(phone, "link", code=f" {code[:5]} {code[5:]}")["merged"]
    assert refusal(post(stranger, "link", code=code)) == "no_such_device_code"


def test_a_key_restores_however_it_is_typed_and_only_its_hash_is_kept(club):
    ana = Person(club)
    played = {finish(ana)}
    old, key = post(ana, "key")["key"], post(ana, "key")["key"]
    assert re.fullmatch(r"([0-9A-HJKMNP-TV-Z]{4}-){4}[0-9A-HJKMNP-TV-Z]{4}", key)
    assert refusal(post(Person(club), "restore", key=old)) == "no_such_key"
    by_hand = key.replace("0", "o").replace("1", "l").replace("-", " \u2013 ")
    for typed in (key, f" {key.lower()}\n", " ".join(key), key.replace("-", ""), by_hand):
        assert post(device := Person(club), "restore", key=typed)["name"] == "Ana"
        assert games(device) == played
    assert post(ana, "restore", key=key)["merged"]
    with opened(club.database) as db:
        stored = str(db.exec_driver_sql("SELECT * FROM recovery_keys").all()).upper()
    assert key[:9] not in stored
    assert key.replace("-", "") not in stored


def test_a_device_that_is_signed_out_loses_everything_at_once(club):
    first, second = Person(club), Person(club)
    played, table = {finish(first)}, first.table("person sharp sharp", start=True)
    link(second, first)
    page = first.page(table)
    hand_over, code = page.do("hand_over")["code"], post(first, "code")["code"]
    assert refusal(sign_out(Person(club), first)) == "no_such_device"
    assert sign_out(second, first) == {}

    with pytest.raises(ConnectionClosed):
        page.until(lambda _: False)
    assert first.page(table).refusal == "no_player"
    for route in ("history", "history/download", "history/progress", "profile"):
        assert refusal(get(first, route)) == "no_player"
    for route in ("key", "code", "scores"):
        assert refusal(post(first, route)) == "no_player"
    thief = Person(club)
    assert refusal(post(thief, "link", code=code)) == "no_such_device_code"
    assert refusal(thief.http.post("api/join", json={"code": hand_over}).json()) == "no_such_code"
    me = get(first, "me")
    assert (me["signed_out"], me["name"], me["tables"]) == (True, None, [])
    assert (get(first, "me")["signed_out"], games(first)) == (False, set())
    assert games(second) == played

    assert refusal(sign_out(second, second)) == "last_device"
    key = post(second, "key")["key"]
    assert sign_out(second, second) == {}
    post(first, "restore", key=key)
    assert games(first) == played


def test_a_borrowed_device_takes_nothing_from_its_owner(club):
    ana, tablet, ben = (Person(club) for _ in range(3))
    hers, his = {finish(ana)}, {finish(ben)}
    link(tablet, ana)
    assert not link(tablet, ben)["merged"]
    assert (games(ana), games(tablet), games(ben)) == (hers, his, his)
    assert get(ana, "profile")["others"] == []
    # The device that a player began on may move too.
    link(tablet, ana)
    assert not link(ana, ben)["merged"]
    assert (games(tablet), games(ana)) == (hers, his)


def test_whoever_holds_the_device_may_say_whose_its_games_are(club):
    ana, ben, tablet, laptop = (Person(club) for _ in range(4))
    hers, his = {finish(ana)}, {finish(ben)}
    assert refusal(link(ben, ana, merge=False)) == "last_device"
    key = post(ben, "key")["key"]
    assert not link(ben, ana, merge=False)["merged"]
    post(tablet, "restore", key=key)
    assert (games(ben), games(tablet)) == (hers, his)
    # Her laptop has lost its cookie, and she types its code on a device that has her games.
    page = ben.page(ben.table())
    assert link(ana, laptop, merge=True)["merged"]
    with pytest.raises(ConnectionClosed):
        page.until(lambda _: False)
    assert games(ana) == games(ben) == games(laptop) == hers


def test_a_merge_is_refused_while_the_device_is_storing_games(club):
    ana, phone, sent, go_on = Person(club), Person(club), threading.Event(), threading.Event()

    def slowly():
        yield DOWNLOAD[:100]
        sent.set()
        go_on.wait(30)
        yield DOWNLOAD[100:]

    with ThreadPoolExecutor() as pool:
        loading = pool.submit(phone.http.post, "api/history", content=slowly(), timeout=60)
        sent.wait(30)
        try:
            assert refusal(link(phone, ana)) == "busy"
        finally:
            go_on.set()
    assert link(phone, ana)["merged"]
    assert get(ana, "history")["total"] == loading.result().json()["added"] == 21


def test_the_keys_of_both_go_on_working_until_a_new_one_is_made(club):
    one, two = Person(club), Person(club)
    keys, played = [post(device, "key")["key"] for device in (one, two)], {finish(one)}
    link(two, one)
    for key in keys:
        post(device := Person(club), "restore", key=key)
        assert games(device) == played
    post(two, "key")
    assert {refusal(post(Person(club), "restore", key=key)) for key in keys} == {"no_such_key"}


def test_lost_cookies_never_fill_the_list(club):
    ana = Person(club)
    key, devices = post(ana, "key")["key"], [Person(club) for _ in range(20)]
    for device in devices:
        assert post(device, "restore", key=key)["merged"]
    assert len(get(devices[0], "profile")["others"]) == 19
    assert get(ana, "me")["signed_out"]


def test_two_seats_become_a_shared_device_but_never_in_mid_game(club):
    table, (one, two, rival), pages = friends(club)
    own = one.table("person sharp sharp", start=True)
    assert refusal(link(one, two)) == "same_game"
    assert [len(page.fresh()["you"]["seats"]) for page in pages] == [1, 1, 1]
    assert own not in [table["id"] for table in get(two, "me")["tables"]]
    for page in pages:
        page.do("propose", to="abandon")
    link(one, two)
    you = one.page(table).screen["you"]
    assert ([seat["seat"] for seat in you["seats"]], you["host"]) == ([0, 1], True)
    seen = rival.page(table).screen
    assert [seat["shared"] for seat in seen["table"]["seats"]] == [True, True, False]


def test_games_that_came_by_file_are_not_counted_twice(club):
    one, two, three = (Person(club) for _ in range(3))
    original = finish(one)
    for device in (one, two):
        device.http.post("api/history", content=DOWNLOAD, timeout=60)
    file = one.http.get("api/history/download").content
    three.http.post("api/history", content=file, timeout=60)
    whole = get(one, "history")
    link(two, one)
    assert get(two, "history") == whole
    # Where the copy is the one that was there first, the game itself is still what stays.
    sign_out(one, two)
    link(one, three)
    merged = get(three, "history")
    assert (merged["total"], merged["levels"]) == (whole["total"], whole["levels"])
    assert original in games(three)


def test_download_and_delete_cover_all_of_it(club):
    laptop, phone = Person(club, **{"User-Agent": FIREFOX}), Person(club, **{"User-Agent": FIREFOX})
    finish(laptop)
    scores, key = post(laptop, "scores", lessons=["ends"], best=2), post(laptop, "key")["key"]
    link(phone, laptop)
    file = get(phone, "history/download")
    assert (file["scores"], file["profile"]["others"][0]["browser"]) == (scores, "Firefox")
    assert key not in json.dumps(file)
    elsewhere = Person(club)
    elsewhere.http.post("api/history", json=file, timeout=60)
    assert get(elsewhere, "me")["scores"] == scores

    ids = [file["profile"]["device"]["id"], file["profile"]["others"][0]["id"]]
    assert phone.http.delete("api/history").json()["deleted"] == 1
    with opened(club.database) as db:
        rows = [row for row in db.exec_driver_sql("SELECT * FROM devices") if row.id in ids]
    assert {row[2:] for row in rows} == {(None, None, None, 0)}
    me = get(phone, "me")
    assert (me["scores"], me["name"], me["signed_out"]) == (None, None, False)
    assert get(laptop, "me")["signed_out"]
    assert refusal(post(Person(club), "restore", key=key)) == "no_such_key"


def test_scores_sent_together_all_count_and_bad_ones_change_nothing(club):
    ana, names = Person(club), [f"recall-{number}:wrong" for number in range(12)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda name: post(ana, "scores", misses=[name], streak=4), names))
    kept = post(ana, "scores")
    assert (set(kept["misses"]), kept["streak"]) == (set(names), 4)
    for bad in ({"best": -1}, {"streak": "2"}, {"lessons": ["<b>"]}, {"misses": 3}, {"run": 7}):
        error = post(ana, "scores", **bad)["error"]
        assert (error["code"], next(iter(bad)) in error["params"]["detail"]) == (
            "bad_message",
            True,
        )
    assert refusal(post(ana, "scores", misses=names * 200)) == "too_large"
    assert get(ana, "me")["scores"] == kept
    assert post(ana, "scores", streak=0)["streak"] == 0


def test_devices_that_join_each_other_at_once_lose_no_game(club):
    devices = [Person(club) for _ in range(3)]
    played = {finish(device) for device in devices}
    keys = [post(device, "key")["key"] for device in devices]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda d, key: post(d, "restore", key=key), devices, keys[1:] + keys[:1]))
    assert set().union(*map(games, devices)) == played


def test_guesses_are_limited_even_when_they_are_sent_together():
    with Server("--limit=guesses_per_hour=5", "--limit=profile_changes_per_hour=9") as server:
        ana, thief = Person(server), Person(server)
        key = post(ana, "key")["key"]
        with ThreadPoolExecutor(12) as pool:
            codes = list(pool.map(lambda n: refusal(post(thief, "restore", key=str(n))), range(12)))
        assert sorted(codes) == ["no_such_key"] * 5 + ["too_many_guesses"] * 7
        assert refusal(post(thief, "restore", key=key)) == "too_many_guesses"
        assert refusal(post(thief, "link", code="1")) == "too_many_guesses"
        assert ["error" in post(ana, "code") for _ in range(4)] == [False] * 3 + [True]


def test_a_released_cookie_keeps_its_games_and_is_offered_a_key(tmp_path):
    then = read("history.json")
    restore("history.sql", tmp_path)
    with Server(data=tmp_path) as server:
        ana, phone = Person(server, Cookie=f"trio_player={then['token']}"), Person(server)
        whole = get(ana, "history")
        assert (whole["total"], ana.me["wants_key"], phone.me["wants_key"]) == (21, True, False)
        post(ana, "restore", key=post(phone, "key")["key"])
        assert get(phone, "history") == get(ana, "history") == whole
        assert not get(ana, "me")["wants_key"]


def test_a_merge_that_is_killed_loses_nothing_and_can_be_done_again(tmp_path):
    file = json.loads(DOWNLOAD)
    file["games"] = [file["games"][0] | {"finished": 1000 + 2 * n} for n in range(1500)]
    with Server(data=tmp_path) as server, ThreadPoolExecutor() as pool:
        old, new = Person(server), Person(server)
        old.http.post("api/history", json=file, timeout=120)
        key = post(new, "key")["key"]
        pool.submit(post, old, "restore", key=key)
        eventually(lambda: get(new, "history")["total"])
        server.kill()
        server.start()
        totals = [get(device, "history")["total"] for device in (old, new)]
        # On a quick machine it may have ended first.
        assert sum(totals) == 1500 or totals == [1500, 1500]
        assert post(old, "restore", key=key)["merged"]
        assert [get(device, "history")["total"] for device in (old, new)] == [1500, 1500]
