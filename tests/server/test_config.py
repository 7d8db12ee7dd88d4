import re
from pathlib import Path

import pytest

from uno_server.config import loading
from uno_server.config.loading import ConfigError

MANUAL = (Path(__file__).parents[2] / "server/README.md").read_text(encoding="utf-8")
EXAMPLE = re.search("```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def load(tmp_path):
    def load(content, **flags):
        file = tmp_path / "server.toml"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return loading.load(file, flags)

    return load


def test_the_manuals_example_is_read(load):
    settings = load(EXAMPLE)
    assert (settings.name, settings.password, settings.clock.turn_ms) == (
        "The office",
        "teatime",
        20_000,
    )
    assert (settings.rules.stacking, settings.rules.target, len(settings.rules.custom_cards)) == (
        True,
        300,
        2,
    )


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + EXAMPLE.encode(),
        EXAMPLE.replace("\n", "\r\n"),
        EXAMPLE.encode("utf-16"),
        f"```toml\n{EXAMPLE}```",
        EXAMPLE.replace("turn_seconds", "Turn-Seconds").replace("[rules]", "[Rules]"),
        EXAMPLE.replace("turn_seconds = 20", "turn_ms = 20000"),
        EXAMPLE.replace("turn_seconds = 20", 'turn seconds = "20"'),
        EXAMPLE.replace('"party"', "Party  # the fun one"),
        EXAMPLE.replace('"The office"', "“The office”"),
        re.sub(r"^\[\w+\]$", "", EXAMPLE, flags=re.MULTILINE),
    ],
)
def test_it_is_read_as_people_save_it(load, saved):
    assert load(saved) == load(EXAMPLE)


@pytest.mark.parametrize(
    ("word", "value"), [("Yes", True), ("TRUE", True), ('"on"', True), ("No", False), ("0", False)]
)
def test_switches_take_the_usual_words(load, word, value):
    assert load(f"Stacking = {word}").rules.stacking is value


def test_a_windows_path_keeps_its_backslashes(load):
    assert load(r'data_dir = "C:\Users\ada"').data_dir.name.endswith("ada")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("turn_secnds = 5", 'no setting "turn_secnds". Is it turn_seconds'),
        ("[rulez]\ntarget = 5", r"Is it \[rules\]"),
        ("port = 70000", "port: expected a whole number from 0 to 65535"),
        ("stacking = maybe", "stacking: expected yes or no"),
        ("turn_seconds = 1,5", "turn_seconds: expected seconds"),
        ("turn_seconds = 5\nturn_ms = 9", "turn_seconds is set twice"),
        ("password = 0x10", "put it in quotes"),
        ('custom_cards = [{effect = "jok"}]', r"custom_cards\[0\].effect: expected"),
        ("[server", "not valid TOML"),
    ],
)
def test_a_mistake_is_named(load, content, message):
    with pytest.raises(ConfigError, match=message):
        load(content)


def test_flags_win_over_the_environment_and_that_over_the_file(load, monkeypatch):
    monkeypatch.setenv("UNO_PASSWORD", "environment")
    assert load(EXAMPLE).password == "environment"
    assert load(EXAMPLE, password="flag").password == "flag"


def test_the_settings_in_force_read_back_the_same_without_the_password(load):
    printed = loading.describe(load(EXAMPLE))
    assert "teatime" not in printed
    assert load(printed, password="teatime") == load(EXAMPLE)


def test_the_default_file_is_read_if_it_is_there():
    loading.default_file().parent.mkdir(parents=True)
    loading.default_file().write_text("port = 9")
    assert loading.load(None, {}).port == 9
