"""A local stand-in for Telegram, and a web page on which to play through it."""

from bot.demo.calls import Call
from bot.demo.content.keyboards import Button
from bot.demo.demo import Demo
from bot.demo.errors import Impossible
from bot.demo.faults import Chaos, Fault
from bot.demo.model.chats import Chat, PrivateChat
from bot.demo.model.groups import Group
from bot.demo.model.messages import Message
from bot.demo.model.mini_apps import Launch
from bot.demo.model.taps import Answer, Tap
from bot.demo.model.users import User
from bot.demo.standin import StandIn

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
    "Launch",
    "Message",
    "PrivateChat",
    "StandIn",
    "Tap",
    "User",
]
