"""Models from the `transformers` library, loaded once in each process."""

from functools import cache
from typing import Any

from ..errors import SummarizerError, missing_extra


@cache
def load_pretrained(name: str, kind: str) -> tuple[Any, Any]:
    """The tokenizer and the frozen model with this name or folder. `kind` names an auto class."""
    tokenizer, model = fresh_pretrained(name, kind)
    return tokenizer, model.requires_grad_(False)


def fresh_pretrained(name: str, kind: str) -> tuple[Any, Any]:
    """Like `load_pretrained`, but a copy that can be trained."""
    try:
        import transformers
    except ImportError:
        raise missing_extra(f"The model {name}", "transformers") from None
    transformers.utils.logging.disable_progress_bar()
    try:
        model = getattr(transformers, kind).from_pretrained(name)
        return transformers.AutoTokenizer.from_pretrained(name), model
    except (OSError, ValueError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise SummarizerError(f"Cannot load the model {name}: {reason}") from None
