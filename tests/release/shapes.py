"""JSON as facts: a line for each place in it, with the type found there."""

TYPES = {type(None): "null", bool: "boolean", int: "number", float: "number", str: "string"}
# The values of these keys are a fixed vocabulary, so they are facts too.
WORDS = {"by", "end", "format", "kind", "outcome", "phase", "state", "status", "type", "won_by"}


def shape(path, value):
    """
    >>> print(*shape("reply", {"cue": [{"type": "miss"}], "chances": {"2": 0.5}}), sep=" | ")
    reply.cue: array | reply.cue[miss].type: "miss" | reply.chances.N: number
    """
    if isinstance(value, list):
        yield f"{path}: array"
        for item in value:
            event = item.get("type", "") if isinstance(item, dict) else ""
            yield from shape(f"{path}[{event}]", item)
    elif isinstance(value, dict) and {"code", "params"} <= value.keys():
        yield f"{path}: phrase"
        yield from coded("phrase", value)
    elif isinstance(value, dict):
        for key, item in value.items():
            name = "N" if key.isdigit() else "MOVE" if " " in key else key
            yield from shape(f"{path}.{name}", item)
    elif isinstance(value, str) and path.rpartition(".")[2] in WORDS:
        yield f'{path}: "{value}"'
    else:
        yield f"{path}: {TYPES[type(value)]}"


def coded(kind, value):
    """A phrase or an error, whose parameters go with its code wherever it turns up."""
    name = f"{kind} {value['code']}"
    yield name
    yield from shape(f"{name}.params", value["params"])
