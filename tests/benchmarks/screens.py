"""How much of a turn a phone shows, and how many taps it takes, over real matches."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.rhum.moves import Discard, Draw
from bot.screens.chat.live.board import scene_of
from bot.screens.pictures.canvas import WIDTH
from bot.screens.pictures.layout import lay_out
from tests.benchmarks.harness.turns import AT_ONCE, taps_of_turn
from tests.benchmarks.report import Row
from tests.support.club import NAMES, open_club
from tests.support.phone import open_phone
from tests.support.sockets import live_table_settings
from tests.support.thumb import turn_message

# People and style. Each is played to 1000, with the clock on.
MATCHES = ((4, "any"), (3, "any"), (4, "distinct_to_lay"), (3, "distinct_to_lay"))
# How far the top of the message, and a height in its picture, lie below the top of what is in view.
_MEASURE = """(message, share) => {
    const top = message.closest(".scroll").getBoundingClientRect().top;
    const picture = message.querySelector("[data-photo]").getBoundingClientRect();
    return [message.getBoundingClientRect().top - top, picture.top + share * picture.height - top];
}"""


def _highest_needed(board):
    """The top of the side's own melds, or else of the pile, as a share of the picture's height."""
    layout = lay_out(scene_of(board, NAMES[: len(board.seats)], own_turn=True))
    (own,) = (felt for felt in layout.felts if felt.side == board.side_of(board.to_play))
    assert layout.height <= WIDTH
    return min((fan.y for fan in own.melds.values()), default=layout.stock_y) / layout.height


async def _play(club, people, sets, width, tally):
    group, users = await club.gather(people, pictures=True)
    lobby = await club.lobby(group, users)
    for setting in (f"sets:{sets}", "target:1000"):
        await club.forge(users[0], lobby, f"set:{setting}:null")
    await club.tap(users[0], lobby, "Deal")
    async with open_phone(club, group, users, width) as phone:
        while (table := await club.table(group)).playing:
            user, taps, fits = club.on_turn(users), taps_of_turn(table, AT_ONCE), []
            for data in taps:
                await club.look()
                message = turn_message(user)
                if hand := (await club.table(group)).hand:
                    drawn = await phone.showing(message, user.name)
                    fits.append(await drawn.evaluate(_MEASURE, _highest_needed(hand.board)))
                await club.forge(user, message, data)
            if fits:
                tally["screens"] += len(fits)
                tally["whole"] += sum(whole >= 0 for whole, _ in fits)
                tally["needed"] += sum(needed >= 0 for _, needed in fits)
                tally["turns"] += 1
                tally["first needed"] += fits[0][1] >= 0
                tally["all needed"] += all(needed >= 0 for _, needed in fits)
                await _count_taps(club, group, table, taps, tally)


async def _count_taps(club, group, before, taps, tally):
    after = await club.table(group)
    if after.match.hands != before.match.hands:
        hand = await club.service.history.hand(after.id, len(after.match.hands))
        *_, hand = hand.record.states(before.match)
    else:
        hand = after.hand
    moves = [played.move for played in hand.board.log if played.turn == before.hand.board.turn]
    laid = sum(len(move.spent) for move in moves if not isinstance(move, Draw | Discard))
    tally["taps"] += len(taps)
    tally["laid"] += laid
    tally["within"] += len(taps) <= laid + 4


async def _tally(width, **settings):
    tally = Counter()
    for seed, (people, sets) in enumerate(MATCHES):
        with TemporaryDirectory() as folder:
            async with open_club(Path(folder), seed=seed, **settings) as club:
                await _play(club, people, sets, width, tally)
    return tally


def _fitting(label, tally, must=None):
    def share(name, of):
        return 100 * tally[name] / tally[of]

    detail = (
        f"of {tally['screens']}; {share('first needed', 'turns'):.0f}% of first screens, "
        f"{share('all needed', 'turns'):.0f}% of whole turns; "
        f"{share('whole', 'screens'):.0f}% need no scrolling at all"
    )
    return Row(label, share("needed", "screens"), "%", must, None, detail, more_is_better=True)


async def screens():
    wide, narrow = await _tally(390), await _tally(360)
    with_button = await _tally(390, **live_table_settings())
    turns = wide["turns"]
    return [
        _fitting("Turn screens with all that is needed in view, 390 px", wide, must=95),
        _fitting("  with the Open table button", with_button, must=95),
        _fitting("  360 px", narrow),
        Row(
            "Taps a turn", wide["taps"] / turns, "", detail=f"{wide['laid'] / turns:.1f} cards laid"
        ),
        Row(
            "  turns within the cards laid plus 4",
            100 * wide["within"] / turns,
            "%",
            detail=f"of {turns}",
        ),
    ]
