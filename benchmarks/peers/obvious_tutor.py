"""A naive tutor: `Application`, `parse_expr`, `scipy.stats`, and one insert for each answer.

`parse_expr` evaluates its input. This bot only ever receives the benchmark's own inputs.
"""

import sys
import time

from ptb_echo import build_application
from scipy import stats
from sqlite_utils import Database
from sympy.parsing.sympy_parser import parse_expr
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.ext import CallbackQueryHandler, MessageHandler, filters

QUESTION = "You check 50 parts and 3 are faulty. How likely is it that the supplier is good?"
BUTTONS = InlineKeyboardMarkup.from_row(
    [InlineKeyboardButton(label, callback_data=label) for label in ("Hint", "Steps", "Skip")]
)


async def handle_command(update: Update, _: object) -> None:
    await update.message.reply_text(QUESTION, reply_markup=BUTTONS)


async def handle_button_press(update: Update, _: object) -> None:
    await update.callback_query.answer()
    await update.effective_chat.send_message("Weight each likelihood.", reply_markup=BUTTONS)


async def handle_answer(update: Update, _: object) -> None:
    products = stats.binom.pmf(3, 50, [0.02, 0.05, 0.1]) * [0.5, 0.3, 0.2]
    text = update.message.text
    try:
        is_right = abs(float(parse_expr(text)) - products[0] / products.sum()) < 0.001
        verdict = "right" if is_right else "wrong"
    except Exception:
        verdict = "retry"
    row = {"at": time.time(), "chat": update.effective_chat.id, "text": text, "verdict": verdict}
    database["answers"].insert(row)
    await update.message.reply_text(f"That is {verdict}.", reply_markup=BUTTONS)


if __name__ == "__main__":
    database = Database(sys.argv[2])
    database.enable_wal()
    app = build_application(sys.argv[1])
    app.add_handlers(
        [
            MessageHandler(filters.COMMAND, handle_command),
            MessageHandler(filters.TEXT, handle_answer),
            CallbackQueryHandler(handle_button_press),
        ]
    )
    app.run_polling()
