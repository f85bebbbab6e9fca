import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import chain, pairwise
from random import Random
from runpy import run_path

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from bot.rhum import read_cards
from bot.rhum.cards import NAMES as CARD_NAMES
from bot.rhum.moves import Discard, Take
from bot.rhum.view import Played
from bot.screens.pictures import Player, Result, draw_race, draw_table, draw_winners, sentence
from bot.screens.pictures.canvas import Canvas
from bot.screens.pictures.layout import LEFT, RIGHT, lay_out
from bot.screens.pictures.lettering import has_glyph, line
from bot.screens.pictures.names import SIZE, as_drawn, drawable, name_line
from bot.screens.pictures.palette import PALETTE, Colour
from bot.screens.pictures.png import Band, joined
from bot.screens.pictures.sprites import SHEET, sheet
from bot.screens.pictures.table import forget_bands
from tests.benchmarks.pictures import NAMES, boards_of, extremes, scene_of
from tests.support.games import position
from tests.support.process import ROOT

GOLD, PINK = "ffdd78", "ffd6d6"
LONG_NAMES = ("W" * 64, "🤖 " + "Щ" * 64, "שלום " * 13, "i" * 500)
ODD_NAMES = (
    *LONG_NAMES,
    "",
    " \n\t",
    "李明",
    "🤖 ",
    "\u202eAnna\x00\u200b",
    "\ud83d",
    "Z" + "\u0301" * 200,
    "ﷺ" * 64,
    "ل" * 64,
    "AV" * 32,
)


def opened(png):
    return Image.open(BytesIO(png))


def colours(png):
    return {colour for _, colour in opened(png).getcolors()}


def scene(cards="4S 9D", **given):
    return scene_of(position(cards, **given))


def with_board(scene, **changes):
    return replace(scene, board=replace(scene.board, **changes))


def with_seat(scene, seat, **changes):
    seats = list(scene.board.seats)
    seats[seat] = replace(seats[seat], **changes)
    return with_board(scene, seats=tuple(seats))


def changed(one, other):
    """The box in which the pictures of two scenes differ."""
    pictures = (opened(draw_table(scene)).convert("RGB") for scene in (one, other))
    return ImageChops.difference(*pictures).getbbox()


@pytest.fixture(autouse=True)
def nothing_falls_outside(monkeypatch):
    """Pillow clips silently, so every test here checks each stroke."""
    paste, fill = Canvas.paste, Canvas.fill

    def check(canvas, x, y, width, height):
        assert 0 <= x <= x + width <= canvas.image.width
        assert 0 <= y <= y + height <= canvas.image.height

    def checked_paste(canvas, image, x, y, outline=None):
        check(canvas, x, y, image.width, image.height)
        paste(canvas, image, x, y, outline)

    def checked_fill(canvas, x, y, width, height, colour):
        check(canvas, x, y, width, height)
        fill(canvas, x, y, width, height, colour)

    forget_bands()
    monkeypatch.setattr(Canvas, "paste", checked_paste)
    monkeypatch.setattr(Canvas, "fill", checked_fill)


def assert_fits(scene):
    png = draw_table(scene)
    picture = opened(png)
    assert (picture.format, picture.mode, picture.width) == ("PNG", "P", 720)
    assert picture.height <= picture.width
    assert len(png) <= 100_000

    layout = lay_out(scene)
    melds = {n: fan for felt in layout.felts for n, fan in felt.melds.items()}
    assert {n: cards_in(fan) for n, fan in melds.items()} == {
        n: meld.cards for n, meld in enumerate(scene.board.melds, 1)
    }
    assert cards_in(*layout.pile) == scene.board.pile
    caught = {seat: cards_in(*fans) for seat, fans in layout.caught.items()}
    assert caught == {seat: cards for seat, cards in enumerate(scene.caught) if cards}
    fans = [*melds.values(), *layout.pile, *chain(*layout.caught.values())]
    for i, fan in enumerate(fans):
        assert LEFT <= fan.x < fan.right <= RIGHT
        assert fan.step >= fan.size.strip
        for later in fans[i + 1 :]:
            assert later.x >= fan.right or later.y >= fan.y + fan.size.height


def cards_in(*fans):
    return tuple(face.card for fan in fans for face in fan.faces)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_position_of_a_hand_fits(players):
    for i, hand in enumerate(boards_of(1, players)):
        assert_fits(scene_of(hand, nearest=None if i % 3 else hand.view().side))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_largest_positions_fit(players):
    held, melds, pile = hands = extremes(players).values()
    assert (len(held.held[0]), len(melds.board.melds), len(pile.board.pile)) == (60, 34, 50)
    for hand in hands:
        assert_fits(scene_of(hand, LONG_NAMES))


def test_the_longest_run_and_the_longest_set_fit():
    run = "AH 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH"
    wilds = "JK JK JK JK" + " 2S 2H 2D 2C" * 2
    assert_fits(scene(ours=[run], theirs=["7S 7H 7D 7C " * 2 + wilds], twos="all", wilds="any"))


def test_a_pile_of_any_size_fits_with_its_top_card_apart():
    hand = extremes()["a pile of 50"]
    for count in range(1, 51):
        shorter = with_board(scene_of(hand), pile=hand.board.pile[:count])
        assert_fits(shorter)
        assert cards_in(lay_out(shorter).pile[-1]) == shorter.board.pile[-1:]


def test_a_fresh_deal_is_compact():
    assert opened(draw_table(scene_of(next(boards_of(0, 4))))).height <= 400


def test_the_sheet_of_sprites_is_up_to_date():
    script = run_path(ROOT / "scripts/deck.py")
    assert opened(SHEET.read_bytes()).info["source"] == script["fingerprint"](), "run `make deck`"
    assert sheet().palette.startswith(PALETTE)


@pytest.mark.long
async def test_make_deck_lays_out_the_sheet_that_we_have():
    photo, boxes = await run_path(ROOT / "scripts/deck.py")["photograph"]()
    assert photo.size == sheet().image.size
    assert {name: tuple(box) for name, box in boxes.items()} == sheet().boxes


def test_the_palette_leaves_room_for_the_deck():
    assert len(PALETTE) <= 3 * 160


def test_every_card_looks_different_even_when_covered():
    start = scene()
    piles = [(card, *read_cards("4C 5C")) for card in CARD_NAMES]
    assert len({draw_table(with_board(start, pile=pile)) for pile in piles}) == len(piles)


@pytest.mark.parametrize(
    ("card", "expected"),
    [("JK", GOLD), ("2S", GOLD), ("2H", GOLD), ("3H", PINK), ("3D", PINK), ("3S", "fffdf7")],
)
def test_wilds_and_red_threes_have_paper_of_their_own(card, expected):
    holding = replace(scene(), caught=(read_cards(card), (), (), ()))
    (fan,) = lay_out(holding).caught[0]
    face = opened(draw_table(holding)).crop((fan.x, fan.y, fan.right, fan.y + fan.size.height))
    assert bytes(max(face.convert("RGB").getcolors())[1]).hex() == expected


def test_a_wild_in_a_run_shows_what_it_stands_for():
    ranks = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    runs = [f"JK {low}H {high}H" for low, high in pairwise(ranks)]
    runs += ["2S 4S 5S", "2D 4S 5S", "JK 4S 4H"]
    wilds = set()
    for run in runs:
        laid = scene(ours=[run])
        fan = lay_out(laid).felts[0].melds[1]
        strip = (fan.x, fan.y, fan.x + fan.step, fan.y + fan.size.height)
        wilds.add(opened(draw_table(laid)).crop(strip).tobytes())
    assert len(wilds) == len(runs)


def test_every_fact_changes_the_picture():
    start = scene(ours=["5C 6C 7C"], theirs=["9C 9D JK"])
    scenes = [
        start,
        replace(start, caught=(read_cards("4S"), (), (), ())),
        replace(start, caught=((), read_cards("4S"), (), ())),
        with_seat(with_board(start, over=True), 0, held=0),
        replace(start, since=1),
        replace(start, nearest=0),
        *(with_board(start, to_play=seat) for seat in (1, 2, 3)),
        with_board(start, over=True),
        with_board(start, totals=(5, 0)),
        with_board(start, totals=(-5, 0)),
        with_board(start, totals=(0, 5)),
        with_board(start, stock=0),
        with_board(start, stock=7),
        with_board(start, pile=()),
        with_board(start, melds=start.board.melds[::-1]),
        with_seat(start, 1, opened_on=2),
        with_seat(start, 1, needs=150),
        *(with_seat(start, seat, held=11) for seat in range(4)),
        *(replace(start, names=(*NAMES[:i], "Ada", *NAMES[i + 1 :])) for i in range(4)),
    ]
    assert len(set(map(draw_table, scenes))) == len(scenes)


def test_the_badge_goes_once_the_player_has_opened():
    assert Colour.ORANGE in colours(draw_table(scene(needs=150)))
    assert Colour.ORANGE not in colours(draw_table(scene(needs=150, opened=True)))


def test_only_the_card_added_since_is_marked():
    start = scene(ours=["5C 6C 7C 8C"])
    later = with_board(start, melds=(replace(start.board.melds[0], laid_on=(1, 1, 1, 4)),))
    fan = lay_out(later).felts[0].melds[1]
    left, _, right, _ = changed(replace(later, since=4), replace(later, since=5))
    assert (left, right) == (fan.x + 3 * fan.step, fan.right)


def test_new_discards_are_marked_across_a_take():
    first, second, third = cards = read_cards("4C 5D 6H")
    log = (
        Played(1, 0, Discard(first)),
        Played(2, 1, Take(())),
        Played(2, 1, Discard(second)),
        Played(3, 2, Discard(third)),
    )
    start = with_board(scene(), pile=cards[1:], log=log)
    for since, marks in ((1, [True, True]), (3, [False, True]), (4, [False, False])):
        seen = replace(start, since=since)
        assert [face.new for fan in lay_out(seen).pile for face in fan.faces] == marks
        assert (Colour.CYAN in colours(draw_table(seen))) == any(marks)


@pytest.mark.parametrize(
    ("players", "nearest", "sides"),
    [
        (4, None, [(0, [0, 2]), (1, [1, 3])]),
        (4, 0, [(1, [1, 3]), (0, [0, 2])]),
        (3, 1, [(0, [0]), (2, [2]), (1, [1])]),
    ],
)
def test_the_nearest_side_comes_last(players, nearest, sides):
    seen = scene_of(position("4S", players=players), nearest=nearest)
    assert [(side, list(seats)) for side, seats in seen.sides.items()] == sides
    assert [felt.side for felt in lay_out(seen).felts] == [side for side, _ in sides]


def test_a_heading_looks_the_same_wherever_its_side_lies():
    headings, parities = set(), set()
    for hand in boards_of(5, 4):
        seen = with_board(scene(needs=150), melds=hand.board.melds)
        seen = with_seat(seen, 1, needs=150)
        top = lay_out(seen).felts[1].top
        headings.add(opened(draw_table(seen)).crop((LEFT, top, RIGHT, top + 49)).tobytes())
        parities.add(top % 2)
    assert (len(headings), len(parities)) == (1, 2)


def seats_scenes(hand):
    sides = map(hand.board.side_of, range(len(hand.held)))
    return [
        replace(scene_of(hand, nearest=side), hand=cards, caught=())
        for side, cards in zip(sides, hand.held, strict=True)
    ]


def test_a_picture_is_the_same_whatever_was_drawn_before_it():
    scenes = [seen for hand in list(boards_of(3, 4))[-8:] for seen in seats_scenes(hand)]
    for seen, png in zip(scenes, list(map(draw_table, scenes)), strict=True):
        forget_bands()
        assert draw_table(seen) == png


def test_the_seats_pictures_share_all_but_the_hand(monkeypatch):
    hand, drawn, band_of = list(boards_of(3, 4))[6], [], Band.of
    draw_table(scene_of(hand))
    monkeypatch.setattr(Band, "of", lambda image: drawn.append(image) or band_of(image))
    for seen in seats_scenes(hand):
        draw_table(seen)
    assert [image.getpixel((0, 10)) for image in drawn] == [Colour.WOOD] * 4


def test_joined_bands_are_a_png_whose_checksums_hold():
    rng = Random(0)
    images = [Image.frombytes("L", (720, tall), rng.randbytes(720 * tall)) for tall in (1, 130, 7)]
    png = joined([Band.of(image) for image in images])
    opened(png).verify()
    assert opened(png).tobytes() == b"".join(image.tobytes() for image in images)
    stream, at = b"", 8
    while at < len(png):
        length = int.from_bytes(png[at : at + 4])
        stream += png[at + 8 : at + 8 + length] * (png[at + 4 : at + 8] == b"IDAT")
        at += length + 12
    # Pillow stops at the last row, and so never reads the stream's own checksum.
    assert len(zlib.decompress(stream)) == 721 * 138


def test_threads_draw_the_same_pictures():
    hands = list(boards_of(2, 4))[:12]
    scenes = [scene_of(hand, (f"Anna {i}",) * 4) for i, hand in enumerate(hands)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw_table, scenes))
    forget_bands()
    assert together == [draw_table(scene) for scene in scenes]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Niccolò", "Niccolò"),
        ("Nicco\u0300", "Niccò"),
        ("Даша", "Даша"),
        ("🤖 Ada", "Ada"),
        ("Anna 🦊 李\nRossi", "Anna Rossi"),
        ("𝓐𝓷𝓷𝓪", "Anna"),
        ("\u202eAn\x00na\u200b", "Anna"),
        ("Q" + "\u0301" * 9, "Q\u0301\u0301"),
        ("李-明", ""),
        ("민수 2", ""),
        ("さくら♡", ""),
        ("小明 A", ""),
        ("🦊 (1)", ""),
        ("\u2800\u3164\ufffd\ufe0f\u0301", ""),
    ],
)
def test_names_keep_what_the_font_can_show(name, shown):
    assert drawable(name) == shown


def test_the_font_table_agrees_with_what_freetype_draws():
    def drawn(character):
        return [stencil.outline.tobytes() for _, stencil in line(character, SIZE).parts]

    box = drawn("\U0010fffd")
    for character in "A~¡ÿЖ★♣李ก한🦊😀":
        assert has_glyph(character) == (drawn(character) != box), character


def test_a_name_with_nothing_to_show_becomes_the_seats_number():
    start = scene()
    blank = replace(start, names=("李明", "", "\u200b", "🦊"))
    assert draw_table(blank) == draw_table(replace(start, names=("#1", "#2", "#3", "#4")))


def test_names_that_would_be_drawn_alike_become_numbers():
    names = ("Anna 李", "Anna 王", "🤖 Ada", "Ada")
    assert as_drawn(names) == ["#1", "#2", "🤖 Ada", "Ada"]


def test_a_name_cut_short_keeps_the_number_that_tells_it_from_its_namesake():
    first, second = (name_line(f"Massimiliano ({n})", 1, 140) for n in (1, 2))
    assert first.width <= 140
    assert first.parts != second.parts


@pytest.mark.parametrize("name", ODD_NAMES, ids=range(len(ODD_NAMES)))
def test_no_name_reaches_the_total(name):
    start = with_board(scene(), totals=(-12345, 1995))
    for seat in range(4):
        start = with_seat(start, seat, needs=150, held=60)
    _, _, right, _ = changed(start, replace(start, names=(name,) * 4))
    assert right <= RIGHT - 96
    for width in (60, 200, 500):
        assert name_line(name, 1, width).width <= width


@pytest.mark.parametrize("sides", [2, 3])
@pytest.mark.parametrize(("hands", "gain"), [(0, 0), (1, 0), (1, 2400), (7, 300), (60, -200)])
def test_any_race_fits(sides, hands, gain):
    totals = [[gain * (hand + 1) // (side + 1) for side in range(sides)] for hand in range(hands)]
    png = draw_race(LONG_NAMES[:sides], totals, 500, 325)
    assert opened(png).width == 720
    assert opened(png).height <= 720
    assert len(png) <= 100_000


def test_every_fact_changes_the_race():
    labels, totals = ("Anna", "Marco"), [(300, -80), (900, 400)]
    races = [
        (labels, totals, 2000, 1300),
        (labels[::-1], totals, 2000, 1300),
        (labels, [(350, -80), (900, 400)], 2000, 1300),
        (labels, [(300, 80), (900, 400)], 2000, 1300),
        (labels, totals[1:], 2000, 1300),
        (labels, totals, 1500, 1300),
        (labels, totals, 2000, 650),
    ]
    assert len({draw_race(*race) for race in races}) == len(races)


def test_the_lines_of_a_race_differ_without_colour():
    picture = opened(draw_race(("A", "B", "C"), [], 2000, 1300))
    keys = [picture.crop((10, y, 115, y + 42)).tobytes() for y in (8, 50, 92)]
    assert (
        len(
            {
                bytes(pixel in (Colour.GOLD, Colour.CYAN, Colour.WHITE) for pixel in key)
                for key in keys
            }
        )
        == 3
    )


def result(names=NAMES, gone=False, **changes):
    players = [Player(name, seat, gone) for seat, name in enumerate(names)]
    sides = (tuple(players[::2]), tuple(players[1::2])) if len(names) == 4 else tuple(zip(players))
    totals = tuple(after[: len(sides)] for after in ((300, 900, -50), (2100, 1500, -11005)))
    return replace(Result(sides, totals, 2000, ("A comeback.",), "RhumBot"), **changes)


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("name", ODD_NAMES, ids=range(len(ODD_NAMES)))
def test_any_winners_fit(name, players):
    story = ("W" * 70, "word " * 30 + "end.")
    png = draw_winners(result((name,) * players, gone=True, story=story, bot="W" * 32))
    assert opened(png).width == 720
    assert len(png) <= 100_000


def test_every_fact_changes_the_winners_picture():
    results = [
        result(),
        result(NAMES[:3]),
        result(gone=True),
        result(totals=((300, 800), (2100, 1500))),
        result(totals=((300, 900), (1500, 2100))),
        result(target=1500),
        result(story=("A close finish.",)),
        result(bot="OtherBot"),
        *(result((*NAMES[:i], "Ada", *NAMES[i + 1 :])) for i in range(4)),
    ]
    assert len(set(map(draw_winners, results))) == len(results)


def test_the_ribbon_names_the_side_with_the_most_points():
    def ribbon(names, final):
        return opened(draw_winners(result(names, totals=(final,)))).crop((0, 240, 720, 316))

    first = ribbon(("Anna", "Bruno", "Carla"), (2000, 5, 10))
    assert first == ribbon(("Dario", "Anna", "Elena"), (5, 2000, 10))
    assert first != ribbon(("Anna", "Bruno", "Carla"), (5, 2000, 10))


@pytest.mark.parametrize(
    ("parts", "drawn"),
    [
        (["🤖 Ada", " & ", "Anna 🦊", " won."], "Ada & Anna won."),
        (["Francesca 李", " won."], ""),
        (["🦊", " won."], ""),
        (["Anna", "赢了"], ""),
    ],
)
def test_a_sentence_is_drawn_only_if_no_word_or_name_is_lost(parts, drawn):
    assert sentence(parts) == drawn
