"""A node postprocessor for LlamaIndex."""

from ..errors import missing_extra

try:
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import NodeWithScore, QueryBundle, TextNode
except ImportError as error:
    raise ImportError(*missing_extra("SummPostprocessor", "llamaindex").args) from error

from .options import Options, without_offsets


class SummPostprocessor(Options, BaseNodePostprocessor):
    """Keeps the sentences that bear on the query, and drops nodes that have none. Nodes without
    text, such as images, pass through, and so does everything if there is no query."""

    @classmethod
    def class_name(cls) -> str:
        return "SummPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        passages = [(scored.node.get_content(), scored.node.metadata) for scored in nodes]
        kept = self._kept(passages, query_bundle.query_str if query_bundle else "")
        return [_with_text(nodes[place], text) for place, text in kept.items()]


def _with_text(scored: NodeWithScore, text: str) -> NodeWithScore:
    """A copy: the node itself belongs to the index."""
    if text == scored.node.get_content():
        return scored
    node = scored.node.model_copy(deep=True)
    node.metadata = without_offsets(node.metadata)
    node.set_content(text)
    if isinstance(node, TextNode):
        node.start_char_idx = node.end_char_idx = None
    return NodeWithScore(node=node, score=scored.score)
