"""A prompt-toolkit window that takes a frame's cells as they are.

An ordinary window lays text out a character at a time, which is most of what a key costs on a large
screen.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import starmap

from prompt_toolkit.layout import FormattedTextControl, Window
from prompt_toolkit.layout import screen as surfaces
from prompt_toolkit.layout.mouse_handlers import MouseHandler, MouseHandlers

from .canvas.screen import Screen


@lru_cache(maxsize=4096)
def _char(style: str, text: str) -> surfaces.Char:
    return surfaces.Char(text, style)


class FrameWindow(Window):
    """It fills the terminal, so a mouse event's position is a cell of the frame."""

    def __init__(self, frame: Callable[[], Screen], on_mouse: MouseHandler) -> None:
        super().__init__(FormattedTextControl(focusable=True))
        self._frame, self._on_mouse = frame, on_mouse

    def write_to_screen(
        self,
        screen: surfaces.Screen,
        mouse_handlers: MouseHandlers,
        write_position: surfaces.WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        frame = self._frame()
        for y in range(frame.height):
            screen.data_buffer[y].update(enumerate(starmap(_char, frame.cells(y))))
            mouse_handlers.mouse_handlers[y].default_factory = lambda: self._on_mouse
        screen.height, screen.show_cursor = frame.height, False
        screen.visible_windows_to_write_positions[self] = write_position
