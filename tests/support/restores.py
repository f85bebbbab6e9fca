"""Backups, losses and restores, done to a club's database as a host would do them."""

from pathlib import Path

from storage.sqlite.backups import BackupFolder
from storage.sqlite.copies import back_up
from storage.sqlite.restore import restore


def database_of(club):
    return Path(club.settings.database_url.removeprefix("sqlite:///"))


def folder_of(club):
    database = database_of(club)
    return BackupFolder(database, Path(club.settings.backup_dir or database.parent / "backups"))


def copy_of(club, name="yesterday.db"):
    """As `rhum backup` makes it, among the bot's own."""
    folder = folder_of(club)
    folder.path.mkdir(exist_ok=True)
    back_up(folder.database, folder.path / name)
    return folder.path / name


async def lose_database(club):
    """With all else in its folder but the backups."""
    await club.stop()
    for file in database_of(club).parent.glob("rhum*"):
        file.unlink()


async def go_back_to(club, backup, lost=False):
    await (lose_database(club) if lost else club.stop())
    restore(backup, database_of(club), club.clock.date())
    await club.start()


async def days_pass(club, days):
    for _ in range(days):
        await club.wait(86_400)


async def forget(club, user):
    await club.tap(user, await club.send(user, user.chat, "/forgetme"), "Yes, forget")


def files_naming(club, user):
    traces = (user.name.encode(), str(user.id).encode())
    files = (file for file in database_of(club).parent.rglob("*") if file.is_file())
    return [file.name for file in files if any(trace in file.read_bytes() for trace in traces)]
