"""A thread's last word, such as "Approved.", which has none of its subject and yet settles it."""

import re
from collections.abc import Iterator

from ..lang.en.conversation import SIGN_OFF
from ..text.arrays import TextArrays

LONGEST_REPLY = 10  # words

_COURTESY = re.compile(rf"(?i:{SIGN_OFF})(?:,? [A-Z]\w*)?\W*")


def short_replies(arrays: TextArrays) -> Iterator[tuple[int, int]]:
    """Each sentence of a mail thread with the start of its newest message, if that is so short."""
    if not arrays.speakers or not any(block.date for block in arrays.blocks):
        return
    threads: dict[tuple[int, int], list[int]] = {}
    for i in arrays.is_prose.nonzero()[0].tolist():
        threads.setdefault((arrays.document[i], arrays.section[i]), []).append(i)
    for thread in threads.values():
        dates = [arrays.block_of(i).date or "" for i in thread]
        newest = max(dates) if dates[0] else ""  # a reply on top may have no header
        reply = [i for i, date in zip(thread, dates) if date == newest]
        is_short = arrays.word_count[reply].sum() <= LONGEST_REPLY
        if is_short and not _COURTESY.fullmatch(arrays.sentences[reply[0]].text):
            yield from ((i, reply[0]) for i in thread if i not in reply)
