"""Who people and the bot are, apart from anything that they do."""

from dataclasses import dataclass

from bot.demo.errors import Json


@dataclass(eq=False, repr=False)
class Account:
    """A person as chats and messages know them."""

    id: int
    name: str
    last_name: str | None
    username: str | None
    language: str | None
    deactivated: bool = False

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def names(self) -> Json:
        names = {"first_name": self.name, "last_name": self.last_name, "username": self.username}
        return {key: value for key, value in names.items() if value is not None}

    def wire(self) -> Json:
        user = {"id": self.id, "is_bot": False, **self.names()}
        if self.language:
            user["language_code"] = self.language
        return user


@dataclass(frozen=True, slots=True)
class BotAccount:
    id: int
    username: str
    privacy: bool
    name: str = "Rhum"

    def wire(self) -> Json:
        return {"id": self.id, "is_bot": True, "first_name": self.name, "username": self.username}
