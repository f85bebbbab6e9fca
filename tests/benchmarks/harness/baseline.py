"""The yardstick: python-telegram-bot with its default settings, no game and no storage."""

import os

import sniffio  # noqa: F401 - without it httpx is needlessly slow
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.ext import Application, CallbackQueryHandler, CommandHandler

KEYBOARD = InlineKeyboardMarkup(
    [
        [InlineKeyboardButton(rank + suit, callback_data=rank + suit) for rank in "34567"]
        for suit in "♤♥♦♧"
    ]
)


async def start(update, _):
    await update.message.reply_text("Your turn", reply_markup=KEYBOARD)


async def tap(update, _):
    await update.callback_query.answer()
    # Telegram refuses an edit that changes nothing.
    await update.callback_query.edit_message_text(f"Tap {update.update_id}", reply_markup=KEYBOARD)


def main():
    builder = Application.builder().token(os.environ["BOT_TOKEN"])
    builder.base_url(os.environ["TELEGRAM_API_URL"] + "/bot")
    application = builder.build()
    application.add_handlers([CallbackQueryHandler(tap), CommandHandler("start", start)])
    application.run_polling()


if __name__ == "__main__":
    main()
