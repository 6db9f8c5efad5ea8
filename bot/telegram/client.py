"""Creates the `telegram.Bot`, and makes the Bot API calls that are needed once, at startup."""

import logging
import os

from telegram import (
    Bot,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
)
from telegram.error import InvalidToken, TelegramError
from telegram.request import BaseRequest

from bot.errors import CommandError
from bot.telegram.request import UnauthorizedError
from bot.telegram.retry import SIGN_IN_POLICY, call_with_retry
from dialogs.commands import ADMIN_MENU, GROUP_MENU, PRIVATE_MENU

logger = logging.getLogger(__name__)

INVALID_TOKEN_MESSAGE = (
    "Telegram rejected the token in TELEGRAM_BOT_TOKEN. Get the current one from @BotFather."
)


def create_bot(token: str, api_url: str, request: BaseRequest, poll_request: BaseRequest) -> Bot:
    """Return a bot that sends `getUpdates` with `poll_request`, and other calls with `request`."""
    os.environ["PTB_TIMEDELTA"] = "1"  # without it, every 429 emits a deprecation warning
    root_url = api_url.rstrip("/")
    return Bot(
        token,
        base_url=f"{root_url}/bot",
        base_file_url=f"{root_url}/file/bot",
        request=request,
        get_updates_request=poll_request,
    )


async def sign_in(bot: Bot, api_url: str) -> None:
    """Initialize `bot`. Raise CommandError if its token is invalid or `api_url` is unreachable."""
    try:
        await call_with_retry(SIGN_IN_POLICY, bot.initialize)
    except UnauthorizedError, InvalidToken:
        raise CommandError(INVALID_TOKEN_MESSAGE) from None
    except TelegramError as error:
        reason = error.message.partition(". Parsing")[0]  # the rest quotes the whole response body
        raise CommandError(f"Cannot reach the Bot API at {api_url}: {reason}.") from None


async def set_command_menus(bot: Bot) -> None:
    """Publish the command menu of each scope. A failure is logged, and is not retried."""
    for scope, menu in (
        (BotCommandScopeAllPrivateChats(), PRIVATE_MENU),
        (BotCommandScopeAllGroupChats(), GROUP_MENU),
        (BotCommandScopeAllChatAdministrators(), ADMIN_MENU),
    ):
        try:
            await bot.set_my_commands(menu, scope)
        except TelegramError as error:
            logger.warning("could not set the menu for %s (%s)", scope.type, type(error).__name__)
