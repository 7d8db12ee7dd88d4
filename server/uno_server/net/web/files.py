"""All that is served: the page's files, and the QR code of an address. No path reaches the disk."""

import gzip
import hashlib
import io
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class File(NamedTuple):
    type: str
    plain: bytes
    gzipped: bytes
    etag: str


def _file(suffix: str, content: bytes) -> File:
    etag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'
    return File(_TYPES[suffix], content, gzip.compress(content, mtime=0), etag)


@cache
def page_files() -> dict[str, File]:
    """By their paths in a URL. They are read when the first browser comes."""
    package = find_spec("uno_web")
    assert package and package.submodule_search_locations, "The page is not installed."
    folder = Path(next(iter(package.submodule_search_locations)))
    files = {
        f"/{path.relative_to(folder).as_posix()}": _file(path.suffix, path.read_bytes())
        for path in folder.rglob("*")
        if path.suffix in _TYPES
    }
    return files | dict.fromkeys(("/", "/tv"), files["/index.html"])


@lru_cache(maxsize=8)
def qr_code(url: str) -> File:
    import segno  # slow to import, and often not needed

    picture = io.BytesIO()
    segno.make_qr(url).save(picture, kind="svg", light="#fff", omitsize=True)
    return _file(".svg", picture.getvalue())
