"""Who may use the table page: the links, where their secrets are kept, and the reverse proxy."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from ledger.cli import serve as serve_command
from ledger.screens.access import Keys
from ledger.server.app import create_app
from ledger.server.links import load_secrets, secrets_file
from tests.support.club import ROOT

RON = {"command": "ron", "game": 1, "wins": [{"player": "Aki", "value": "2/30"}], "discarder": "Ben"}
WIN = {"id": "an-entry", "seen": {"games": 1, "club": 4, "game": 1, "entries": 1}, "commands": [RON]}
KEEPER = {"Authorization": "Bearer keep"}
PUBLIC = "https://club.example.org"
RECIPES = re.findall(r"```caddyfile\n(.*?)```", (ROOT / "docs/reference/serving.md").read_text("utf-8"), re.DOTALL)

posix = pytest.mark.skipif(sys.platform == "win32", reason="files have no mode here")


def page_of(club, **reach):
    return create_app(club.path, "Kim", Keys("keep", "watch", **reach)).test_client()


def status_of(link):
    parts = urlsplit(link)
    with closing(HTTPConnection("127.0.0.1", parts.port, timeout=60)) as connection:
        connection.request("GET", "/api/pulse", headers={"Authorization": f"Bearer {parts.fragment}"})
        return connection.getresponse().status


def secrets_in(links):
    return {urlsplit(link).fragment for link in links}


@pytest.mark.parametrize("reach", [{}, {"lan": True}, {"url": f"{PUBLIC}/"}], ids=["loopback", "lan", "url"])
def test_another_website_can_neither_read_nor_write(table, reach):
    page = page_of(table, **reach)
    for headers in (
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1.example"},
        {"Host": "club.example.org.example"},
        {"Host": "[bad"},
        {"Host": "rebound.example", "X-Forwarded-Host": "club.example.org"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert page.get("/api/screen?route=game/1", headers=KEEPER | headers).status_code == 403, headers
        assert page.post("/api/entries", json=WIN, headers=KEEPER | headers).status_code == 403, headers
    assert table.json("log")["hands"] == []


@pytest.mark.parametrize(
    ("shown", "reads", "writes"),
    [
        ("", 401, 401),
        ("Bearer ", 401, 401),
        ("Bearer ,,,", 401, 401),
        ("Bearer wröng", 401, 401),
        ("Bearer kee,keeps", 401, 401),
        ("Basic keep", 401, 401),
        ("Bearer watch", 200, 403),
        ("Bearer old,watch", 200, 403),
        ("Bearer keep", 200, 200),
        ("Bearer keep,watch", 200, 200),
        ("Bearer watch,old,older, keep", 200, 200),
        ("Bearer keep,a,b,c,d,e,f,g,h,i,j", 401, 401),
    ],
)
def test_nobody_gets_in_without_a_secret_and_the_best_counts(table, shown, reads, writes):
    page, headers = page_of(table), {"Authorization": shown}
    for path in ("pulse", "screen", "screen?route=game/1/log"):
        assert page.get(f"/api/{path}", headers=headers).status_code == reads
    answer = page.post("/api/entries", json=WIN, headers=headers)
    assert answer.status_code == writes
    assert not re.search("--|`", answer.json.get("error", ""))
    assert page.get("/").status_code == 200


@pytest.mark.parametrize(
    ("reach", "headers", "status"),
    [
        ({}, {"Host": "192.168.1.5:8765"}, 403),
        ({}, {"Host": "club.example.org"}, 403),
        ({"lan": True}, {"Host": "192.168.1.5:8765", "Origin": "http://192.168.1.5:8765"}, 200),
        ({"url": f"{PUBLIC}/"}, {"Host": "192.168.1.5:8765"}, 403),
        ({"url": f"{PUBLIC}/scores/"}, {"Host": "club.example.org", "Origin": PUBLIC}, 200),
        ({"url": f"{PUBLIC}/"}, {"Host": "127.0.0.1:8765", "Origin": PUBLIC}, 200),
        ({"url": f"{PUBLIC}/"}, {"Host": "127.0.0.1:8765", "Origin": "http://127.0.0.1:8765"}, 200),
        ({"url": f"{PUBLIC}/"}, {"Host": "club.example.org", "Origin": "http://club.example.org"}, 403),
        ({"url": f"{PUBLIC}/"}, {"Host": "club.example.org", "Origin": f"{PUBLIC}:8443"}, 403),
    ],
)
def test_where_the_page_may_be_opened(table, reach, headers, status):
    assert page_of(table, **reach).post("/api/entries", json=WIN, headers=KEEPER | headers).status_code == status


def test_it_listens_on_loopback_unless_asked(table, monkeypatch):
    def refuse(address):
        raise OSError(0, address[0])

    monkeypatch.setattr(serve_command.socket, "create_server", refuse)
    assert "127.0.0.1" in table.refused("serve")
    assert "127.0.0.1" in table.refused(f"serve --url {PUBLIC}")
    assert "0.0.0.0" in table.refused("serve --lan")


def test_addresses_that_are_refused(table):
    hosts = ["", "a b", "me@a.org", "a.org:0", "a.org:65536", "a.org/?x", "a.org/#x", "[:]", "a..org", "雀.jp"]
    for url in ["", "a.org", "http://a.org", *(f"https://{host}" for host in hosts)]:
        assert "takes an https address" in table.refused(["serve", "--url", url])
    assert "do not go together" in table.refused(f"serve --lan --url {PUBLIC}")


def test_the_links_and_codes_have_the_public_address(table, serve):
    links = serve("--url HTTPS://Club.Example.org:443/Scores")
    assert [link.partition("#")[0] for link in links] == ["https://club.example.org/Scores/"] * 2
    assert f"Point the proxy at 127.0.0.1:{serve.port}." in serve.printed
    assert "█" in serve.printed


def test_links_last_until_they_are_replaced(table, serve):
    old = serve()
    assert "is in use" in table.refused(f"serve --new-links --port {serve.port}")
    assert serve.restart() == old
    assert [status_of(link) for link in (*old, old[0].partition("#")[0])] == [200, 200, 401]
    new = serve.restart("--new-links")
    assert [status_of(link) for link in old + new] == [401, 401, 200, 200]
    assert serve.restart() == new


def test_no_export_backup_or_copy_has_the_secrets(table, serve):
    secrets = secrets_in(serve())
    table.ok("end", "backup copy.db", "export games.jsonl", "export games.sheet", "export games.csv")
    written = b"".join(file.read_bytes() for file in table.path.parent.iterdir())
    assert [secret.encode() in written for secret in secrets] == [False, False]
    copied, _fault = load_secrets(table.path.with_name("copy.db"))
    assert len(secrets | {copied.keeper, copied.watcher}) == 4


@posix
def test_the_file_is_private_whatever_the_umask(club, serve):
    umask = os.umask(0)
    try:
        load_secrets(club.path)
    finally:
        os.umask(umask)
    file = secrets_file(club.path)
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)


@posix
def test_secrets_that_others_could_read_are_replaced(table, serve):
    old = serve()
    secrets_file(table.path).chmod(0o644)
    new = serve.restart()
    assert "was open to other users. The links are new" in serve.printed
    assert [status_of(link) for link in old + new] == [401, 401, 200, 200]
    assert secrets_file(table.path).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff",
        b"[]",
        b"[" * 5000,
        b'{"keeper": "", "watcher": "x"}',
        b'{"keeper": "%s", "watcher": "%s"}' % (b"a" * 22, b"a" * 22),
    ],
    ids=range(6),
)
def test_a_damaged_file_is_replaced(club, serve, content):
    load_secrets(club.path)
    secrets_file(club.path).write_bytes(content)
    new, fault = load_secrets(club.path)
    assert (len(new.keeper), new.keeper != new.watcher, "was damaged" in str(fault)) == (22, True, True)
    assert load_secrets(club.path) == (new, None)


@posix
def test_a_symbolic_link_is_neither_read_nor_written_through(club, serve):
    old, _fault = load_secrets(club.path)
    file = secrets_file(club.path)
    elsewhere = file.rename(file.with_name("elsewhere"))
    file.symlink_to(elsewhere)
    assert load_secrets(club.path)[0] != old
    assert (file.is_symlink(), old.keeper in elsewhere.read_text()) == (False, True)


def test_a_file_that_cannot_be_written(table, serve):
    secrets_file(table.path).mkdir(parents=True)
    assert "cannot be written" in table.refused("serve --port 0")


# Caddy stays on loopback and signs its own certificate, so it asks nothing of anyone.
OFFLINE = """{
    admin off
    auto_https disable_redirects
    local_certs
    skip_install_trust
    ocsp_stapling off
}
club.example.org:%d {
    bind 127.0.0.1
    tls internal
"""


@pytest.fixture
def caddy(tmp_path_factory):
    """Runs a recipe from the docs, and gives a function that opens a connection to it."""
    if not shutil.which("caddy"):
        pytest.skip("caddy is not installed")
    home, running = tmp_path_factory.mktemp("caddy"), []

    def start(recipe, port, upstream):
        site = recipe.removeprefix("club.example.org {\n").replace(":8765", f":{upstream}")
        (home / "Caddyfile").write_text(OFFLINE % port + site)
        folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(home))
        running.append(subprocess.Popen([shutil.which("caddy"), "run"], cwd=home, env=folders))

        def connect():
            context = ssl.create_default_context(cafile=home / "caddy/pki/authorities/local/root.crt")
            connection = HTTPConnection("club.example.org", port)
            plain = socket.create_connection(("127.0.0.1", port), timeout=60)
            connection.sock = context.wrap_socket(plain, server_hostname="club.example.org")
            return closing(connection)

        for _ in range(300):
            assert running[-1].poll() is None
            try:
                with connect():
                    return connect
            except OSError:
                time.sleep(0.1)
        pytest.fail("caddy did not start")

    yield start
    for process in running:
        process.kill()
        process.wait()


@pytest.mark.parametrize(("recipe", "prefix"), list(zip(RECIPES, ["", "/scores"], strict=True)), ids=["domain", "path"])
def test_the_recipe_through_caddy(table, serve, caddy, recipe, prefix):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
        origin = f"{PUBLIC}:{port}"
        keeper, watcher = serve(f"--url {origin}{prefix}")
    connect = caddy(recipe, port, serve.port)

    def ask(link, path, body=None, origin=origin):
        parts = urlsplit(link)
        headers = {"Authorization": f"Bearer {parts.fragment}", "Content-Type": "application/json", "Origin": origin}
        with connect() as connection:
            connection.request("POST" if body else "GET", parts.path + path, body and json.dumps(body), headers)
            answer = connection.getresponse()
            return answer.status, answer.headers.get_content_type()

    bare = f"{origin}{prefix}/"
    assert keeper.startswith(f"{bare}#")
    assert [ask(bare, path) for path in ("", "page.css")] == [(200, "text/html"), (200, "text/css")]
    assert [ask(link, "api/screen?route=game/1")[0] for link in (bare, watcher, keeper)] == [401, 200, 200]
    assert ask(keeper, "api/entries", WIN, origin="https://other.example")[0] == 403
    assert [ask(link, "api/entries", WIN)[0] for link in (bare, watcher, keeper)] == [401, 403, 200]
    assert table.scores() == [27900, 22100, 25000, 25000]


def test_idle_connections_make_room_for_new_ones(table, serve):
    """Six for each of 80 phones are more than the server keeps open."""
    parts = urlsplit(serve()[1])
    with ExitStack() as opened:
        for _connection in range(480):
            connection = opened.enter_context(closing(HTTPConnection(parts.netloc, timeout=4)))
            connection.request("GET", "/api/pulse?route=game/1", headers={"Authorization": f"Bearer {parts.fragment}"})
            assert connection.getresponse().read().startswith(b'{"now"')
