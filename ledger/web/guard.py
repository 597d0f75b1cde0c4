"""Who may use the page. Every request passes through here first."""

import secrets
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Response, abort, request
from msgspec import Struct

from ledger.language import gettext

LARGEST_REQUEST = 16_384  # bytes

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Keys(Struct, frozen=True):
    """The secrets in the two links. They last until the server stops."""

    keeper: str
    watcher: str

    @classmethod
    def fresh(cls) -> "Keys":
        return cls(secrets.token_urlsafe(16), secrets.token_urlsafe(16))


def admit(keys: Keys | None) -> bool:
    """Refuses a request that may not read, and says whether it may also write.

    The page's own files hold no data, and are served without a secret so that they can send it.
    """
    if not _is_this_machine(request.host, lan=bool(keys)):
        abort(403, gettext("Open the page by the address that was printed when it was started."))
    if not request.path.startswith("/api/"):
        return False
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if foreign or request.origin not in (None, f"http://{request.host}"):
        abort(403, gettext("Other websites may not use this ledger."))
    shown = request.headers.get("Authorization", "").removeprefix("Bearer ").encode()
    keeper = not keys or secrets.compare_digest(shown, keys.keeper.encode())
    if keys and not keeper and not secrets.compare_digest(shown, keys.watcher.encode()):
        abort(401, gettext("This link is missing its secret, or is from an earlier run. Scan the code again."))
    if request.method not in ("GET", "HEAD") and not keeper:
        abort(403, gettext("This link is for watching. Ask for the scorekeeper's."))
    return keeper


def harden(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _is_this_machine(host: str, lan: bool) -> bool:
    """A website can point a name of its own at this machine, but it cannot be an address or `localhost`."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ip_address(name).is_loopback or lan
    except ValueError:
        return False
