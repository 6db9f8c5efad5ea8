"""python-telegram-bot's request layer on aiohttp, which uses far less CPU than httpx."""

import asyncio
import io
import os
import ssl
import urllib.request
from contextlib import suppress
from http import HTTPStatus
from typing import Any, override
from urllib.parse import unquote, urlsplit

import aiohttp
import aiohttp_socks
import certifi
import msgspec
from telegram.error import BadRequest, NetworkError, TelegramError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.errors import CommandError
from bot.telegram.decoding import decode_json, normalize_result

MAX_CONNECTIONS = 256
_KEEPALIVE_SECONDS = 60
_DEFAULT_SOCKS_PORT = 1080
_SOCKS_ERRORS = (
    aiohttp_socks.ProxyConnectionError,
    aiohttp_socks.ProxyError,
    aiohttp_socks.ProxyTimeoutError,
    asyncio.IncompleteReadError,  # the proxy closed the connection during its handshake
)
_LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")


class UnauthorizedError(TelegramError):
    """HTTP 401: the token is invalid. The library's `InvalidToken` is also raised for a 404."""


class AiohttpRequest(BaseRequest):
    """Sends requests to the Bot API at `api_url`, each with a total `timeout` in seconds."""

    def __init__(self, api_url: str, timeout: float) -> None:
        self._timeout = timeout
        self._proxy_url = get_proxy_url(api_url)
        self._ssl_context = _create_ssl_context()

    @property
    @override
    def read_timeout(self) -> float:
        return self._timeout

    @override
    async def initialize(self) -> None:
        options: dict[str, Any] = {
            "limit": MAX_CONNECTIONS,
            "keepalive_timeout": _KEEPALIVE_SECONDS,
            "ssl": self._ssl_context,
        }
        connector: aiohttp.BaseConnector
        proxy_url = self._proxy_url
        if proxy_url and proxy_url.startswith("socks"):
            connector, proxy_url = _create_socks_connector(proxy_url, options), None
        else:
            connector = aiohttp.TCPConnector(**options)
        self._session = aiohttp.ClientSession(
            connector=connector,
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=proxy_url,
            timeout=aiohttp.ClientTimeout(total=self._timeout),
        )

    @override
    async def shutdown(self) -> None:
        await self._session.close()

    @override
    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        *timeouts: Any,
        **named_timeouts: Any,
    ) -> tuple[int, bytes]:
        """Return the response's status and body. The library's per-call timeouts are ignored."""
        body = _encode_body(request_data) if request_data else None
        # Let the batch's other chats encode their requests first. Running one stage for all of them
        # takes a few percent less CPU time than alternating between the stages.
        await asyncio.sleep(0)
        try:
            async with self._session.request(
                method, url, data=body, allow_redirects=False
            ) as response:
                payload = await response.read()
        except TimeoutError as error:
            raise TimedOut from error
        except (aiohttp.ClientError, *_SOCKS_ERRORS) as error:
            raise NetworkError(_describe_error(error)) from error
        if response.status == HTTPStatus.UNAUTHORIZED:
            raise UnauthorizedError("Unauthorized")
        if response.status == HTTPStatus.CONTENT_TOO_LARGE:
            raise BadRequest("Request too large")  # as a NetworkError it would be retried
        return response.status, payload

    @staticmethod
    @override
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """Decode a response body. Unlike the inherited method, this never logs the body."""
        with suppress(ValueError):
            match response := decode_json(payload):
                case {"result": result}:
                    return {"result": normalize_result(result)}
                case {"ok": False}:
                    return dict(response)
        raise NetworkError("the response is not Bot API JSON")


def get_proxy_url(api_url: str) -> str | None:
    """Return the proxy that the environment sets for `api_url`, or None for a direct connection.

    aiohttp's `trust_env` would repeat this lookup on a thread for every request.
    """
    url = urlsplit(api_url)
    proxies = urllib.request.getproxies()
    proxy_url = proxies.get(url.scheme) or proxies.get("all")
    if not proxy_url or url.hostname in _LOOPBACK_HOSTS or urllib.request.proxy_bypass(url.netloc):
        return None
    return proxy_url if "://" in proxy_url else f"http://{proxy_url}"


def _create_socks_connector(proxy_url: str, options: dict[str, Any]) -> aiohttp.BaseConnector:
    """Return a connector for a socks4, socks4a, socks5 or socks5h URL, as curl defines them."""
    url = urlsplit(proxy_url)
    return aiohttp_socks.ProxyConnector(
        url.hostname or "",
        url.port or _DEFAULT_SOCKS_PORT,
        aiohttp_socks.ProxyType.SOCKS5 if "5" in url.scheme else aiohttp_socks.ProxyType.SOCKS4,
        url.username and unquote(url.username),
        url.password and unquote(url.password),
        rdns=url.scheme.endswith(("a", "h")),  # whether the proxy resolves the host name
        **options,
    )


def _create_ssl_context() -> ssl.SSLContext:
    """Return a context that trusts the certificates in SSL_CERT_FILE, or else certifi's."""
    path = os.environ.get("SSL_CERT_FILE") or certifi.where()
    try:
        return ssl.create_default_context(cafile=path)
    except OSError as error:
        raise CommandError(f"Cannot load the certificates in {path}: {error.strerror}.") from error


def _encode_body(request_data: RequestData) -> aiohttp.FormData | aiohttp.Payload:
    """Encode a request with files as a multipart form, and any other as JSON."""
    if not request_data.contains_files:
        content = msgspec.json.encode(request_data.parameters)
        return aiohttp.BytesPayload(content, content_type="application/json")
    # With `quote_fields`, a non-ASCII filename would be sent percent-encoded.
    form = aiohttp.FormData(request_data.json_parameters, quote_fields=False)
    for name, (filename, file_content, content_type) in request_data.multipart_data.items():
        assert isinstance(file_content, bytes)
        form.add_field(name, io.BytesIO(file_content), filename=filename, content_type=content_type)
    return form


def _describe_error(error: Exception) -> str:
    """Describe `error` without a URL, which would contain the token or a proxy's password."""
    match error:
        case aiohttp.ClientConnectorError():
            return f"cannot connect to {error.host}:{error.port} ({error.os_error})"
        case aiohttp.ClientHttpProxyError():
            return f"the proxy responded with status {error.status}"
    return type(error).__name__
