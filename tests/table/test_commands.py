"""The commands that a view lists are the ones that work, and both faces show them."""

from contextlib import suppress
from functools import cache
from random import Random
from typing import get_args

import pytest

from bot.screens.chat.callback_data import TableTap, read_tap, tap_for
from bot.screens.chat.live import live_screen
from bot.screens.live_table.frame import frame
from bot.structs import replace
from bot.table import actions
from bot.table.apply import apply
from bot.table.commands import Command, CommandName, Listed, PlayAgain, action_for, role_of
from bot.table.feedback import Refused
from bot.table.views import view_for
from tests.support.evenings import first_round, sign_ups
from tests.support.tables import act, audience, lobby

LATER = 600  # seconds, by when a turn may be skipped


@cache
def tables():
    """A table in each situation that has commands of its own."""
    cutting = act(lobby(clock=0), actions.Start(1))
    playing = act(cutting, actions.Cut(cutting.who[cutting.to_act], cutting.turn, 52))
    voting = over = act(playing, actions.Propose(1, "end"))
    for person in (1, 2, 3):
        over = act(over, actions.Vote(person, voting.last_ballot, True))
    between = replace(cutting, interval=True, deadline=None)
    reading = replace(cutting, interval=True, unready=(1, 3))
    paused, left = act(playing, actions.Pause(1, True)), act(playing, actions.Leave(1))
    lobbies = [lobby(1), lobby(2), lobby(), replace(lobby(), unfolded=(1,))]
    evenings = [sign_ups(5), first_round(5)]
    return [*lobbies, cutting, playing, voting, over, between, reading, paused, left, *evenings]


def offered():
    for table in tables():
        for reader in (None, *table.people):
            for listed in view_for(table, reader).commands:
                yield table, reader, listed.command


def test_every_command_is_listed_somewhere():
    assert {command.name for _, _, command in offered()} == set(get_args(CommandName))


def test_a_listed_command_is_accepted_from_its_reader():
    for table, reader, command in offered():
        # The clock in force keeps its spot on the keyboard, and a tap on it is told why not.
        if command == Command("clock", table.options.clock):
            continue
        if isinstance(action_for(command, reader), PlayAgain):
            assert table.phase == "over"
            continue
        accepted = False
        for person in table.sitters if role_of(table, reader) == "onlooker" else [reader]:
            with suppress(Refused):
                apply(table, action_for(command, person), LATER, Random(0))
                accepted = True
        assert accepted, (reader, command)


def test_a_button_gives_its_command_back():
    for table, _, command in offered():
        assert read_tap(tap_for(table.id, command).data).as_command() == command


def test_the_general_tap_cannot_stand_in_for_a_tag_that_has_its_own_checks():
    assert read_tap("cmd:abc:pause:0:0").as_command() == Command("pause")
    assert read_tap("cmd:abc:back:0:0").as_command() is None


@pytest.mark.parametrize("reader", [None, 1, 2, 3, 4])
def test_a_command_that_no_screen_knows_is_shown_on_both_faces(reader):
    new = Listed(Command("wave"), "Wave", "menu")
    for table in tables()[:5]:
        view = replace(view := view_for(table, reader), commands=(*view.commands, new))
        keyboard = live_screen(view, "suit", audience()).keyboard
        shown = {button.text: button.data for row in keyboard for button in row}
        assert shown["Wave"] == f"cmd:{table.id}:wave:0:0"
        menu = [button.label for button in frame(view, None, "suit", audience()).menu]
        assert menu[-1:] == ([] if view.seat is None else ["Wave"])  # a watcher can only sit down


def test_the_chat_shows_no_command_that_the_view_does_not_list():
    shown = set()
    for table in tables():
        for reader in (None, *table.people) if table.phase != "over" else ():
            view = view_for(table, reader)
            keyboard = live_screen(view, "suit", audience()).keyboard
            taps = (read_tap(button.data) for row in keyboard for button in row)
            commands = {tap.as_command() for tap in taps if isinstance(tap, TableTap)} - {None}
            assert commands <= {listed.command for listed in view.commands}
            shown |= {command.name for command in commands}
    assert shown >= {"deal", "one_hand", "leave", "cut", "next_hand", "back", "resume", "skip"}
