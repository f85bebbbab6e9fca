"""The picture of a match that has been won."""

from collections.abc import Sequence

from msgspec import Struct

from bot.screens.pictures.canvas import WIDTH, Canvas
from bot.screens.pictures.lettering import advance, line, number
from bot.screens.pictures.names import SIZE, drawable, name_line, robot_of
from bot.screens.pictures.palette import Colour
from bot.screens.pictures.race import AROUND_PLOT, STYLES, draw_marker, draw_plot
from bot.screens.pictures.sprites import sprite
from bot.screens.pictures.stencils import Line

_MARGIN = 24
_RIBBON, _ROW, _PLOT, _STORY_LINE, _FOOT = 84, 62, 150, 35, 58  # heights
_FACE = 56
_LARGE = (54, 44, 36, 28)  # the sizes that are tried for the winners' names
_FOR_THE_COMPUTER = " ⚙"


class Player(Struct, frozen=True):
    name: str  # as it is drawn
    seat: int
    gone: bool = False  # the seat was given up, and wins for the computer


class Result(Struct, frozen=True):
    sides: tuple[tuple[Player, ...], ...]
    totals: tuple[tuple[int, ...], ...]  # after each hand, by side
    target: int | None  # a game of one hand has none, and no race
    story: tuple[str, ...]  # in letters that the font has
    bot: str  # its username


def draw_winners(result: Result) -> bytes:
    """From the top: the cup, the winners, the final score, the race, the story, the bot's name."""
    crest, final = sprite("crest"), result.totals[-1]
    ranked = sorted(range(len(final)), key=lambda side: -final[side])
    story = [(n == 0, row) for told in result.story for n, row in enumerate(_wrapped(told))]
    ribbon_y = crest.height - 14
    rows_y = ribbon_y + _RIBBON + 12
    felt_y = rows_y + _ROW * len(ranked) + 8
    story_y = felt_y + (_PLOT + AROUND_PLOT + 14 if result.target else 0)
    foot_y = story_y + _STORY_LINE * len(story)
    canvas = Canvas(WIDTH, foot_y + _FOOT, Colour.SHADE)
    canvas.paste(crest, 0, 0)
    _ribbon(canvas, result.sides[ranked[0]], ribbon_y)
    for place, side in enumerate(ranked):
        _side(canvas, result.sides[side], place, final[side], rows_y + _ROW * place)
    # The winners' line is the first, which is gold.
    totals = [[after[side] for side in ranked] for after in result.totals]
    if result.target:
        draw_plot(canvas, totals, len(ranked), result.target, None, felt_y, _PLOT)
    for n, (first, row) in enumerate(story):
        y = story_y + _STORY_LINE * n
        if first:
            canvas.stamp(line("♦", SIZE), _MARGIN, y, Colour.GOLD, Colour.SHADE)
        canvas.stamp(line(row, SIZE), _MARGIN + 32, y, Colour.WHITE, Colour.SHADE)
    signature = name_line(f"Rhum · @{result.bot}", 0, WIDTH - 2 * _MARGIN, 21)
    canvas.centre(signature, WIDTH / 2, foot_y + _FOOT / 2, Colour.PALE, Colour.SHADE)
    return canvas.png()


def _width(text: str, size: int) -> float:
    return sum(advance(character, size) for character in text)


def _wrapped(text: str) -> list[str]:
    """Rows that fit, broken at a space where there is one."""
    room = WIDTH - 2 * _MARGIN - 40
    end = len(text)
    while _width(text[:end], SIZE) > room:
        end -= 1
    if end == len(text):
        return [text]
    end = space if (space := text.rfind(" ", 0, end + 1)) > 0 else end
    return [text[:end], *_wrapped(text[end:].lstrip())]


def _names(
    canvas: Canvas,
    players: Sequence[Player],
    size: int,
    room: int,
    at: tuple[int, int],
    inks: tuple[Colour, Colour],
    *,
    centred: bool = False,
) -> None:
    """A side's names in a row. Each is cut short by itself, so that both partners show."""
    between, mark = line(" & ", size), line(_FOR_THE_COMPUTER, size)
    room -= between.width * (len(players) - 1) + sum(mark.width for p in players if p.gone)
    shortest = min(name_line(p.name, p.seat + 1, room, size).width for p in players)
    share = room if len(players) == 1 else max(room // 2, room - shortest)
    parts: list[Line] = []
    for player in players:
        parts += [between] * bool(parts) + [name_line(player.name, player.seat + 1, share, size)]
        parts += [mark] * player.gone
    x, y = at
    x -= sum(part.width for part in parts) // 2 if centred else 0
    for part in parts:
        canvas.stamp(part, x, y - part.height // 2, *inks)
        x += part.width


def _ribbon(canvas: Canvas, players: Sequence[Player], y: int) -> None:
    canvas.fill(0, y, WIDTH, _RIBBON, Colour.GOLD)
    for edge in (y + 5, y + _RIBBON - 7):
        canvas.fill(0, edge, WIDTH, 2, Colour.GRAIN)
    room = WIDTH - 2 * _MARGIN
    text = " & ".join(drawable(p.name) + _FOR_THE_COMPUTER * p.gone for p in players)
    size = next((size for size in _LARGE if _width(text, size) + 16 <= room), _LARGE[-1])
    middle = (WIDTH // 2, y + _RIBBON // 2)
    _names(canvas, players, size, room, middle, (Colour.BLACK, Colour.GOLD), centred=True)


def _side(canvas: Canvas, players: Sequence[Player], place: int, total: int, y: int) -> None:
    x, middle, ink = _MARGIN, y + _ROW // 2, STYLES[place].colour
    for player in players:
        _face(canvas, player, x, middle - _FACE // 2)
        x += _FACE + 4
    score = number(total, 44)
    right = WIDTH - _MARGIN - 34 - score.width
    canvas.stamp(score, right, middle - score.height // 2, ink, Colour.SHADE)
    draw_marker(canvas, STYLES[place], (WIDTH - _MARGIN - 10, middle), Colour.SHADE)
    _names(canvas, players, 28, right - x - 24, (x + 10, middle), (Colour.WHITE, Colour.SHADE))


def _face(canvas: Canvas, player: Player, x: int, y: int) -> None:
    """A computer's portrait, or a person's initial."""
    if (robot := robot_of(player.name)) is not None:
        canvas.paste(sprite(f"robot {robot}"), x, y)
        return
    initial = next((c for c in drawable(player.name) if c.isalnum()), "★").upper()[0]
    canvas.plate(x, y, _FACE, _FACE, _FACE // 2, Colour.FELT, Colour.SHADE)
    canvas.centre(line(initial, 28), x + _FACE / 2, y + _FACE / 2, Colour.WHITE, Colour.FELT)
