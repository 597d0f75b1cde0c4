"""`tenbou serve`: starts the table page."""

import errno
import logging
import socket
import sys
from ipaddress import ip_address

import click
import ifaddr
import segno
from waitress.server import create_server

from ledger.cli import options
from ledger.cli.options import example
from ledger.cli.session import Session, pass_session
from ledger.cli.terminal import tell
from ledger.language import Message, _, gettext
from ledger.refusal import Refusal
from ledger.web.app import create_app
from ledger.web.guard import LARGEST_REQUEST, Keys

WSAEACCES, WSAEADDRINUSE = 10013, 10048  # Windows gives the first for a port that another program holds exclusively


@click.command(
    help=gettext("Without --lan, only this computer can reach it. Ctrl-C stops it."),
    epilog=example("serve", "serve --lan"),
)
@click.option(
    "--port", type=options.Whole(0, 65535), default=8765, metavar="N", help=gettext("Else 8765; 0 takes any free port.")
)
@click.option("--lan", is_flag=True, help=gettext("Let in phones on this network, by links that carry a secret."))
@pass_session
def serve(session: Session, port: int, lan: bool) -> None:
    with session.book.reading(missing_ok=True):  # so that a wrong --db is refused here, and not on the page
        keys = Keys.fresh() if lan else None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a burst of phones is no cause for a warning
    with _listen("0.0.0.0" if lan else "127.0.0.1", port) as listener:
        server = create_server(
            create_app(session.path, session.book.author, keys),
            sockets=[listener],
            threads=64,
            connection_limit=400,
            channel_timeout=30,
            max_request_body_size=LARGEST_REQUEST,
            max_request_header_size=LARGEST_REQUEST,
        )
        tell(_("The ledger is {path}. Ctrl-C stops the page.", path=session.path))
        _print_links(listener.getsockname()[1], keys)
        sys.stdout.flush()
        server.run()


def _listen(host: str, port: int) -> socket.socket:
    """Waitress sets SO_REUSEADDR, with which Windows binds a port that is in use. So it gets a socket already bound."""
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if _in_use(error):
            cause = _("Port {port} is in use.", port=port)
        else:
            cause = _("Port {port} cannot be used ({reason}).", port=port, reason=error.strerror)
        raise Refusal(cause, _("Choose another with --port.")) from None


def _in_use(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EACCES:  # Python's number for WSAEACCES
        return True
    return error.errno in (errno.EADDRINUSE, WSAEADDRINUSE, WSAEACCES)


def _print_links(port: int, keys: Keys | None) -> None:
    if not keys:
        click.echo(f"http://127.0.0.1:{port}/")
        tell(_("For phones on this network, start it with --lan."))
        return
    first, *others = _addresses() or ["127.0.0.1"]
    keeper = f"http://{first}:{port}/#{keys.keeper}"
    watcher = f"http://{first}:{port}/#{keys.watcher}"
    _print_link(_("To keep score: {link}", link=keeper), keeper)
    _print_link(_("To watch: {link}", link=watcher), watcher)
    if others:
        tell(_("If a phone cannot reach that address, try this computer's others: {others}", others=", ".join(others)))


def _print_link(caption: Message, link: str) -> None:
    click.echo()
    click.echo(str(caption))
    _print_qr(link)


def _addresses() -> list[str]:
    """This computer's IPv4 addresses, with those of a home network first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = (one for one in found if not ip_address(one).is_loopback and not ip_address(one).is_link_local)
    return sorted(usable, key=lambda one: (not one.startswith("192.168."), not one.startswith("10.")))


def _print_qr(link: str) -> None:
    """Black on white whatever the terminal's own colours, in half blocks where the console has them."""
    code = segno.make(link, error="l")
    rows = [list(row) for row in code.matrix_iter(border=2)]
    if "utf" not in sys.stdout.encoding.lower():
        code.terminal(sys.stdout, border=2)
        return
    for top, bottom in zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False):
        click.secho("".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(top, bottom, strict=True)), fg=16, bg=231)


COMMANDS = options.commands(serve)
