"""A python-telegram-bot echo bot with default settings: one call for each update."""

import os
import sys

from telegram import Update
from telegram.ext import Application, CallbackQueryHandler, MessageHandler, filters


async def echo_message(update: Update, _: object) -> None:
    await update.message.reply_text(update.message.text)


async def echo_callback_query(update: Update, _: object) -> None:
    await update.callback_query.answer(update.callback_query.data)


def build_application(url: str) -> Application:
    builder = Application.builder().token(os.environ["TELEGRAM_BOT_TOKEN"])
    return builder.base_url(f"{url}/bot").base_file_url(f"{url}/file/bot").build()


if __name__ == "__main__":
    app = build_application(sys.argv[1])
    app.add_handlers(
        [MessageHandler(filters.TEXT, echo_message), CallbackQueryHandler(echo_callback_query)]
    )
    app.run_polling()
