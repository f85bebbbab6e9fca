"""What the live messages show and leave out, over the turns of real hands."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from bot.chat.handlers.buttons import _action
from bot.rhum import Rules, read_cards
from bot.rhum.cards import without
from bot.screens.chat.callback_data import HistoryTap, SortTap, read_tap
from bot.screens.chat.grid import grid, grid_names, width
from bot.screens.chat.live import board, live_screen
from bot.screens.chat.screen import plain
from bot.screens.pictures.layout import RIGHT, TALLEST, lay_out
from bot.screens.wording.phrases import MARKED, in_order
from bot.table.actions import Start
from bot.table.apply import apply
from bot.table.feedback import Refused
from bot.table.turn.offers import Turn
from bot.table.views import view_for
from tests.benchmarks.harness.turns import EVERYONE, taps_of_turn
from tests.support.games import position
from tests.support.tables import audience, lobby, table_with

READER = audience(pictures=True, title="Friday cards")


def tapped(table, data):
    return apply(table, _action(read_tap(data), table.who[table.to_act]), 0, Random(0)).table


@cache
def tables(people):
    """The table before each tap of a hand's first eight turns."""
    start = Start(1, two="head_to_head" if people == 2 else None)
    seen = [apply(lobby(people), start, 0, Random(people)).table]
    while seen[-1].turn < 10 and not seen[-1].match.hands:
        for data in taps_of_turn(seen[-1], EVERYONE):
            seen.append(tapped(seen[-1], data))
    return [table for table in seen if table.hand]


def screen_for(table, reader, chat=READER):
    return live_screen(view_for(table, reader), "suit", chat)


@pytest.fixture
def scene_of(monkeypatch):
    monkeypatch.setattr(board, "draw_table", lambda scene: scene)
    return lambda screen: screen.picture.draw()


each_table = pytest.mark.parametrize("people", [2, 3, 4])


@each_table
def test_before_the_draw_a_caption_has_five_lines_at_most_with_the_others_turns(people):
    for table in tables(people):
        if not Turn(table).picking:
            lines = plain(screen_for(table, table.person_to_play).text).splitlines()
            told = [line for line in lines if line.split()[0] in READER.names.values()]
            assert len(lines) <= 5
            assert len(told) == min(people, table.hand.board.turn) - 1


@each_table
def test_each_sees_their_own_hand_as_cards_or_buttons_and_the_group_sees_none(people, scene_of):
    for table in tables(people):
        turn = Turn(table)
        assert scene_of(screen_for(table, None)).hand == ()
        for seat, person in enumerate(table.who):
            scene, on_turn = scene_of(screen_for(table, person)), seat == table.to_act
            on_buttons = on_turn and turn.picking and table.draft.menu in (None, "discard")
            held = turn.view.cards if on_turn else table.hand.held[seat]
            assert scene.hand == (() if on_buttons else in_order(held, "suit"))
            assert scene.board == (turn.view.board if on_turn else table.hand.board)


def test_pictures_that_differ_never_share_an_upload(scene_of):
    scenes = {}
    for table in tables(4):
        for reader in (None, *table.who):
            screen = screen_for(table, reader)
            shown = replace(scene_of(screen), nearest=None), [*scene_of(screen).sides]
            assert scenes.setdefault(screen.picture.key, shown) == shown


@each_table
def test_every_button_of_a_turn_does_something(people):
    for table in tables(people)[::3]:
        for row in screen_for(table, table.person_to_play).keyboard:
            for button in row:
                done = isinstance(read_tap(button.data), SortTap | HistoryTap)
                with suppress(Refused):
                    done = done or tapped(table, button.data).draft != table.draft
                assert done, button.text


def test_with_pictures_off_the_text_has_the_hand_the_melds_the_pile_and_the_stock():
    table = table_with(position("5S 3H JK", theirs=["9H 9D 9C"], pile="4C 8D", drawn=False))
    text = plain(screen_for(table, 1, audience()).text)
    wanted = [*map(MARKED.get, table.hand.held[0]), "9♥ 9♦ 9♧", "4♧ 8♦", "Stock: ", "Bruno: 1 card"]
    assert [part for part in wanted if part not in text] == []


def test_the_groups_table_is_its_picture_the_score_and_whose_turn_it_is():
    table = table_with(position("5S"), clock=0)
    scored = replace(table.hand.board, totals=(340, -15))
    screen = screen_for(replace(table, hand=replace(table.hand, board=scored)), None)
    assert plain(screen.text).splitlines() == [
        "Hand 1 · first to 2000",
        "Anna & Carla: 340",
        "Bruno & Dario: −15",
        "▶️ Anna to play",
    ]


@pytest.mark.parametrize("count", [1, 15, 18, 25, 26, 60])
def test_a_hand_of_any_size_is_drawn_whole(count, scene_of):
    cards = without(Rules().pack, read_cards("4C"))[:count]
    layout = lay_out(scene_of(screen_for(table_with(position(cards, drawn=False)), 1)))
    assert [face.card for fan in layout.hand for face in fan.faces] == [*in_order(cards, "suit")]
    assert all(fan.right <= RIGHT and fan.step >= fan.size.strip for fan in layout.hand)
    assert layout.height <= TALLEST


def test_names_in_a_grid_fit_their_column_and_stay_apart():
    reader = audience(names=("Giuseppe", "Giuseppina", "小明小明", "<b>"))
    names = grid_names((1, 2, 3, 4, -1), reader, 6)
    assert names == ["#1", "#2", "小明…", "<b>", "Ada"]
    lines = plain(grid([[name, "−100"] for name in names])).splitlines()
    assert {width(line) for line in lines} == {11}
