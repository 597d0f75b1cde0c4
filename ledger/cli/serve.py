"""`tenbou serve`: starts the table page."""

import errno
import logging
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
from ledger.refusal import Refusal
from ledger.web.app import create_app
from ledger.web.guard import LARGEST_REQUEST, Keys


@click.command(epilog=example("serve", "serve --lan"))
@click.option(
    "--port", type=options.Whole(0, 65535), default=8765, metavar="N", help="Else 8765; 0 takes any free port."
)
@click.option("--lan", is_flag=True, help="Let in phones on this network, by links that carry a secret.")
@pass_session
def serve(session: Session, port: int, lan: bool) -> None:
    """Without --lan, only this computer can reach it. Ctrl-C stops it."""
    with session.book.reading(missing_ok=True):  # so that a wrong --db is refused here, and not on the page
        keys = Keys.fresh() if lan else None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a burst of phones is no cause for a warning
    try:
        server = create_server(
            create_app(session.path, session.book.author, keys),
            host="0.0.0.0" if lan else "127.0.0.1",
            port=port,
            threads=8,
            connection_limit=400,
            channel_timeout=30,
            max_request_body_size=LARGEST_REQUEST,
            max_request_header_size=LARGEST_REQUEST,
        )
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        raise Refusal(f"Port {port} {cause}.", "Choose another with --port.") from None
    port = int(getattr(server, "effective_port", port))
    tell(f"The ledger is {session.path}. Ctrl-C stops the page.")
    if keys:
        first, *others = _addresses() or ["127.0.0.1"]
        for role, key in (("To keep score", keys.keeper), ("To watch", keys.watcher)):
            click.echo(f"\n{role}: http://{first}:{port}/#{key}")
            _print_qr(f"http://{first}:{port}/#{key}")
        if others:
            tell(f"If a phone cannot reach that address, try this computer's others: {', '.join(others)}")
    else:
        click.echo(f"http://127.0.0.1:{port}/")
        tell("For phones on this network, start it with --lan.")
    sys.stdout.flush()
    server.run()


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
