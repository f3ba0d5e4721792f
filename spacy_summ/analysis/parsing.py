"""The error for a part that needs a parse and has none."""

from spacy.tokens import Doc

from ..errors import SummarizerError


def require_parse(doc: Doc, user: str, tags: str = "TAG") -> None:
    """`tags` is the attribute that `user` reads: "TAG" or "POS"."""
    for attribute, missing in (("DEP", "a parser"), (tags, "a tagger")):
        if not doc.has_annotation(attribute) and any(not token.is_space for token in doc):
            model = f"{doc.lang_}_core_{'web' if doc.lang_ in ('en', 'zh') else 'news'}_sm"
            raise SummarizerError(
                f"{user} needs {missing}. Process the text with a pipeline such as {model}: "
                f"python -m spacy download {model}"
            )
