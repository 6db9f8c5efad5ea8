"""A python-telegram-bot request layer that calls the fake Bot API directly."""

from http import HTTPStatus
from typing import Any, override

import msgspec
from telegram.request import BaseRequest, RequestData

from bot.replay.api_objects import Json, Upload
from bot.replay.api_validation import REACTION_NOT_ALLOWED, BotApiError
from bot.replay.fake_bot_api import FakeBotApi


class InProcessRequest(BaseRequest):
    """Passes each call to `api`, and collects the errors that indicate an invalid message."""

    read_timeout = None

    def __init__(self, api: FakeBotApi) -> None:
        self._api = api
        self._rejections: list[str] = []

    def pop_rejections(self) -> list[str]:
        """Return the description of each invalid message since the last call of this method."""
        rejections, self._rejections = self._rejections, []
        return rejections

    @override
    async def initialize(self) -> None:
        pass

    @override
    async def shutdown(self) -> None:
        pass

    @override
    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        *timeouts: Any,
        **named_timeouts: Any,
    ) -> tuple[int, bytes]:
        if method == "GET":
            return HTTPStatus.OK, self._api.read_document(url)
        request_data = request_data or RequestData()
        parameters: Json = dict(request_data.parameters)
        for name, (filename, content, _) in request_data.multipart_data.items():
            assert isinstance(content, bytes)
            parameters[name] = Upload(filename, content)
        try:
            result = self._api.call(url.rpartition("/")[2], parameters)
        except BotApiError as error:
            if _is_invalid_message(error):
                self._rejections.append(str(error))
            return error.status, msgspec.json.encode(error.to_json())
        return HTTPStatus.OK, msgspec.json.encode({"ok": True, "result": result})


def _is_invalid_message(error: BotApiError) -> bool:
    """Return whether `error` is a 400 that the bot could have avoided."""
    return (
        error.status == HTTPStatus.BAD_REQUEST
        and not error.parameters
        and "not modified" not in str(error)
        and REACTION_NOT_ALLOWED not in str(error)
    )
