"""The public Python names, how each may be called, and the attributes that the manual gives."""

import inspect
from importlib import import_module
from inspect import Parameter

import gymnasium
import pettingzoo
import pyspiel

import trio_game as trio
from tests.arena import entrants
from tests.support import cases
from trio_game import arena, bots, envs, odds

MODULES = ("", ".arena", ".bots", ".bots.expert", ".envs", ".odds")
# Programs are handed these, and never make one.
HANDED_OUT = ("Forfeit", "Odds", "Player", "Result", "Standing", "View")
EVENTS = (trio.Reveal, trio.Miss, trio.Trio, trio.Swap, trio.NoSwap, trio.Win)


def facts():
    for module in (import_module(f"trio_game{name}") for name in MODULES):
        for name in module.__all__:
            yield from public(f"{module.__name__}.{name}", getattr(module, name))
    for name, sample, documented in samples():
        yield from (f"{name}.{each}" for each in documented.split() if hasattr(sample, each))
    yield from (f"trio_game.{kind.__name__}.type is {kind.type!r}" for kind in EVENTS)
    yield from (f"trio_game.Event includes {kind.__name__}" for kind in trio.Event.__args__)
    yield from (f"trio_game.SETUPS has {r.mode}, {r.players}, teams={r.teams}" for r in trio.SETUPS)
    yield from (f"trio_game.LINKS[{number}] is {links}" for number, links in trio.LINKS.items())
    yield from (f"trio_game.bots.NAMES has {name}" for name in bots.NAMES)
    yield from errors()
    yield from environments()


def public(name, thing):
    yield name
    if inspect.isfunction(thing):
        yield from calls(name, thing)
    elif inspect.isclass(thing):
        for base in (tuple, ValueError, trio.TrioError, bots.Bot):
            if thing is not base and issubclass(thing, base):
                yield f"{name} extends {base.__name__}"
        if thing.__name__ not in HANDED_OUT:
            yield from calls(name, thing)
        for key, method in inspect.getmembers(thing):
            written_here = inspect.isfunction(method) or inspect.ismethod(method)
            if written_here and (key == "__enter__" or not key.startswith("_")):
                yield from calls(f"{name}.{key}", method)


def calls(name, function):
    """Every way to call it by position, and then each default.

    An optional parameter at the end only adds lines. Any other change takes one away.

    >>> print(*calls("deal", lambda rules, first=0, *, seed=None: 0), sep=" | ")
    deal(rules) | deal(rules, first) | deal(…, first=0) | deal(…, seed=None)
    """
    given = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    given = [p for p in given if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    in_order = [p.name + "/" * (p.kind is p.POSITIONAL_ONLY) for p in given if by_position(p)]
    required = [p for p in given if p.default is Parameter.empty]
    by_name = [f"{p.name}=…" for p in required if not by_position(p)]
    for count in range(len(required) - len(by_name), len(in_order) + 1):
        yield f"{name}({', '.join(in_order[:count] + by_name)})"
    yield from (f"{name}(…, {p.name}={p.default!r})" for p in given if p not in required)


def by_position(parameter):
    return parameter.kind is not Parameter.KEYWORD_ONLY


def samples():
    """An object of each kind, with the attributes that the manual gives it."""
    game = trio.Game.deal(trio.Rules(), seed=1, first=0)
    (reveal,) = game.play("low 1")
    view = game.view(0)
    match = arena.Match(["sharp", entrants.command("exit")], mode="nana", games=2, seed=1)
    result = arena.run_match(match)
    for sample, documented in [
        (game.rules, "mode players teams numbers hand_size table_size sides"),
        (game, "to_act turn asked face_up trios over winners won_by hands table moves rules first"),
        (view, "rules seat hand legal in_swap_round face_up known trios events first dealt"),
        (view, "hand_sizes slots last_turn turn winners won_by"),
        (game.record(), "rules hands table first moves names"),
        (reveal.move, "kind target number"),
        (view.face_up[0], "place value move"),
        (view.face_up[0].place, "seat position"),
        (reveal, "seat move value"),
        (trio.Miss(0), "seat"),
        (trio.Trio(0, 1), "seat value"),
        (trio.Swap((0, 2)), "seats gave got"),
        (trio.NoSwap((0, 2)), "seats offered"),
        (trio.Win((0,), "three"), "seats by"),
        (trio.TrioError("code", "message"), "code params"),
    ]:
        yield f"trio_game.{type(sample).__name__}", sample, documented
    yield "trio_game.bots.Bot", bots.make_bot("sharp"), "seed"
    yield "trio_game.odds.Odds", odds.Odds.of(view), "hands table exact finish trios"
    yield "trio_game.odds.Deal", odds.Deal((), ()), "hands table"
    for sample, documented in [
        (match, "bots mode teams games seed max_turns timeout rules"),
        (result, "bots games unfinished by_place won_by failures"),
        (result.bots[0], "name wins win_rate low high forfeits"),
        (result.by_place[0], "rate low high"),
        (result.failures[0], "bot game seed kind reason stderr request"),
    ]:
        yield f"trio_game.arena.{type(sample).__name__}", sample, documented


def errors():
    """The class and code of what bad input raises."""
    record = trio.Game.deal(trio.Rules(), seed=1).record().to_dict()
    attempts = [
        (trio.Rules, "chess"),
        (trio.Rules, "simple", 2),
        (trio.Rules, "nana", 4, True),
        (trio.Game, trio.Rules(), []),
        (trio.Move.parse, "pass"),
        (trio.Record.from_json, "{"),
        (trio.Record.from_json, "{}"),
        (trio.Record.from_dict, record | {"version": 0}),
        (trio.Record.from_dict, record | {"first": "Ana"}),
        (trio.Record.from_dict, record | {"moves": ["pass"]}),
        (bots.make_bot, "nobody"),
    ]
    for case in (case.values[0] for case in cases("refused")):
        if "bad_move" in case:
            attempts.append((play_through, case["record"]))
    for function, *args in attempts:
        try:
            function(*args)
        except trio.TrioError as error:
            yield f"trio_game.{type(error).__name__} with code {error.code}"


def play_through(record):
    game = trio.Game.from_record(trio.Record.from_dict(record | {"moves": []}))
    for move in record["moves"]:
        game.play(move)


def environments():
    envs.register()
    options = {"observation": "face_up", "max_turns": 9, "trio_reward": 0.5}
    setup = {"mode": "spicy", "players": 4, "teams": True}
    makers = {
        "trio_game.envs.aec_env(": envs.aec_env,
        "trio_game.envs.gym_env(": envs.gym_env,
        "trio_game.envs.vector_env(2, ": lambda **given: envs.vector_env(2, **given),
        "gymnasium.make('Trio-v0', ": lambda **given: gymnasium.make("Trio-v0", **given),
        "gymnasium.make_vec('Trio-v0', 2, ": lambda **given: gymnasium.make_vec(
            "Trio-v0", 2, **given
        ),
        "pettingzoo.make('aec', 'trio_v0', ": lambda **given: pettingzoo.make(
            "aec", "trio_v0", **given
        ),
    }
    for call, make in makers.items():
        make(**setup, **options).close()
        yield from (f"{call}{key}=…)" for key in setup | options)

    spiel = pyspiel.load_game("python_trio")
    for key, default in spiel.get_parameters().items():
        yield f"pyspiel.load_game('python_trio({key}={default})')"

    table, single = envs.aec_env(), envs.gym_env()
    table.reset(seed=1)
    seen, _ = single.reset(seed=1)
    yield f"trio_game.envs.aec_env().agents is {table.agents}"
    yield f"trio_game.envs.gym_env().action_space is {single.action_space}"
    for name, sample, attribute in [
        ("aec_env().unwrapped", table.unwrapped, "game"),
        ("gym_env()", single, "game"),
        ("gym_env()", single, "action_masks"),
        ("openspiel_game().new_initial_state()", spiel.new_initial_state(), "game"),
    ]:
        if hasattr(sample, attribute):
            yield f"trio_game.envs.{name}.{attribute}"
    for key, array in seen.items():
        yield f"trio_game.envs.gym_env() observes {key}: {array.dtype} {array.shape}"
    start = 0
    for key, part in envs.parts(seen["observation"]).items():
        yield f"trio_game.envs.parts(array)[{key!r}] is {part.shape} from {start}"
        start += part.size
