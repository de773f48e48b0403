"""The sockets that keep pages live, and the watcher behind them."""

import json
import os
import shutil
import time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from parley import campaign as play
from parley.campaign import Campaign
from parley.web.assets import STATIC
from scripts.serving import token_of
from tests.helpers import patience

PLAYER, GM = "/api/player/socket", "/api/socket"


def socket_to(server, path, url, **options):
    token = token_of(url) if url else ""
    address = f"ws://127.0.0.1:{server.port}{path}?token={token}"
    return connect(address, proxy=None, open_timeout=patience.SECONDS, **options)


def news(socket, wanted):
    """The data of the next event of this name."""
    deadline = time.monotonic() + patience.SECONDS
    while (message := json.loads(socket.recv(patience.SECONDS)))["event"] != wanted:
        assert time.monotonic() < deadline, f"no {wanted} came"
    return message["data"]


def test_a_socket_needs_the_right_token_and_origin(server):
    for path, url, options in [
        (GM, "", {}),
        (PLAYER, "", {}),
        (GM, server.player_url, {}),
        (GM, server.gm_url, {"origin": "http://other.example"}),
        (PLAYER, server.player_url, {"origin": "http://other.example"}),
        (f"{STATIC}/gm.js", "", {}),
    ]:
        with pytest.raises(InvalidStatus, match="403"), socket_to(server, path, url, **options):
            pass
    with socket_to(server, PLAYER, server.player_url, origin=server.address) as socket:
        assert "Mira" in news(socket, "view")


def test_a_socket_is_refused_under_a_name_that_is_not_ours(server):
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    for host, status in (("rebound.example", 403), (f"localhost:{server.port}", 101)):
        with server.gm.stream("GET", GM, headers=handshake | {"Host": host}) as response:
            assert response.status_code == status


def test_a_secret_sends_players_nothing_and_revoking_ends_their_socket(server, book):
    with (
        socket_to(server, PLAYER, server.player_url) as player,
        socket_to(server, GM, server.gm_url) as gm,
    ):
        assert "Voss" not in news(player, "view")
        first = news(gm, "stamp")
        book.play(play.Relate("Mira", "Voss", "nemesis"))
        assert news(gm, "stamp") != first
        server.play("reveal/npc", npc="Voss")
        assert "Voss" in news(player, "view")
        server.play("links/revoke", role="player")
        with pytest.raises(ConnectionClosed):
            news(player, "view")


def test_a_backup_copied_over_the_campaign_never_brings_an_old_view(server, book, tmp_path):
    book.backup(tmp_path / "spare.bak")
    server.play("reveal/npc", npc="Voss")
    with socket_to(server, PLAYER, server.player_url) as staying:
        assert "Voss" in news(staying, "view")
        with play.Campaign.open(tmp_path / "spare.bak") as spare:
            spare.play(play.RevealNpc("Ilse"))
        shutil.copyfile(tmp_path / "spare.bak", tmp_path / "table.parley")
        with socket_to(server, PLAYER, server.player_url) as new:
            for view in (news(new, "view"), news(staying, "view")):
                assert "Ilse" in view and "Voss" not in view


def test_the_watcher_outlives_a_damaged_file(server, book, tmp_path):
    file = tmp_path / "table.parley"
    sound = file.read_bytes()
    with socket_to(server, PLAYER, server.player_url) as player:
        news(player, "view")
        file.write_bytes(sound.replace(b"CREATE TABLE", b"CREATE \xffABLE"))
        assert news(player, "unreadable") == ""
        file.write_bytes(sound)
        assert "Mira" in news(player, "view")
        server.play("reveal/npc", npc="Ilse")
        assert "Ilse" in news(player, "view")


def test_a_change_is_noticed_on_a_disk_that_keeps_no_time_of_it(server, book, tmp_path):
    file, other = tmp_path / "table.parley", tmp_path / "other.bak"
    shutil.copy(file, other)
    with Campaign.open(other) as copy:
        copy.play(play.RevealNpc("Ilse"))
    os.utime(other, ns=(0, file.stat().st_mtime_ns))
    book.close()
    with socket_to(server, PLAYER, server.player_url) as player:
        assert "Ilse" not in news(player, "view")
        other.replace(file)
        assert "Ilse" in news(player, "view")
