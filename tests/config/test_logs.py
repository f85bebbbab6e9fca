"""No token, password or card in a log, at the level that says most."""

import re
import signal

from tests.support.hosts import webhook_settings
from tests.support.postgres import PASSWORD
from tests.support.process import RUNNING, environment, rhum

# The real command, but a draw and then the process itself fail, with secrets in their errors.
SABOTAGED = """
import os, sys
from bot import cli
from bot.cli import run
from bot.rhum.cards import NAMES, write_cards
from bot.screens.wording.phrases import faces
from bot.table import hands

def fail(*_):
    secrets = [os.environ[name] for name in ("BOT_TOKEN", "DATABASE_URL", "WEBHOOK_SECRET")]
    raise ValueError("sabotage", write_cards(tuple(NAMES)), faces(NAMES), secrets)

serve = run.until_stopped
hands.play = fail
run.until_stopped = lambda work: serve(work) or fail()
sys.exit(cli.main())
"""


async def test_no_secret_and_no_card_reaches_the_log(tg, tmp_path, postgres):
    settings = {"database_url": postgres.empty_database(), "webhook_secret": "hush-hush"}
    env = environment(tg, log_level="debug", **settings, **webhook_settings())
    async with rhum(tmp_path, env, "run", program=("-c", SABOTAGED)) as bot:
        await bot.says(RUNNING)
        anna = tg.user("Anna", started=True)
        tg.drop("sendPhoto", after=False)
        anna.forge(anna.say(anna.chat, "7H 8H JK"), "lesson")
        turn = await anna.chat.wait_for(button="Draw two", within=60)
        await anna.tap(turn, "Draw two").answered(60)
        bot.send(signal.SIGTERM)
        assert await bot.ended() == 1

    assert bot.count("Traceback") == bot.count("ValueError: ('sabotage'") == 2
    assert bot.count("DEBUG")
    table = turn.button("Draw two").data.split(":")[1]
    assert bot.count(f"ERROR table {table}: ") == 1
    for secret in (tg.token.partition(":")[2], PASSWORD, "hush-hush", "inline_keyboard"):
        assert secret not in bot.output
    assert not re.findall(r"[♠♥♦♣♤♡♢♧🃏]|\b(?:(?:10|[2-9JQKA])[SHDC]|JK)\b", bot.output)
