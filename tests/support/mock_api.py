"""The fake Bot API as an HTTP server on loopback, with rate limits and fault injection."""

import asyncio
import math
import re
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from itertools import islice

import msgspec
from aiohttp import web

from bot.replay.api_objects import Upload
from bot.replay.api_validation import BotApiError
from bot.replay.fake_bot_api import FakeBotApi

TOKEN = "4242:a-token-for-the-mock"
RATE_LIMITED_METHODS = {"sendMessage", "sendPhoto", "sendDocument", "editMessageText"}
# (call count, seconds). A private chat may burst, but averages one message a second.
CHAT_LIMITS = [(4, 1), (13, 10)]
GROUP_LIMIT = (20, 60)
OVERALL_LIMIT = (30, 1)
# In a form, every other field is encoded as JSON.
_STRING_FIELDS = {
    "text",
    "caption",
    "parse_mode",
    "photo",
    "callback_query_id",
    "url",
    "secret_token",
}


@dataclass
class Fault:
    """An injected failure. `effect` is one of:

    an int: respond with that status and an HTML body
    a BotApiError: respond with that error
    "disconnect": close the connection
    "hang": never respond
    "lose_response": execute the call, and never respond
    "malformed_result": execute the call, and respond with a result of the wrong shape
    """

    methods: set[str] | None
    effect: object
    max_hit_count: float
    chat_id: int | None
    hit_count: int = 0

    def disable(self):
        self.max_hit_count = 0

    def matches(self, method, chat_id):
        return (
            self.hit_count < self.max_hit_count
            and (self.methods is None or method in self.methods)
            and self.chat_id in (None, chat_id)
        )


def build_rate_limit_error(seconds):
    return BotApiError(f"Too Many Requests: retry after {seconds}", 429, retry_after=seconds)


class MockTelegram(FakeBotApi):
    """Adds polling, webhook registration and command menus. `latency` is in seconds."""

    def __init__(self, *, latency=0.0):
        super().__init__()
        self.latency = latency
        self.enforces_rate_limits = False
        self.token = TOKEN
        self.port = 0
        self.next_update_id = 1000
        self.unconfirmed_updates = deque()  # (update id, JSON)
        self.call_counts = Counter()
        self.upload_count = 0
        self.rejections = []  # (method, description) of each error that was not injected
        self.menus = {}
        self.webhook = None
        self.allowed_updates = None
        self._faults = []
        self._send_times = defaultdict(lambda: deque(maxlen=64))
        self._long_poll = None
        self._last_poll_offset = None
        self._last_poll_at = -math.inf

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def start(self):
        """Start listening. After `stop`, this resumes on the same port with the same state."""
        server = web.Server(self._handle_request, handler_cancellation=True, access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, backlog=1024).start()
        self.port = self._runner.addresses[0][1]

    async def stop(self):
        await self._runner.cleanup()

    def push(self, update):
        """Queue `update`, and return it with its id. It gets the next id unless it has one."""
        if "update_id" not in update:
            update = {"update_id": self.next_update_id} | update
            self.next_update_id += 1
        self.push_raw(update["update_id"], msgspec.json.encode(update))
        return update

    def push_raw(self, update_id, json):
        self.unconfirmed_updates.append((update_id, msgspec.Raw(json)))
        self._finish_long_poll(is_conflict=False)

    def inject_fault(self, methods, effect, *, times=math.inf, chat_id=None):
        """Return a new `Fault`. `methods` is method names separated by spaces, or "*" for all."""
        fault = Fault(None if methods == "*" else set(methods.split()), effect, times, chat_id)
        self._faults.append(fault)
        return fault

    def call(self, method, parameters):
        match method:
            case "setMyCommands":
                for command in parameters["commands"]:
                    is_valid_name = re.fullmatch(r"[a-z0-9_]{1,32}", command["command"])
                    if not is_valid_name or not 0 < len(command["description"]) <= 256:
                        raise BotApiError("BOT_COMMAND_INVALID")
                self.menus[parameters["scope"]["type"]] = parameters["commands"]
                return True
            case "setWebhook" | "deleteWebhook":
                self.webhook = parameters if method == "setWebhook" else None
                return True
            case "getWebhookInfo":
                return {
                    "url": self.webhook["url"] if self.webhook else "",
                    "has_custom_certificate": False,
                    "pending_update_count": len(self.unconfirmed_updates),
                }
        photo = parameters.get("photo")
        if isinstance(photo, Upload) and not photo.content.startswith(b"\x89PNG"):
            raise BotApiError("IMAGE_PROCESS_FAILED")
        if self.enforces_rate_limits and method in RATE_LIMITED_METHODS:
            self._apply_rate_limits(parameters["chat_id"])
        if self.enforces_rate_limits and method == "setMessageReaction":
            # Telegram publishes no limit for reactions, so a separate CHAT_LIMITS is assumed.
            self._count_call([(("reactions", parameters["chat_id"]), each) for each in CHAT_LIMITS])
        return super().call(method, parameters)

    async def _handle_request(self, request):
        if request.path.startswith(f"/file/bot{self.token}/"):
            return self._serve_document(request.path)
        _, token_segment, method = request.path.split("/", 2)
        parameters = await self._read_parameters(request)
        self.call_counts[method] += 1
        effect = self._apply_fault(method, parameters.get("chat_id"))
        match effect:
            case int():
                return web.Response(status=effect, text="<html>Error</html>")
            case BotApiError():
                return _build_json_response(effect.to_json(), effect.status)
            case "disconnect":
                request.transport.abort()
                return web.Response()
            case "hang":
                await asyncio.Future()
        response = await self._execute_call(token_segment, method, parameters)
        match effect:
            case "lose_response":
                await asyncio.Future()
            case "malformed_result":
                response = _build_json_response({"ok": True, "result": {"chat": 0}})
        if self.latency:
            await asyncio.sleep(self.latency)
        return response

    def _serve_document(self, path):
        """Respond to a download. A fault of the method "download" needs a status as effect."""
        self.call_counts["download"] += 1
        if status := self._apply_fault("download", None):
            return web.Response(status=status, text="<html>Error</html>")
        return web.Response(body=self.read_document(path))

    def _apply_fault(self, method, chat_id):
        """Count a hit on the first matching fault, and return its effect."""
        for fault in self._faults:
            if fault.matches(method, chat_id):
                fault.hit_count += 1
                return fault.effect
        return None

    async def _execute_call(self, token_segment, method, parameters):
        try:
            if token_segment != f"bot{self.token}":
                raise BotApiError("Unauthorized", 401)
            if method == "getUpdates":
                result = await self._get_updates(parameters)
            else:
                result = self.call(method, parameters)
        except BotApiError as error:
            self.rejections.append((method, str(error)))
            return _build_json_response(error.to_json(), error.status)
        return _build_json_response({"ok": True, "result": result})

    async def _read_parameters(self, request):
        if request.content_type == "application/json":
            return msgspec.json.decode(await request.read())
        parameters = {}
        for name, value in (await request.clone(client_max_size=50 * 2**20).post()).items():
            if isinstance(value, web.FileField):
                with value.file as file:
                    parameters[name] = Upload(value.filename, file.read())
                self.upload_count += 1
            else:
                parameters[name] = value if name in _STRING_FIELDS else msgspec.json.decode(value)
        return parameters

    def _apply_rate_limits(self, chat_id):
        limits = [(chat_id, limit) for limit in CHAT_LIMITS] + [("all", OVERALL_LIMIT)]
        if chat_id < 0:
            limits.append((chat_id, GROUP_LIMIT))
        self._count_call(limits)

    def _count_call(self, limits):
        """Count one call against each (key, limit) pair, or raise a 429 if it would exceed one."""
        now = time.monotonic()
        for key, (call_count, seconds) in limits:
            send_times = self._send_times[key]
            if len(send_times) >= call_count and send_times[-call_count] > now - seconds:
                raise build_rate_limit_error(int(send_times[-call_count] + seconds - now) + 1)
        for key in {key for key, _ in limits}:
            self._send_times[key].append(now)

    async def _get_updates(self, parameters):
        if self.webhook:
            raise BotApiError("can't use getUpdates method while webhook is active", 409)
        self.allowed_updates = parameters.get("allowed_updates", self.allowed_updates)
        self._finish_long_poll(is_conflict=True)
        offset, limit = parameters.get("offset"), parameters.get("limit", 100)
        if offset == self._last_poll_offset and time.monotonic() < self._last_poll_at + 0.5:
            limit = 1  # Telegram does this to a poll that is repeated at once
        self._last_poll_offset, self._last_poll_at = offset, time.monotonic()
        self._confirm_updates(offset)
        if not self.unconfirmed_updates and parameters.get("timeout"):
            long_poll = self._long_poll = asyncio.get_running_loop().create_future()
            try:
                await asyncio.wait([long_poll], timeout=parameters["timeout"])
            finally:
                long_poll.cancel()
            if not long_poll.cancelled() and long_poll.result():
                raise BotApiError("terminated by other getUpdates request", 409)
        return [json for _, json in islice(self.unconfirmed_updates, limit)]

    def _confirm_updates(self, offset):
        updates = self.unconfirmed_updates
        # Telegram ignores an offset that is far beyond the queue.
        if offset and updates and offset <= updates[-1][0] + 10:
            while updates and updates[0][0] < offset:
                updates.popleft()

    def _finish_long_poll(self, *, is_conflict):
        if self._long_poll and not self._long_poll.done():
            self._long_poll.set_result(is_conflict)


def _build_json_response(body, status=200):
    content = msgspec.json.encode(body)
    return web.Response(body=content, status=status, content_type="application/json")
