"""The HTTP transport: TLS, proxies, error statuses and uploads."""

import asyncio
import os
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram import InputFile
from telegram.error import NetworkError

from bot.errors import CommandError
from bot.telegram import request as request_module
from bot.telegram.client import create_bot
from bot.telegram.request import AiohttpRequest, get_proxy_url
from tests.support.waiting import wait_until

API_URL = "https://api.example.invalid"
PROXY_URL = "http://proxy.invalid:3128"


@pytest.fixture(autouse=True)
def clear_environment(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)


@asynccontextmanager
async def run_server(handle_request, ssl_context=None):
    """Yield the root URL of a server on loopback."""
    server = RawTestServer(handle_request)
    await server.start_server(ssl=ssl_context)
    try:
        yield str(server.make_url(""))
    finally:
        await server.close()


async def call_get_me(api_url):
    async with AiohttpRequest(api_url, 10) as request:
        return await request.post(f"{api_url}/botsecret/getMe")


async def handle_with_hello(request):
    return web.json_response({"ok": True, "result": "hello"})


@pytest.fixture
async def https_url(tmp_path):
    """The URL of a server whose self-signed certificate is `tmp_path / "certificate.pem"`."""
    if not shutil.which("openssl"):
        pytest.skip("requires openssl to create a certificate")
    key_path, certificate_path = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=mock"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key_path]
    subprocess.run([*command, "-out", certificate_path], check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate_path, key_path)
    async with run_server(handle_with_hello, context) as url:
        yield url


async def test_ssl_cert_file_is_trusted(https_url, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate.pem"))

    assert await call_get_me(https_url) == "hello"


async def test_untrusted_certificate_is_rejected(https_url):
    with pytest.raises(NetworkError, match="certificate") as error_info:
        await call_get_me(https_url)

    assert "secret" not in str(error_info.value)


def test_ssl_cert_file_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))

    with pytest.raises(CommandError, match=r"missing\.pem"):
        AiohttpRequest(API_URL, 10)


@pytest.mark.parametrize(
    ("environment", "api_url", "expected"),
    [
        ({"https_proxy": PROXY_URL}, API_URL, PROXY_URL),
        ({"HTTPS_PROXY": PROXY_URL}, API_URL, PROXY_URL),
        ({"ALL_PROXY": PROXY_URL}, API_URL, PROXY_URL),
        ({"https_proxy": "proxy.invalid:3128"}, API_URL, PROXY_URL),
        ({"http_proxy": PROXY_URL}, API_URL, None),
        ({"https_proxy": PROXY_URL, "no_proxy": "a.invalid,example.invalid"}, API_URL, None),
        ({"https_proxy": PROXY_URL, "NO_PROXY": ".example.invalid"}, API_URL, None),
        ({"https_proxy": PROXY_URL, "NO_PROXY": "a.invalid"}, API_URL, PROXY_URL),
        ({"http_proxy": PROXY_URL}, "http://127.0.0.1:8081", None),
        ({"http_proxy": PROXY_URL}, "http://[::1]:8081", None),
    ],
)
def test_get_proxy_url(environment, api_url, expected, monkeypatch):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)

    assert get_proxy_url(api_url) == expected


@asynccontextmanager
async def use_socks_proxy(monkeypatch, handle_connection):
    monkeypatch.setattr(request_module, "_LOOPBACK_HOSTS", ())
    async with await asyncio.start_server(handle_connection, "127.0.0.1") as proxy:
        monkeypatch.setenv("all_proxy", f"socks5h://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        yield


async def test_request_goes_through_socks_proxy(monkeypatch):
    targets = []

    async def handle_connection(reader, writer):
        await reader.readexactly(3)
        writer.write(b"\x05\x00")  # version 5, no authentication
        header = await reader.readexactly(5)
        targets.append((await reader.readexactly(header[-1] + 2))[:-2])
        writer.write(b"\x05\x00\x00\x01" + bytes(6))
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b'HTTP/1.0 200 OK\r\n\r\n{"ok": true, "result": "hello"}')
        writer.close()

    async with use_socks_proxy(monkeypatch, handle_connection):
        assert await call_get_me("http://localhost:9") == "hello"

    assert targets == [b"localhost"]


async def test_socks_proxy_failure_is_network_error(monkeypatch):
    async with use_socks_proxy(monkeypatch, lambda _, writer: writer.close()):
        with pytest.raises(NetworkError) as error_info:
            await call_get_me("http://localhost:9")

    assert "secret" not in str(error_info.value)


async def test_request_goes_through_proxy_with_credentials(monkeypatch):
    proxy_requests = []

    async def handle_proxy_request(request):
        proxy_requests.append((request.raw_path, request.headers["Proxy-Authorization"]))
        return await handle_with_hello(request)

    # The API's address is on loopback too, so that a failure cannot reach another host.
    monkeypatch.setattr(request_module, "_LOOPBACK_HOSTS", ())
    async with run_server(handle_proxy_request) as proxy_url, run_server(handle_with_hello) as url:
        monkeypatch.setenv("http_proxy", proxy_url.replace("://", "://user:password@"))
        await call_get_me(url)

    assert proxy_requests == [(f"{url}/botsecret/getMe", "Basic dXNlcjpwYXNzd29yZA==")]


async def test_upload_works_after_cancelled_upload(telegram):
    telegram.inject_fault("sendDocument", "hang", times=1)
    requests = AiohttpRequest(telegram.url, 10), AiohttpRequest(telegram.url, 10)
    document = InputFile(b"1,2", "é 1.csv")
    async with create_bot(telegram.token, telegram.url, *requests) as bot:
        hanging_upload = asyncio.create_task(bot.send_document(7, document))
        await wait_until(lambda: telegram.call_counts["sendDocument"])
        hanging_upload.cancel()
        with pytest.raises(asyncio.CancelledError):
            await hanging_upload
        await bot.send_document(7, document)

    [message] = telegram.list_messages(7, 0)
    assert (message.document.name, message.document.content) == ("é 1.csv", b"1,2")
