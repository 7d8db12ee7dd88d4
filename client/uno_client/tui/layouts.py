"""Keyboards without Latin letters: which letter is in the same place on a US keyboard."""

_US = "qwertyuiopasdfghjklzxcvbnm"
_OTHERS = {
    "Russian": "йцукенгшщзфывапролдячсмить",
    "Ukrainian": "йцукенгшщзфівапролдячсмить",
    "Belarusian": "йцукенгшўзфывапролдячсміть",
    "Greek": ";ςερτυθιοπασδφγηξκλζχψωβνμ",
    "Hebrew": "/'קראטוןםפשדגכעיחלךזסבהנמצ",
}
# Where two layouts have a letter in different places, the earlier one counts.
_LATIN = {
    letter: latin
    for letters in reversed(_OTHERS.values())
    for letter, latin in zip(letters, _US, strict=True)
    if letter.isalpha()
}


def latin_key(key: str) -> str:
    return _LATIN.get(key.lower(), key.lower())


def is_of_unknown_layout(key: str) -> bool:
    return not latin_key(key).isascii()
