"""The front ends read the model, and change it only by asking the presenter."""

import ast
import inspect
from pathlib import Path

import pytest

import uno_client
from uno_client.model.board import Replay
from uno_client.model.session import Session

FRONT_ENDS = sorted(
    path for room in ("tui", "plain") for path in Path(uno_client.__path__[0], room).rglob("*.py")
)
MODEL = {"session", "board", "replay", "presenter", "_presenter"}
CHANGING = {"append", "clear", "extend", "pop", "take_news", "take_replies"} | {
    name
    for model in (Session, Replay)
    for name, method in inspect.getmembers(model, inspect.isfunction)
    if inspect.signature(method).return_annotation is None
}


def names_in(node):
    return {getattr(part, "id", getattr(part, "attr", None)) for part in ast.walk(node)}


def changes_the_model(node):
    if isinstance(node, ast.Name):
        return node.id in ("setattr", "delattr")
    if not isinstance(node, ast.Attribute | ast.Subscript):
        return False
    owners = names_in(node.value) & MODEL
    if not isinstance(node.ctx, ast.Load):
        return bool(owners)
    is_asking = ast.unparse(node.value).endswith("presenter")
    return bool(owners) and not is_asking and getattr(node, "attr", None) in CHANGING


def offenses(source):
    return [ast.unparse(node) for node in ast.walk(ast.parse(source)) if changes_the_model(node)]


def test_no_front_end_changes_the_model():
    found = {path.name: offenses(path.read_text(encoding="utf-8")) for path in FRONT_ENDS}
    assert len(found) > 20 and not {name: each for name, each in found.items() if each}


@pytest.mark.parametrize(
    "source",
    [
        "session.problem = None",
        "ui.session.board.stopped |= True",
        "partial(setattr, session, 'replay', None)",
        "partial(session.send, request)",
        "presenter.session.news.clear()",
        "replay.step(1, 0)",
        "presenter.uno_is_ready = True",
    ],
)
def test_the_check_finds_each_way_of_doing_so(source):
    assert offenses(source)
