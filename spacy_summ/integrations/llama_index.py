"""A node postprocessor for LlamaIndex."""

from ..errors import missing_extra

try:
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import NodeWithScore, QueryBundle, TextNode
except ImportError as error:
    raise ImportError(*missing_extra("SummPostprocessor", "llamaindex").args) from error

from .options import Options


class SummPostprocessor(Options, BaseNodePostprocessor):
    """Keeps the sentences that bear on the query, and drops nodes that have none. Nodes without
    text, such as images, pass through, and so does everything if there is no query."""

    model_config = {"extra": "forbid"}

    @classmethod
    def class_name(cls) -> str:
        return "SummPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        if query_bundle is None or not query_bundle.query_str.strip():
            return nodes
        texts = [scored.node.get_content() for scored in nodes]
        kept = self._kept(zip(texts, (n.node.metadata for n in nodes)), query_bundle.query_str)
        return [
            _with_text(scored, kept[place]) if place in kept else scored
            for place, scored in enumerate(nodes)
            if place in kept or not texts[place]
        ]


def _with_text(scored: NodeWithScore, text: str) -> NodeWithScore:
    """A copy: the node itself belongs to the index."""
    node = scored.node.model_copy(deep=True)
    node.set_content(text)
    if isinstance(node, TextNode):
        node.start_char_idx = node.end_char_idx = None  # it is no longer one slice of its source
    return NodeWithScore(node=node, score=scored.score)
