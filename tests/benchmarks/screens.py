"""How much of a turn a phone shows, and how many taps it takes, over real matches."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.rhum.moves import Discard, Draw
from tests.benchmarks.harness.turns import AT_ONCE, taps_of_turn
from tests.benchmarks.report import Row
from tests.support.club import RIVALS, open_club
from tests.support.phone import open_phone
from tests.support.sockets import live_table_settings
from tests.support.thumb import turn_message

# People and style. Each is played to 1000, with the clock on.
MATCHES = [(people, sets) for sets in ("any", "distinct_to_lay") for people in (4, 3, 2)]
# How far the top of the picture lies below the top of what is in view, and the caption's lines.
_MEASURE = """message => {
    const top = element => element.getBoundingClientRect().top;
    const text = message.querySelector("[data-text]");
    return [
        top(message.querySelector("[data-photo]")) - top(message.closest(".scroll")),
        Math.round(text.offsetHeight / parseFloat(getComputedStyle(text).lineHeight)),
    ];
}"""


async def _play(club, people, sets, width, tally):
    group, users = await club.gather(people, pictures=True)
    lobby = await club.lobby(group, users)
    for setting in (f"sets:{sets}", "target:1000"):
        await club.forge(users[0], lobby, f"set:{setting}:null")
    await club.tap(users[0], lobby, "Deal")
    if people == 2:
        await club.tap(users[0], group.find(button=RIVALS), RIVALS)
    async with open_phone(club, group, users, width) as phone:
        while (table := await club.table(group)).playing:
            user, taps, measured = club.on_turn(users), taps_of_turn(table, AT_ONCE), []
            for data in taps:
                await club.look()
                message = turn_message(user)
                if table.hand:
                    drawn = await phone.showing(message, user.name)
                    measured.append(await drawn.evaluate(_MEASURE))
                await club.forge(user, message, data)
            if measured:
                fits = [spare >= 0 for spare, _ in measured]
                tally["screens"] += len(fits)
                tally["fitting screens"] += sum(fits)
                tally["turns"] += 1
                tally["fitting turns"] += all(fits)
                tally["five lines"] += measured[0][1] <= 5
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
        f"of {tally['turns']}; {share('fitting screens', 'screens'):.1f}% of {tally['screens']} "
        f"screens; five lines at most before {share('five lines', 'turns'):.1f}% of draws"
    )
    return Row(label, share("fitting turns", "turns"), "%", must, None, detail, more_is_better=True)


async def screens():
    narrow, wide = await _tally(360), await _tally(390)
    with_button = await _tally(390, **live_table_settings())
    turns = wide["turns"]
    return [
        _fitting("Turns in which every screen is wholly in view, 360 px", narrow, must=95),
        _fitting("  390 px", wide, must=95),
        _fitting("  390 px, with the Open table button", with_button, must=95),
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
