import json

import pytest

from uno_client.machine import files


def write_preferences(text):
    path = files.data_folder() / "preferences.json"
    path.parent.mkdir(parents=True)
    path.write_text(text)
    return path


def test_preferences_of_version_1_are_read():
    write_preferences('{"name": "Ada", "bell": false, "version": 1}')
    assert files.load_preferences() == files.Preferences("Ada", bell=False)


def test_a_newer_file_is_not_overwritten():
    path = write_preferences('{"name": "Ada", "version": 2}')
    files.save_preferences(name="Bo")
    assert json.loads(path.read_text())["name"] == "Ada"


@pytest.mark.parametrize("text", ["", '{"name": 7}', '{"x":' + "[" * 100_000], ids=len)
def test_a_damaged_file_counts_as_none(text):
    write_preferences(text)
    assert files.load_preferences() == files.Preferences()
