from tests.hosting.conftest import database_url, postgres, tg

__all__ = ["database_url", "postgres", "tg"]
