"""The service decides who may act, whatever face the request came through."""

import pytest
from msgspec.structs import replace

from bot.service.delivery.inbox import Origin
from bot.table import actions
from bot.table.feedback import Say
from bot.table.people import BOT, STRANGER, Options
from bot.table.typed.parser import Intent


def kinds_of(kind):
    below = [leaf for subclass in kind.__subclasses__() for leaf in kinds_of(subclass)]
    return below or [kind]


def every_action(by, table):
    other, turn = table.people[1], table.turn
    return [
        *(kind(by) for kind in (actions.Join, actions.Leave, actions.AddComputer, actions.Start)),
        *(kind(by) for kind in (actions.Abandon, actions.Suspend, actions.Tick, actions.Close)),
        actions.Kick(by, other),
        actions.Ban(by, other),
        actions.GoBack(by),
        *(kind(by) for kind in (actions.TablesClosed, actions.CallTime)),
        actions.SetStart(by, 0),
        actions.SetFormat(by, 0),
        actions.Unfold(by, True),
        actions.TakeBack(by, turn, 0, 12),
        actions.ChangeChair(by, 1),
        actions.Report(by, table.id, (0, 0)),
        actions.LookAway(by, turn, other),
        actions.SetComputer(by, -1, "hard"),
        actions.Partner(by, other),
        actions.Configure(by, Options(clock=0)),
        actions.NextHand(by, turn),
        actions.Cut(by, turn, 52),
        actions.Pick(by, turn, 12),
        actions.Press(by, turn, 0, "draw"),
        actions.Place(by, turn, 0, "draw"),
        actions.Attend(by, turn),
        actions.TurnPage(by, turn, 1),
        actions.Typed(by, Intent("draw")),
        actions.Pause(by, True),
        actions.Propose(by, "end"),
        actions.Vote(by, 1, True),
        actions.ComputerActs(by, turn, 0),
        actions.Delay(by, turn, 60),
    ]


async def test_every_action_names_its_actor_and_none_claims_a_right(room):
    listed = every_action(room.admin, await room.lobby())
    assert {type(action) for action in listed} == set(kinds_of(actions.BaseAction))
    for action in listed:
        assert action.__struct_fields__[0] == "by"
        assert "admin" not in action.__struct_fields__


@pytest.mark.parametrize("phase", ["lobby", "match"])
async def test_nothing_can_be_done_from_outside_the_group(room, phase):
    table = await getattr(room, phase)()
    room.admins.add((room.other_group, room.admin))
    outsiders = [(room.admin, room.admin), (room.admin, room.other_group)]
    for actor, chat in (*outsiders, (room.players[0], room.other_group)):
        for action in every_action(actor, table):
            assert await room.refusal(room.act(action, Origin(chat))) is Say.NOT_YOURS, action
        assert await room.refusal(room.tables.get_for(actor, table.id, Origin(chat)))


@pytest.mark.parametrize("phase", ["lobby", "match"])
async def test_an_onlooker_in_the_group_can_only_wait_to_play(room, phase):
    table = await getattr(room, phase)()
    join, *others = every_action(room.onlooker, table)
    if phase == "lobby":  # anyone in the group may look at the rest of its buttons
        others.remove(unfold := actions.Unfold(room.onlooker, True))
        table = replace(table, unfolded=(table.home,), version=table.version + 1)
        assert await room.act(unfold) == table
    for action in others:
        assert await room.refusal(room.act(action)), action
    assert await room.act(join) == replace(table, queue=(room.onlooker,), version=table.version + 1)
    for action in others[1:]:  # the first is Leave
        assert await room.refusal(room.act(action)), action


async def test_the_bots_own_actions_are_nobody_elses_and_it_has_no_others(room):
    table = await room.match()
    room.clock.advance(300)
    for by in (table.person_to_play, room.admin, room.group):
        for action in (
            actions.Tick(by),
            actions.Suspend(by),
            actions.LookAway(by, 2, room.players[0]),
            actions.Close(by),
            actions.ComputerActs(by, 2, 0),
        ):
            assert await room.refusal(room.act(action)) is Say.NOT_YOURS
    assert await room.refusal(room.act(actions.Kick(BOT, room.players[0]))) is Say.NOT_YOURS
    assert (await room.tables.act(table.id, actions.Tick(BOT))).table.covered


async def test_only_the_player_on_turn_moves_and_may_do_it_in_private(room):
    table = await room.match()
    mover = table.person_to_play
    for person in set(room.players) - {mover}:
        draw = actions.Press(person, table.turn, 0, "draw")
        assert await room.refusal(room.act(draw, Origin(person))) is Say.NOT_YOUR_TURN
        assert (
            await room.refusal(room.act(replace(draw, by=mover), Origin(person))) is Say.NOT_YOURS
        )
    drawn = await room.act(actions.Press(mover, table.turn, 0, "draw"), Origin(mover))
    assert drawn.hand.board.drawn
    assert room.lookups == 0


async def test_only_an_admin_kicks_and_only_while_they_are_one(room):
    await room.match()
    anna, bruno, carla, _ = room.players
    for by in (anna, room.onlooker, STRANGER):
        assert await room.refusal(room.act(actions.Kick(by, bruno))) is Say.ADMINS_ONLY
    assert (await room.act(actions.Kick(room.admin, bruno))).banned == (bruno,)
    room.admins.clear()
    assert await room.refusal(room.act(actions.Kick(room.admin, carla))) is Say.ADMINS_ONLY
    assert (await room.act(actions.Kick(room.group, carla))).banned == (bruno, carla)


async def test_an_admin_who_plays_has_no_powers_in_private(room):
    await room.match()
    anna, bruno, *_ = room.players
    room.admins.add((room.group, anna))
    assert await room.refusal(room.act(actions.Kick(anna, bruno), Origin(anna))) is Say.ADMINS_ONLY


async def test_an_admin_ends_a_match_alone_and_a_player_needs_a_majority(room):
    await room.match()
    [ballot] = (await room.act(actions.Propose(room.players[0], "end"))).ballots
    assert (await room.act(actions.Vote(room.players[0], ballot.id, True))).playing
    vote = actions.Vote(room.onlooker, ballot.id, True)
    assert await room.refusal(room.act(vote)) is Say.END_AFTER_A_DAY
    assert (await room.act(replace(vote, by=room.admin))).phase == "over"


async def test_an_admin_has_no_say_in_the_clock(room):
    await room.match()
    [ballot] = (await room.act(actions.Propose(room.players[0], "clock", 120))).ballots
    vote = actions.Vote(room.admin, ballot.id, True)
    assert await room.refusal(room.act(vote)) is Say.PLAYERS_VOTE


async def test_players_and_admins_pause_and_those_who_left_do_not(room):
    await room.match()
    anna, bruno, *_ = room.players
    await room.act(actions.Leave(bruno))
    assert await room.refusal(room.act(actions.Pause(bruno, True))) is Say.AWAY
    for by in (room.onlooker, STRANGER):
        assert await room.refusal(room.act(actions.Pause(by, True))) is Say.NOT_SEATED
    assert (await room.act(actions.Pause(anna, True))).paused
    assert not (await room.act(actions.Pause(room.admin, False))).paused


async def test_an_invitation_lets_someone_in_from_private(room):
    table, anna = await room.service.lobbies.open(room.players[0], room.here), room.players[1]
    for wrong in ("", table.invite[:-1], "é"):
        join = actions.Join(anna, invite=wrong)
        assert await room.refusal(room.act(join, Origin(anna))) is Say.NOT_YOURS
        assert await room.refusal(room.tables.invited_to(table.id, wrong)) is Say.BAD_LINK
    joined = await room.act(actions.Join(anna, invite=table.invite), Origin(anna))
    assert joined.people == (room.players[0], anna)


async def test_nobody_anonymous_is_seated(room):
    table = await room.service.lobbies.open(room.group, room.here)
    assert table.seats == ()
    for by in (room.group, STRANGER):
        for invite in ("", table.invite):
            join = actions.Join(by, invite=invite)
            assert await room.refusal(room.act(join)) is Say.ANONYMOUS_JOIN


async def test_a_practice_table_is_its_players_alone(room):
    anna, bruno, *_ = room.players
    lobbies = room.service.lobbies
    for origin in (room.here, Origin(bruno)):
        assert await room.refusal(lobbies.practice(anna, origin)) is Say.NOT_YOURS
        assert await room.refusal(lobbies.guided_hand(anna, origin)) is Say.NOT_YOURS
    table = await lobbies.practice(anna, Origin(anna))
    for action in (actions.Join(bruno, invite=table.invite), actions.Abandon(bruno)):
        assert await room.refusal(room.tables.act(table.id, action)) is Say.NOT_YOURS
    lesson = await lobbies.guided_hand(anna, Origin(anna))
    assert ((await room.tables.get(table.id)).phase, lesson.lesson) == ("over", True)


async def test_a_groups_table_cannot_be_abandoned_without_a_vote(room):
    await room.match()
    for by in (room.players[0], room.admin, room.group):
        assert await room.refusal(room.act(actions.Abandon(by))) is Say.NOT_YOURS


async def test_settings_are_for_admins_and_seated_players_between_matches(room):
    change = room.service.preferences.change
    assert (
        await room.refusal(change(room.players[0], "clock", "0", room.here)) is Say.SETTINGS_DENIED
    )
    await change(room.admin, "target", "500", room.here)
    await room.lobby()
    for name, choice in (("clock", "0"), ("pictures", "0")):
        denied = change(room.onlooker, name, choice, room.here)
        assert await room.refusal(denied) is Say.SETTINGS_DENIED
    await change(room.players[1], "clock", "120", room.here)
    options = (await room.table()).options
    assert (options.rules.target, options.clock) == (500, 120)
    assert (await room.service.profiles.get(room.group)).options == options
    await room.act(actions.Start(room.players[0]))
    assert await room.refusal(change(room.admin, "ideas", "0", room.here)) is Say.SETTINGS_LOCKED


async def test_a_setting_takes_only_its_own_values_and_only_from_its_owner(room):
    change, (anna, bruno, *_) = room.service.preferences.change, room.players
    for name, choice in (("clock", "7"), ("reachable", "0"), ("order", "rank")):
        assert await room.refusal(change(room.admin, name, choice, room.here)) is Say.OUT_OF_DATE
    assert await room.refusal(change(anna, "order", "rank", Origin(bruno))) is Say.NOT_YOURS
    await change(anna, "order", "rank", Origin(anna))
    assert (await room.service.profiles.get(anna)).order == "rank"


async def test_a_rematch_is_asked_for_in_the_group_or_by_one_of_its_players(room):
    old, rematch = await room.ended(), room.service.lobbies.rematch
    anna, bruno, *others = room.players
    await room.service.left_group(bruno, await room.service.profiles.get(room.group))
    outsider = rematch(room.onlooker, old.id, Origin(room.onlooker))
    assert await room.refusal(outsider) is Say.NOT_YOURS
    assert await room.refusal(rematch(bruno, old.id, Origin(bruno))) is Say.NOT_SEATED
    assert (await rematch(anna, old.id, Origin(anna))).people == (anna, *others)
    assert await room.refusal(rematch(anna, old.id, room.here)) is Say.AWAIT_DEAL
    assert await room.refusal(rematch(room.onlooker, old.id, room.here)) is Say.LOBBY_OPEN
