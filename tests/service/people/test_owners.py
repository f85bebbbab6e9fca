"""Becoming an owner, and what is refused to everyone else."""

from typing import get_args

import pytest

from bot.chat.pages.admin import AdminPage, BecameOwner, GuestLink
from bot.owners import OwnerAction, PageName
from bot.screens.chat.callback_data import AdminTap, OwnerTap
from bot.service.admin.controls import Controls
from bot.service.delivery.inbox import Origin
from bot.service.events import Envelope
from bot.table.feedback import Refused, Say
from bot.table.people import HOUR
from tests.support.owners import open_page, owners_link, rows, start, texts
from tests.support.process import environment, rhum

STATE = ("tables", "door", "owners", "links", "tallies")


async def test_a_link_makes_one_owner_once(club, database_url):
    await club.restart(database_url=database_url)
    anna, bruno, link = club.tg.user("Anna"), club.tg.user("Bruno"), await owners_link(club)
    assert link.removeprefix("owner-") not in str(await rows(club, "links"))
    anna.start(link)
    bruno.start(link)
    await club.settle()
    winner, loser = (anna, bruno) if anna.chat.find("You are an owner") else (bruno, anna)
    assert str(winner.id) in winner.chat.last.text
    assert "has been used" in loser.chat.last.text
    await club.restart()
    assert "Matches on" in (await club.send(winner, winner.chat, "/admin")).text
    assert "Only an owner" in (await club.send(loser, loser.chat, "/admin")).text
    for user in (winner, loser):
        await club.tap(user, await club.send(user, user.chat, "/help"), "More commands")
        assert ("/admin" in user.chat.last.text) == (user is winner)


@pytest.mark.parametrize("access", ["open", "invited"])
async def test_a_link_that_is_old_replaced_guessed_or_of_another_kind_does_nothing(club, access):
    await club.restart(access=access)
    replaced, old = await owners_link(club), await owners_link(club)
    for link in (replaced, "owner-", "owner-" + "a" * 32, old.replace("owner", "guest")):
        assert "has been used" in (await start(club, club.tg.user("Ugo"), link)).text
    await club.wait(HOUR)
    assert "has expired" in (await start(club, club.tg.user("Ugo"), old)).text
    assert await rows(club, "owners", "door") == [[], []]
    assert "an owner" in (await start(club, club.tg.user("Anna"), await owners_link(club))).text


async def every_button(club, user, message, group, victim):
    table = (await club.table(group)).id
    taps = [AdminTap(page, group.id, table) for page in get_args(PageName)]
    taps += [
        OwnerTap(action, at, table)
        for action in get_args(OwnerAction)
        for at in (group.id, victim.id)
    ]
    return {(await club.forge(user, message, tap.data)).text for tap in taps}


@pytest.mark.parametrize("how", ["never one", "out of OWNERS", "by another", "by the command"])
async def test_all_that_an_owner_does_is_refused_to_anyone_else(club, owner, tmp_path, how):
    group, users = await club.match()
    ugo = await club.person("Ugo")
    if how == "out of OWNERS":
        await club.restart(owners=(owner.id, ugo.id))
    elif how != "never one":
        await start(club, ugo, await owners_link(club))
    panel = await club.send(ugo, ugo.chat, "/admin")
    preview = await club.send(ugo, ugo.chat, "/announce Hello")
    assert bool(panel.buttons and preview.buttons) == (how != "never one")
    if how == "out of OWNERS":
        await club.restart(owners=(owner.id,))
    elif how == "by another":
        await open_page(club, owner, "Owners", "Remove Ugo", "Yes, remove")
    elif how == "by the command":
        async with rhum(tmp_path, environment(), "owner", "--remove", str(ugo.id)) as command:
            assert await command.ended() == 0, command.output
    before, last, shown = await rows(club, *STATE), group.last, panel.text

    refusal = {Say.OWNERS_ONLY.value}
    assert await every_button(club, ugo, panel, group, users[0]) == refusal
    for message in (panel, preview):
        for button in message.buttons:
            await club.look()
            assert {(await club.tap(ugo, message, button)).text} == refusal
    for command in ("/admin", "/admin test", f"/admin {group.id}", "/announce Hi", "/annuncia Hi"):
        assert {(await club.send(ugo, ugo.chat, command)).text} == refusal
    assert (await rows(club, *STATE), group.last, panel.text) == (before, last, shown)


async def test_an_owners_powers_stay_in_their_own_chat(club, owner):
    group, users = await club.match()
    group.join(owner)
    assert "private chat" in (await club.send(owner, group, "/admin")).text
    refusals = await every_button(club, owner, group.last, group, users[0])
    assert refusals == {Say.PRIVATE_ONLY.value}
    assert (await club.table(group)).playing


@pytest.mark.parametrize("page", [AdminPage, BecameOwner, GuestLink])
async def test_the_service_decides_and_a_page_that_waits_is_not_drawn_for_a_stranger(
    club, owner, page
):
    ugo = await club.person("Ugo")
    key, last = (await club.service.profiles.find(ugo.id)).key, ugo.chat.last
    with pytest.raises(Refused):
        await Controls.of(club.service, key, Origin(key))
    await club.service.post(Envelope(key, page()))
    await club.settle()
    assert texts(ugo.chat, last) == []


async def test_owners_cannot_be_blocked_and_those_in_the_settings_stay(club, owner):
    panel = await open_page(club, owner)
    block, dismiss = (OwnerTap(action, owner.id).data for action in ("block", "dismiss"))
    for data, why in ((block, Say.IS_AN_OWNER), (dismiss, Say.OWNER_IN_SETTINGS)):
        tap = owner.forge(panel, data, inaccessible=True)
        await club.settle()
        assert (await tap).text == why.value
