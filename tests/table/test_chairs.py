"""A lobby's chairs, whatever its people do."""

from contextlib import suppress
from random import Random

from hypothesis import given, settings

from bot.table import actions
from bot.table.feedback import Refused
from bot.table.lobby import digest
from tests.support.games import seeds
from tests.support.tables import act, lobby


def places(table):
    return dict(zip(table.who, table.chairs, strict=True))


@settings(max_examples=60)
@given(seeds)
def test_nobody_is_moved_but_by_a_swap_and_the_deal_keeps_the_chairs(seed):
    rng, table = Random(seed), lobby(1)
    for _ in range(25):
        by, chair = rng.randint(1, 5), rng.randrange(4)
        choices = [actions.Join(by, chair), actions.Join(by), actions.Leave(by)]
        choices += [actions.ChangeChair(by, chair), actions.AddComputer(by, chair)]
        action = rng.choice([*choices, actions.SetComputer(by, -1 - chair, None)])
        with suppress(Refused):
            before, table = table, act(table, action)
            was, now = places(before), places(table)
            assert len(set(now.values())) == len(table.seats)
            assert (digest(before) == digest(table)) == (was == now)
            named = action in (actions.Join(by, chair), actions.ChangeChair(by, chair))
            assert not named or now[by] == chair
            moved = {who for who in was.keys() & now.keys() if was[who] != now[who]} - {by}
            assert all(named and was[who] == chair for who in moved)
    if table.people:
        dealt = act(table, actions.Start(table.people[0], fill=True))
        assert {who: dealt.who.index(who) for who in table.who} == places(table)
