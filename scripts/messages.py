"""Brings the catalogues in line with the texts in the source: `make messages`.

Its arguments are the codes of the languages to do, and by default it does all. A language with no
catalogue gets an empty one.
"""

import sys
from functools import cache
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po, write_po

from bot.i18n import ENGLISH, LANGUAGES, MAIN_LANGUAGES
from bot.i18n.catalogue import forms, is_translated
from bot.table.feedback import Say

SOURCE = Path(__file__).parent.parent / "bot"
HEADER = """\
# Rhum's texts in {language}.
# They are model-translated, and no native speaker has checked them.
# To correct one, see docs/languages.md."""
# Only the main languages have the texts that an owner alone reads.
OWNERS_FILES = ("bot/cli/", "bot/screens/admin/", "bot/chat/pages/admin.py")
OWNERS_FEEDBACK = {
    say.value
    for say in (
        Say.IS_AN_OWNER, Say.OWNER_IN_SETTINGS, Say.TABLE_ENDED, Say.BACKED_UP, Say.BACKING_UP,
        Say.NO_BACKUP, Say.ANNOUNCEMENT_TOO_LONG, Say.ANNOUNCED, Say.NOT_ANNOUNCED,
        Say.SELF_TEST_RUNNING, Say.TAP_ARRIVED, Say.LINK_UNSPENT,
    )
}  # fmt: skip


@cache
def source_texts() -> list[Message]:
    texts = Catalog()
    found = extract_from_dir(SOURCE, comment_tags=["Translators:"], strip_comment_tags=True)
    for name, _, text, comments, context in found:
        if all(forms(text)):
            where = [(f"bot/{Path(name).as_posix()}", 0)]
            texts.add(text, locations=where, auto_comments=comments, context=context)
    return [message for message in texts if message.id]


def is_for_owners(message: Message) -> bool:
    in_their_files = all(name.startswith(OWNERS_FILES) for name, _ in message.locations)
    return in_their_files or forms(message.id)[0] in OWNERS_FEEDBACK


def texts_for(code: str) -> list[Message]:
    return [text for text in source_texts() if code in MAIN_LANGUAGES or not is_for_owners(text)]


def path_of(code: str) -> Path:
    return SOURCE / "i18n" / code / "messages.po"


def read(code: str) -> Catalog:
    with path_of(code).open("rb") as file:
        return read_po(file)


def write(catalogue: Catalog) -> None:
    with path_of(str(catalogue.locale)).open("wb") as file:
        write_po(file, catalogue, sort_by_file=True, include_lineno=False, ignore_obsolete=True)


def plural_forms(code: str) -> str:
    """Babel's rule, without the form for whole millions that it gives the Romance languages."""
    rule = get_plural(code).plural_forms
    if "1000000" not in rule:
        return rule
    return f"nplurals=2; plural=({'n > 1' if code == 'fr' else 'n != 1'});"


def _empty(code: str) -> Catalog:
    catalogue = Catalog(code, project="rhum-bot", fuzzy=False)
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.version = ""
    catalogue.language_team = Locale(code).english_name
    catalogue.revision_date = catalogue.creation_date
    catalogue.mime_headers = [("Plural-Forms", plural_forms(code))]
    return catalogue


def update(code: str) -> Catalog:
    catalogue = read(code) if path_of(code).exists() else _empty(code)
    catalogue.header_comment = HEADER.format(language=Locale(code).english_name)
    template = Catalog()
    for text in texts_for(code):
        template[text.id] = text.clone()
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    write(catalogue)
    return catalogue


def main(codes: list[str]) -> None:
    translations = [code for code in LANGUAGES if code != ENGLISH]
    if unknown := set(codes) - set(translations):
        sys.exit(f"No catalogue can be made for {', '.join(unknown)}: see docs/languages.md.")
    for code in codes or translations:
        if lacking := sum(not is_translated(message) for message in update(code) if message.id):
            print(f"{code}: {lacking} texts are missing or fuzzy, and will be shown in English")


if __name__ == "__main__":
    main(sys.argv[1:])
