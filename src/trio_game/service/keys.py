"""Recovery keys: 100 random bits, in letters and digits that survive being written by hand."""

import hashlib
import secrets
import unicodedata

# Crockford's base 32, which reads each letter that it leaves out as the one that it looks like.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OILU", "011V")
_GROUPS, _GROUP_LENGTH = 5, 4


def new_key() -> str:
    groups = ([secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)] for _ in range(_GROUPS))
    return "-".join(map("".join, groups))


def key_hash(typed: str) -> str:
    """All that is stored. A key is too long to guess, so its hash need not be slow or salted."""
    text = unicodedata.normalize("NFKC", typed).upper().translate(_LOOKALIKES)
    return hashlib.sha256("".join(filter(str.isalnum, text)).encode()).hexdigest()
