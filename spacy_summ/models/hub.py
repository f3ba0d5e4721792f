"""Files of a model that the user named: in a folder, or on the Hugging Face hub."""

import importlib
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from types import ModuleType

from ..errors import SummarizerError, missing_extra


def require_extra(module: str, purpose: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise missing_extra(purpose, "encoder") from None


def model_file(name: str, *choices: str, fetch: bool = True) -> Path | None:
    """The first of `choices` that a folder, or the hub's repository NAME or NAME@REVISION, has.
    The hub is asked only if the cache has none of them, and `fetch` allows it."""
    if Path(name).is_dir():
        return next((path for file in choices if (path := Path(name, file)).is_file()), None)
    hub = require_extra("huggingface_hub", f"Loading {name!r}")
    from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

    repository, _, revision = name.partition("@")
    download = partial(hub.hf_hub_download, repository, revision=revision or None)
    for is_offline, file in product((True, False) if fetch else (True,), choices):
        try:
            return Path(download(file, local_files_only=is_offline))
        except Exception as error:  # those of the HTTP client come through, and it may be any
            is_unreached = isinstance(error, LocalEntryNotFoundError) and not is_offline
            if is_unreached or not isinstance(error, EntryNotFoundError):
                raise SummarizerError(_failure(name, file, error, is_unreached)) from error
    return None


def _failure(name: str, file: str, error: BaseException, is_unreached: bool) -> str:
    # The library reports a refusal as a lost connection, with the response in its cause.
    responses = [getattr(each, "response", None) for each in (error, error.__cause__)]
    statuses = {response.status_code for response in responses if response is not None}
    if 403 in statuses:
        return (
            f"The Hugging Face hub, or a proxy, refuses access to {name!r} (403). If the model is "
            "gated or private, accept its terms and set HF_TOKEN. Or name a folder with its files."
        )
    if statuses & {401, 404} or (isinstance(error, ValueError) and not is_unreached):
        return (
            f"{name!r} is not a folder, and the Hugging Face hub has no such model or revision. "
            "Correct the name, or set HF_TOKEN if the model is gated or private."
        )
    if is_unreached:
        return (
            f"{name!r} is not a folder or in the cache, and the Hugging Face hub cannot be "
            "reached. Check the connection and HF_HUB_OFFLINE, or name a folder with its files."
        )
    reason = str(error).strip().partition("\n")[0]
    return f"The download of {file} for {name!r} broke off ({reason}). Try again."


def read_tokenizer(path: Path, special_tokens: bool) -> Callable[[str], list[int]]:
    """A function from a text to all its token ids, whatever padding and limit the file sets."""
    tokenizers = require_extra("tokenizers", "A Hugging Face tokenizer")
    try:
        tokenizer = tokenizers.Tokenizer.from_file(str(path))
    except Exception as error:  # the library has no error of its own
        raise SummarizerError(f"{path} is not a Hugging Face tokenizer: {error}") from None
    if hasattr(tokenizer, "compile"):  # since tokenizers 1.0
        tokenizer.padding = tokenizer.truncation = None
        tokenizer = tokenizer.compile()
    else:
        tokenizer.no_padding()
        tokenizer.no_truncation()
    return lambda text: tokenizer.encode(text, add_special_tokens=special_tokens).ids
