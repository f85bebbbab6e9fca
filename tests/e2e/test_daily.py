"""The day's deal: the same cards for all, once each, and secret until then."""

import re

import pytest

from bot.screens.chat import callback_data as taps
from bot.screens.wording.phrases import signed
from bot.table.feedback import Say
from bot.table.people import DAY, HOUR, MINUTE
from tests.support.clock import at
from tests.support.daily import TITLE, begin, play_out, rankings, take_turn, try_of
from tests.support.restores import copy_of, forget, go_back_to
from tests.support.thumb import CARD, turn_message
from tests.support.verdicts import said

long = pytest.mark.long


def cards_in(chat):
    """Every card that a chat has on show, and each picture or file. The greeting has a joker."""
    shown = (m for m in chat.bot_messages if not m.text.startswith("🃏"))
    return [x for m in shown for x in CARD.findall(" ".join((m.text, *m.labels)))] + [
        m for m in chat.bot_messages if m.photo or m.document
    ]


async def wait_until(club, moment):
    await club.wait(at(moment) - club.clock.date())


async def test_members_get_the_same_cards_and_one_message_ranks_them(home):
    club, (anna, bruno) = home.club, await home.gather(2)
    await home.say(bruno, "/daily")
    first = await take_turn(home, anna)
    [ranking] = rankings(home.chat(bruno))
    assert f"🥇 Anna: {signed(first.daily.result.lead)}" in ranking.text
    assert f"The hard computer: {signed(first.daily.hard.lead)}" in ranking.text
    assert not cards_in(home.chat(bruno)) + cards_in(bruno.chat)

    await begin(club, bruno, ranking)
    second = await play_out(club, bruno)
    [one], [other] = [await club.service.history.hands(table.id) for table in (first, second)]
    assert (one.record.deck, one.record.cut) == (other.record.deck, other.record.cut)
    assert one.who[1:] == other.who[1:] == (-2, -3, -4)
    leads = sorted((table.daily.result.lead for table in (first, second)), reverse=True)
    for user in (anna, bruno):
        [ranking] = rankings(home.chat(user))
        assert re.findall(r"(?:Anna|Bruno): (\S+)", ranking.text) == list(map(signed, leads))
    place = 1 + (first.daily.result.lead > second.daily.result.lead)
    assert f"Place {place} of 2 so far" in bruno.chat.last.text
    assert ("in the group" in bruno.chat.last.text) == home.has_chat
    assert await home.table() is None


@long
async def test_alone_you_have_a_deal_of_your_own_beside_your_practice(club):
    anna = await club.person("Anna")
    await club.tap(anna, anna.chat.last, "Play one hand")
    practice = await club.table(anna.chat)
    await begin(club, anna, ranking := await club.send(anna, anna.chat, "/daily"))
    table = await play_out(club, anna)
    assert f"Anna: {signed(table.daily.result.lead)}" in ranking.text
    assert "Play" not in ranking.labels
    assert re.search(r"Hard +You\n", anna.chat.last.text)
    assert await club.table(anna.chat) == practice


@long
async def test_play_brings_back_a_try_in_play_and_giving_up_earns_no_other(home):
    club, (anna, _) = home.club, await home.gather(2)
    await begin(club, anna, ranking := await home.say(anna, "/daily"))
    await club.tap_once([anna], TITLE)
    table = await try_of(club, anna)
    await club.restart()
    await begin(club, anna, ranking)
    assert await try_of(club, anna) == table
    assert turn_message(anna, TITLE) is anna.chat.last
    clock = taps.ProposeTap(table.id, "clock", 2 * MINUTE)
    assert said((await club.forge(anna, anna.chat.last, clock.data)).text) is Say.OUT_OF_DATE

    await club.tap(anna, await club.send(anna, anna.chat, "/endgame"), "Yes, ")
    assert "left unfinished" in anna.chat.last.text
    assert not anna.chat.last.buttons
    assert said((await begin(club, anna, ranking)).text) is Say.TRIED_TODAY
    assert "Anna" not in ranking.text


@long
async def test_leaving_and_being_forgotten_earn_no_second_try(home):
    club, (anna, bruno) = home.club, await home.gather(2)
    ranking = await home.say(bruno, "/daily")
    await take_turn(home, anna)
    [ranking], play = rankings(home.chat(bruno)), ranking.button("Play").data

    async def again():
        await club.look()
        return said((await club.forge(anna, await home.say(anna, "/daily"), play)).text)

    await home.leave(anna)
    await home.admit(anna)
    assert await again() is Say.TRIED_TODAY
    await forget(club, anna)
    assert "Anna" not in rankings(home.chat(bruno))[-1].text
    anna.start()
    await club.settle()
    if not home.has_chat:
        await home.admit(anna)
    assert await again() is Say.TRIED_TODAY


@long
async def test_nobody_learns_a_card_from_anothers_try(home):
    club, (anna, bruno) = home.club, await home.gather(2, pictures=True)
    ranking = await home.say(bruno, "/daily")
    tried = await take_turn(home, anna)
    await club.look()
    await club.tap(anna, anna.chat.last, "Play this deal again")
    rerun = await try_of(club, anna)
    assert rerun.rerun
    [ranking] = rankings(home.chat(bruno))
    for table in (tried, rerun):
        by_hand = (taps.ReviewTap, taps.StepTap, taps.RerunTap, taps.SheetTap, taps.HistoryTap)
        whole = (taps.ExportTap, taps.ChartTap, taps.RefreshTap, taps.MyHandTap, taps.RematchTap)
        for tap in [kind(table.id, 1) for kind in by_hand] + [kind(table.id) for kind in whole]:
            for message in (ranking, bruno.chat.last):
                await club.look()
                answer = await club.forge(bruno, message, tap.data)
                assert said(answer.text) is Say.NOT_YOURS, tap
        for start in ("review-{}-1", "steps-{}-1", "hand-{}", f"join-{{}}-{table.invite}"):
            await club.send(bruno, bruno.chat, "/start " + start.format(table.id))
    for command in ("/export", "/score", "/table", "/hand", "/stats", "/top"):
        await home.say(bruno, command)
        await club.send(bruno, bruno.chat, command)
    if home.has_chat:  # nor can its own player have it shown to the group
        await home.say(anna, "/export")
        await club.forge(anna, ranking, taps.SheetTap(tried.id, 1).data)
    assert not cards_in(home.chat(bruno)) + cards_in(bruno.chat)
    assert cards_in(anna.chat)


async def test_a_try_in_play_shows_its_own_player_nothing_ahead(club):
    anna = await club.person("Anna")
    await begin(club, anna, await club.send(anna, anna.chat, "/daily"))
    table = await try_of(club, anna)
    by_hand = (taps.ReviewTap, taps.StepTap, taps.RerunTap, taps.SheetTap)
    for tap in (*(kind(table.id, 1) for kind in by_hand), taps.ExportTap(table.id)):
        await club.look()
        assert said((await club.forge(anna, anna.chat.last, tap.data)).text) is Say.OUT_OF_DATE
    assert said((await club.send(anna, anna.chat, "/export")).text) is Say.NOTHING_PLAYED


@long
async def test_each_home_has_its_own_deal_and_only_for_its_members(home):
    club, (anna, _) = home.club, await home.gather(2)
    ranking = await home.say(anna, "/daily")
    await begin(club, anna, ranking)
    packs = [(await try_of(club, anna)).pack.deck]
    group, _ = await club.gather([anna], "Others")
    await begin(club, anna, await club.send(anna, group, "/daily"))
    packs.append((await try_of(club, anna)).pack.deck)
    own = await club.send(anna, anna.chat, "/daily")
    if not home.has_chat:
        await club.tap(anna, own, "My own deal")
    await begin(club, anna, anna.chat.last)
    packs.append((await try_of(club, anna)).pack.deck)
    assert len(set(packs)) == 3
    assert turn_message(anna, f"{TITLE} · Friday cards")
    assert turn_message(anna, f"{TITLE} · Others")

    eva, keys = await club.person("Eva"), [await club.service.profiles.find(home.id)]
    for key in (keys[0].key, (await club.service.profiles.find(anna.id)).key, 1):
        await club.look()
        await club.forge(eva, eva.chat.last, taps.DailyTap(key, "play").data)
        await club.send(eva, eva.chat, f"/start daily-{key}")
    await club.send(eva, eva.chat, "/start daily-²")
    assert not cards_in(eva.chat)


@long
async def test_behind_a_closed_door_only_an_allowed_home_plays(home, owner):
    club, (anna, _) = home.club, await home.gather(2)
    await club.tap(home.olga, await home.say(home.olga, "/daily"), "Post each morning")
    ranking = await home.say(anna, "/daily")
    await club.restart(access="invited")
    await club.look()
    anna.tap(ranking, "Play")
    await club.wait(2 * DAY, DAY)
    assert not cards_in(anna.chat)
    assert rankings(home.chat(anna)) == [ranking]


@long
async def test_a_try_waits_for_someone_who_blocks_the_bot(home):
    club, (anna, _) = home.club, await home.gather(2)
    await begin(club, anna, await home.say(anna, "/daily"))
    hand = (await try_of(club, anna)).hand
    anna.block()
    await club.wait(10 * MINUTE)
    anna.unblock()
    await club.send(anna, anna.chat, "/start")
    await club.tap(anna, anna.chat.find(button="I'm back"), "I'm back")
    assert (await try_of(club, anna)).hand == hand
    assert (await play_out(club, anna)).daily.result


@long
async def test_a_group_that_is_upgraded_keeps_its_deal_and_its_tries(club):
    group, (anna, bruno) = await club.gather(2, supergroup=False)
    await begin(club, anna, await club.send(anna, group, "/daily"))
    group = group.upgrade()
    await club.wait(MINUTE)
    await play_out(club, anna)
    ranking = await club.send(bruno, group, "/daily")
    assert "Anna" in ranking.text
    assert said((await begin(club, anna, ranking)).text) is Say.TRIED_TODAY


async def test_someone_who_has_never_started_the_bot_plays_by_the_link(club):
    group, _ = await club.gather(1)
    group.join(eva := club.tg.user("Eva"))
    await begin(club, eva, await club.send(eva, group, "/daily"))
    assert turn_message(eva, f"{TITLE} · Friday cards")


@long
async def test_a_restore_ends_the_days_deal_and_breaks_no_streak(home):
    club, (anna, bruno) = home.club, await home.gather(2)
    await take_turn(home, anna)
    await club.wait(DAY)
    await begin(club, bruno, await home.say(bruno, "/daily"))
    backup = copy_of(club)
    await play_out(club, bruno)
    play = (await home.say(anna, "/daily")).button("Play").data
    await take_turn(home, anna)
    await go_back_to(club, backup)
    assert not turn_message(bruno, TITLE)
    ranking = await home.say(anna, "/daily")
    assert "today's deal is off" in ranking.text
    assert said((await club.forge(anna, ranking, play)).text) is Say.DEAL_WITHDRAWN
    await club.wait(DAY)
    assert (await take_turn(home, anna)).daily.streak == 2


@long
async def test_the_day_ends_in_the_homes_own_zone_and_a_missed_one_ends_a_streak(home):
    club, (anna, _) = home.club, await home.gather(2)
    await home.say(home.olga, "/timezone Rome")
    await wait_until(club, "2027-01-20 23:50")
    first = await take_turn(home, anna)
    await wait_until(club, "2027-01-21 00:01")
    second = await take_turn(home, anna)
    assert (second.daily.day, second.daily.streak) == (first.daily.day + 1, 2)
    assert "🔥2" in rankings(home.chat(anna))[-1].text
    play = taps.DailyTap(first.daily.home, "play").data
    for zone in ("UTC-12", "UTC+14", "Rome"):
        await home.say(home.olga, f"/timezone {zone}")
        await club.wait(6 * HOUR)
        ranking = await home.say(anna, "/daily")
        assert said((await club.forge(anna, ranking, play)).text) is Say.TRIED_TODAY
    await wait_until(club, "2027-01-23 12:00")
    assert (await take_turn(home, anna)).daily.streak == 1


@long
async def test_a_try_can_be_finished_just_after_midnight_and_then_lapses_quietly(home):
    club, (anna, bruno) = home.club, await home.gather(2)
    await wait_until(club, "2027-01-21 00:55")  # five to midnight in UTC
    for user in (anna, bruno):
        await begin(club, user, ranking := await home.say(user, "/daily"))
    await club.wait(30 * MINUTE)
    await play_out(club, anna)
    assert "Anna" in ranking.text
    await club.wait(HOUR)
    assert not cards_in(bruno.chat)
    # Yesterday's button leads to today's deal, and brings its message.
    await begin(club, bruno, ranking)
    assert turn_message(bruno, TITLE)
    assert ["21 Jan" in message.text for message in rankings(home.chat(bruno))] == [False, True]


@long
async def test_it_is_posted_each_morning_only_if_an_admin_asks(home):
    club, (anna, _) = home.club, await home.gather(2)
    await home.say(home.olga, "/timezone Rome")
    answer = await club.tap(anna, await home.say(anna, "/daily"), "Post each morning")
    assert said(answer.text) in (Say.ADMINS_ONLY, Say.CIRCLE_ADMIN_ONLY)
    await wait_until(club, "2027-01-20 10:00")
    assert len(rankings(home.chat(anna))) == 1
    await club.tap(home.olga, ranking := await home.say(home.olga, "/daily"), "Post each morning")
    before = len(rankings(home.chat(anna)))
    await wait_until(club, "2027-01-21 08:58")
    assert len(rankings(home.chat(anna))) == before
    await club.restart()
    await club.wait(5 * MINUTE, MINUTE)
    assert len(rankings(home.chat(anna))) == before + 1
    await club.tap(home.olga, ranking, "Stop posting")
    before = len(rankings(home.chat(anna)))
    await club.wait(2 * DAY, DAY)
    assert len(rankings(home.chat(anna))) == before


async def test_alone_you_can_set_your_time_zone(club):
    anna = await club.person("Anna")
    assert "Rome" in (await club.send(anna, anna.chat, "/timezone Milan")).text
    assert "midnight. Time zone: Rome." in (await club.send(anna, anna.chat, "/daily")).text


@long
async def test_a_rerun_and_a_try_do_not_end_each_other(club):
    anna = await club.person("Anna")
    await begin(club, anna, await club.send(anna, anna.chat, "/daily"))
    await play_out(club, anna)
    result = anna.chat.last
    await club.look()
    await club.tap(anna, result, "Play this deal again")
    await club.wait(DAY)
    await begin(club, anna, await club.send(anna, anna.chat, "/daily"))
    await club.tap(anna, result, "Play this deal again")
    tables = await club.service.tables.of((await try_of(club, anna)).home)
    assert sorted(table.kind.title for table in tables) == [TITLE, "The same deal"]
