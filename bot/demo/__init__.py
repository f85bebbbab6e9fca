"""A local stand-in for Telegram, and a web page on which to play through it."""

from bot.demo.calls import Call
from bot.demo.chats import Chat, PrivateChat
from bot.demo.demo import Demo
from bot.demo.errors import Impossible
from bot.demo.faults import Chaos, Fault
from bot.demo.groups import Group
from bot.demo.keyboards import Button
from bot.demo.messages import Message
from bot.demo.people import User
from bot.demo.standin import StandIn
from bot.demo.taps import Answer, Tap

__all__ = [
    "Answer",
    "Button",
    "Call",
    "Chaos",
    "Chat",
    "Demo",
    "Fault",
    "Group",
    "Impossible",
    "Message",
    "PrivateChat",
    "StandIn",
    "Tap",
    "User",
]
