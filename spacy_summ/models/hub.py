"""Files of a model that the user named: in a folder, or on the Hugging Face hub."""

import importlib
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from ..errors import SummarizerError, missing_extra


def require_extra(module: str, purpose: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise missing_extra(purpose, "encoder") from None


def model_file(name: str, *choices: str) -> Path | None:
    """The first of `choices` that the folder or the hub's repository `name` has."""
    if Path(name).is_dir():
        return next((path for file in choices if (path := Path(name, file)).is_file()), None)
    hub = require_extra("huggingface_hub", f"Loading {name!r}")
    from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

    failure: Exception | None = None
    for file in choices:
        try:
            return Path(hub.hf_hub_download(name, file))
        except LocalEntryNotFoundError as error:  # offline, but a later choice may be cached
            failure = error
        except EntryNotFoundError:
            continue
        except (OSError, ValueError) as error:
            failure = error
            break
    if failure is None:
        return None
    reason = str(failure).strip().partition("\n")[0]
    raise SummarizerError(
        f"{name!r} is not a folder, and cannot be fetched from the Hugging Face hub: {reason}"
    )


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
