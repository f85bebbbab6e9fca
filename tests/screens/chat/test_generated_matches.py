"""Scores, records and standings, over generated matches in which people come and go."""

import html
import re
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import permutations
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from bot.computer.levels import plan
from bot.rhum import replay
from bot.screens.chat.pages import scores, standings
from bot.screens.chat.pages.sheet import sheet
from bot.screens.wording.names import plain_names
from bot.table import actions, hands, lobby
from bot.table.apply import apply
from bot.table.events import HandScored
from bot.table.feedback import Refused
from bot.table.people import Group, Options
from bot.table.stats.careers import arrivals, as_replayed, by_seniority, count_match
from bot.table.step import Step
from bot.table.views import finished_view, view_for
from tests.support.games import random_rules
from tests.support.languages import each_language
from tests.support.tables import audience

NAMES = ("Marco", "Marco", "小明", "anna.it", "Marco", "<b>", "")
PEOPLE = range(1, len(NAMES) + 1)


class Played(NamedTuple):
    table: object
    hands: list
    seals: list
    before: dict
    after: dict
    turns: Counter  # by seat and who played them, counted as they are played


def play(rng, number):
    options = Options(replace(random_rules(rng), target=rng.choice([500, 1000])))
    home = Group(key=99, chat_id=-1, name="Club", options=options)
    table = lobby.new_table(home, "abcdefghij", "invite", number, None, 0)
    for person in rng.sample([*PEOPLE, None], rng.choice([2, 3, 4])):
        table = lobby.seated(table, person)
    two = "head_to_head" if table.two_to_choose else None
    steps = [apply(table, actions.Start(table.people[0], two=two), 0, rng)]
    last_step = rng.choice([1, 60, None, None, None])
    turns = Counter()
    while (table := steps[-1].table).playing:
        step, person = Step(table, 0, rng), rng.choice(PEOPLE)
        if len(steps) == last_step:
            hands.end(step, "agreed")
        elif rng.random() < 0.2:
            action = rng.choice(
                [actions.Leave(person), actions.Join(person), actions.Kick(99, person)]
            )
            with suppress(Refused):
                step = apply(table, action, 0, rng, by_admin=True)
        elif table.hand:
            seat = table.seats[table.to_act]
            if not table.hand.board.drawn:
                turns.update([(table.to_act, "all"), (table.to_act, seat.attended and seat.person)])
            if not (seat.attended or table.hand.board.drawn):
                step.set(computers_turns=(*table.computers_turns, table.hand.board.turn))
            hands.play(step, plan("easy", table.hand.view()))
        else:
            hands.cut(step, rng.choice(hands.CUT_DEPTHS))
        steps.append(step)
    told = [n.event for step in steps for n in step.notifications if n.to == home.key]
    seals = [getattr(event, "seal", "") or getattr(event, "next_seal", "") for event in told]
    seals = list(filter(None, seals))
    return table, [step.finished for step in steps if step.finished], seals, turns


@cache
def season():
    rng, careers, matches = Random(1), {}, []
    for number in range(1, 41):
        table, finished, seals, turns = play(rng, number)
        after = careers | count_match(careers, table, finished, as_replayed(table, finished))
        matches.append(Played(table, finished, seals, careers, after, turns))
        careers = after
    return matches


def test_the_figures_follow_the_manual():
    met = set()
    for table, _, _, before, after, turns in season():
        winner, sides = table.match.winner, len(table.match.totals)
        for index, seat in enumerate(table.seats):
            for person in seat.sitters:
                new = after[person]
                old = before.get(person, type(new)(joined=new.joined))
                stayed = seat.person == person and seat.presence == "present"
                enough = 2 * turns[index, person] >= turns[index, "all"]
                kicked = person in table.banned and person not in table.walked
                if kicked or not (enough or person == seat.starter) or (stayed and winner is None):
                    assert new == old
                    met.add("kicked" if kicked else "ended" if stayed and enough else "late")
                    continue
                played, won = stayed and enough, index % sides == winner
                met.add((played, won if winner is not None else "ended"))
                assert (new.matches, new.wins) == (old.matches + 1, old.wins + (played and won))
                assert played or new.rating <= old.rating
                assert played or not won or new.rated == old.rated
                opposite = table.seats[(index + 2) % 4].sitters if len(table.seats) == 4 else ()
                assert {p for p, _ in new.partners.items() - old.partners.items()} <= set(opposite)
    assert len(met) == 8


def plain(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


@each_language
def test_a_person_has_one_label_and_each_seal_is_in_the_record(language):
    circle = by_seniority(season()[-1].after)
    reader = audience(language, NAMES, regulars=circle)
    label = {who: plain_names([who], reader)[0] for who in (*PEOPLE, -1, -2, -3, -4)}
    assert len(set(label.values())) == len(label)
    minded = 0
    for table, finished, seals, before, after, _ in season():
        # Nobody is ever put ahead of those who came before.
        known = list(dict.fromkeys((*by_seniority(before), *arrivals(table))))
        assert known == circle[: len(known)]

        view = view_for(table, None)
        views = [finished_view(table, n, hand) for n, hand in enumerate(finished, 1)]
        score = plain(scores.score(view, None, reader).text)
        assert all(label[who] in score for who in table.who)
        top = plain(standings.top(after, None, 0, 202612, reader).text)
        for person in filter(lambda person: after[person].matches, after):
            wins, matches, won = (
                after[person].wins,
                after[person].matches,
                "won {wins} of {matches}",
            )
            tally = reader.translator.ngettext(won, won, wins, wins=wins, matches=matches)
            assert re.search(f" {re.escape(label[person])}: .* {re.escape(tally)}\n", top)

        result = replay(scores.export(view, views, reader, others=False).document.content)
        assert (result.match, list(result.seals)) == (table.match, seals)
        for number, (hand, names) in enumerate(zip(finished, result.played_by, strict=False), 1):
            scored = sheet(HandScored(table.id, number), view, views[number - 1], reader)
            for who, credited, name in zip(hand.who, hand.credited, names, strict=True):
                wanted = label[who] + " 🤖" * (who > 0 and not credited)
                minded += wanted != label[who]
                assert name == wanted.replace("\u2060", "")
                assert re.search(rf"(\n|& ){re.escape(wanted)}(\s?:| &)", plain(scored.text))
    assert minded


def test_the_order_of_namesakes_survives_any_change_of_partners():
    table = season()[0].table
    orders = {tuple(arrivals(replace(table, seats=seats))) for seats in permutations(table.seats)}
    assert len(orders) == 1
