from bot.table.people import Group


async def test_an_upgraded_group_is_found_at_once_by_an_id_that_was_met_first(room):
    profiles = room.service.profiles
    old = await profiles.meet(Group, -7, name="Friday cards")
    await profiles.meet(Group, -1007, name="Friday cards")
    await room.service.move(-7, -1007)
    assert (await profiles.find(-1007)).key == old.key
    assert await profiles.find(-7) is None
