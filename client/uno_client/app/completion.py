"""A plain completing function, as prompt-toolkit wants it."""

from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from uno_protocol.base.text import printable

# From what has been typed: its unfinished end, and what could take that end's place.
Complete = Callable[[str], tuple[str, Iterable[str]]]


class Completing(Completer):
    def __init__(self, complete: Complete) -> None:
        self._complete = complete

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        unfinished, options = self._complete(document.text_before_cursor)
        return (Completion(printable(option), -len(unfinished)) for option in options)
