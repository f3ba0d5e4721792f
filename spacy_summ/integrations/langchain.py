"""A document compressor for LangChain."""

from collections.abc import Sequence

from ..errors import missing_extra

try:
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document
except ImportError as error:
    raise ImportError(*missing_extra("SummCompressor", "langchain").args) from error

from .options import Options, without_offsets


class SummCompressor(Options, BaseDocumentCompressor):
    """Keeps the sentences that bear on the query, and drops documents that have none."""

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> Sequence[Document]:
        kept = self._kept([(d.page_content, d.metadata) for d in documents], query)
        return [_with_text(documents[place], text) for place, text in kept.items()]


def _with_text(document: Document, text: str) -> Document:
    is_same = text == document.page_content
    metadata = dict(document.metadata) if is_same else without_offsets(document.metadata)
    return document.model_copy(update={"page_content": text, "metadata": metadata})
