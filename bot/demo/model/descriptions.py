"""What a bot says of itself, by language."""

from bot.demo.content.formatting import utf16_length
from bot.demo.errors import bad_request
from bot.demo.model.menus import check_language


class Descriptions:
    """One kind of description. The language "" is the default, which BotFather edits."""

    def __init__(self, limit: int, too_long: str) -> None:
        self._limit, self._too_long = limit, too_long
        self._texts: dict[str, str] = {}

    def set(self, text: str, language: str = "") -> None:
        check_language(language)
        if utf16_length(text) > self._limit:
            raise bad_request(self._too_long)
        self._texts[language] = text

    def get(self, language: str = "") -> str:
        """Only what was set for this very language."""
        check_language(language)
        return self._texts.get(language, "")

    def shown(self, language: str | None) -> str:
        return self._texts.get((language or "")[:2]) or self.get()
