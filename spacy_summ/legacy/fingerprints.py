"""The flags that 0.1.0 and 0.2.0 put in a batch's fingerprint, so that their ledgers resume."""

from typing import Any

_BUDGETS = ("words", "sentences", "ratio", "chars", "bytes")
_FIRST = dict.fromkeys((*_BUDGETS, "method", "solver", "query")) | {"replace_pronouns": False}
_SECOND = dict.fromkeys(("tokens", "tokenizer", "encoder", "keyphrases", "encoding", "group_by"))
_DEFAULTS = {"0.1.0": _FIRST, "0.2.0": _FIRST | _SECOND | {"trim": False}}


def released_flags(setup: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """By version, for the releases that had all of these options. `setup` is a `Setup`'s fields."""
    source, reading = setup["source"], setup["reading"]
    shared = {
        **source,
        **{name: reading[name] for name in ("text_column", "id_column", "max_chars")},
        "command": "batch",
        "config_text": source["config_text"] if source["config"] else None,
        "input_format": reading["format"],
        "lang": setup["lang"],
    }
    given = setup["options"] | {k: reading[k] for k in ("encoding", "group_by") if reading[k]}
    return {
        version: defaults | shared | given
        for version, defaults in _DEFAULTS.items()
        if given.keys() <= defaults.keys()
    }
