"""The bytes of an HTTP response. Each is the last on its connection."""

from http import HTTPStatus

import h11

from .files import File

Headers = dict[str, str]


class Refusal(Exception):
    """An HTTP status, and a sentence for whoever sees it."""

    def __init__(self, status: int, why: str, headers: Headers | None = None) -> None:
        self.status, self.why, self.headers = status, why, headers or {}


def header(request: h11.Request, name: bytes) -> str | None:
    values = [value.decode("latin-1") for key, value in request.headers if key == name]
    return ", ".join(values) if values else None


def send_file(http: h11.Connection, request: h11.Request, file: File) -> bytes:
    """A browser may keep the file, but must ask each time whether it is still the same."""
    headers = {"Cache-Control": "no-cache", "ETag": file.etag, "Vary": "Accept-Encoding"}
    if not file.type.startswith(("text/css", "text/javascript")):
        headers["Content-Security-Policy"] = _policy(header(request, b"host") or "")
    if file.etag in (header(request, b"if-none-match") or ""):
        return _response(http, request, 304, headers, b"")
    headers["Content-Type"] = file.type
    if "gzip" in (header(request, b"accept-encoding") or ""):
        return _response(http, request, 200, headers | {"Content-Encoding": "gzip"}, file.gzipped)
    return _response(http, request, 200, headers, file.plain)


def send_refusal(http: h11.Connection, request: h11.Request | None, refusal: Refusal) -> bytes:
    headers = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
    body = f"{refusal.why}\n".encode()
    return _response(http, request, refusal.status, headers | refusal.headers, body)


def _policy(host: str) -> str:
    # Before version 15.4, Safari does not count a WebSocket as 'self'. The grammar of a policy
    # has no way to write an IPv6 address.
    sockets = "" if "[" in host else f" ws://{host} wss://{host}"
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        f"connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )


def _response(
    http: h11.Connection, request: h11.Request | None, status: int, headers: Headers, body: bytes
) -> bytes:
    headers = headers | {"Connection": "close", "X-Content-Type-Options": "nosniff"}
    if status != HTTPStatus.NOT_MODIFIED:
        headers["Content-Length"] = str(len(body))
    reason = HTTPStatus(status).phrase
    head = http.send(h11.Response(status_code=status, reason=reason, headers=[*headers.items()]))
    return head if request and request.method == b"HEAD" else head + body
