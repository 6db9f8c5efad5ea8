"""An aiogram echo bot: one call for each update."""

import os
import sys

from aiogram import Bot, Dispatcher
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.types import CallbackQuery, Message

dispatcher = Dispatcher()


@dispatcher.message()
async def echo_message(message: Message) -> None:
    await message.answer(message.text)


@dispatcher.callback_query()
async def echo_callback_query(query: CallbackQuery) -> None:
    await query.answer(query.data)


if __name__ == "__main__":
    session = AiohttpSession(api=TelegramAPIServer.from_base(sys.argv[1]))
    dispatcher.run_polling(Bot(os.environ["TELEGRAM_BOT_TOKEN"], session))
