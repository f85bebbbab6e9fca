"""Getting a PostgreSQL session of our own, or the reason why there is none."""

import asyncio
import os
import ssl
from contextlib import suppress
from typing import Any, TypeAlias

import asyncpg

from storage.errors import StorageError, Unreachable
from storage.libpq import Arguments, arguments_for

Connection: TypeAlias = "asyncpg.Connection[Any]"

OLDEST = 14  # the first with idle_session_timeout
POOL_WAIT = 3  # seconds
GONE = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.TooManyConnectionsError,
)


async def connect(address: str) -> Connection:
    arguments = arguments_for(address)
    try:
        connection = await _connect(arguments)
        try:
            await _check_server(connection, arguments)
        except BaseException:
            connection.terminate()
            raise
    except asyncpg.ClientConfigurationError as error:
        roots = "root certificate" in error.args[0]
        advice = ": add sslrootcert=FILE, or sslrootcert=system" if roots else ""
        raise StorageError(f"DATABASE_URL cannot be used: {error.args[0]}{advice}") from None
    except ssl.SSLCertVerificationError as error:
        raise Unreachable(
            f"PostgreSQL's certificate is not trusted ({error.verify_message}): "
            "check the host and sslrootcert in DATABASE_URL"
        ) from None
    except ssl.SSLError as error:
        raise Unreachable(
            f"TLS with PostgreSQL failed ({error.reason or error.strerror}): "
            "check the ssl settings in DATABASE_URL, and their files"
        ) from None
    except (ValueError, OverflowError):
        raise StorageError("DATABASE_URL is not a valid PostgreSQL address") from None
    except asyncpg.PostgresError as error:
        kind = Unreachable if isinstance(error, GONE) else StorageError
        raise kind(f"PostgreSQL refused the connection: {error.args[0]}") from None
    except GONE as error:
        raise Unreachable(
            f"cannot reach PostgreSQL ({_cause(error)}): check DATABASE_URL and the server"
        ) from None
    return connection


def _cause(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "no answer in time; connect_timeout sets how long to wait"
    if isinstance(error, OSError) and (error.errno or 0) > 0:
        return os.strerror(error.errno or 0)  # asyncio's own text is "Connect call failed"
    return str(error).partition("\n")[0] or type(error).__name__


async def _connect(arguments: Arguments) -> Connection:
    return await asyncpg.connect(
        arguments.dsn, host=arguments.hosts, port=arguments.ports, timeout=arguments.timeout
    )


async def _check_server(connection: Connection, arguments: Arguments) -> None:
    if connection.get_server_version().major < OLDEST:
        raise StorageError(f"this PostgreSQL is too old: use version {OLDEST} or later")
    if connection.get_settings().server_encoding not in ("UTF8", "SQL_ASCII"):
        raise StorageError("the database cannot hold every name: make one in UTF8")
    async with asyncio.timeout(arguments.timeout):
        ours = {await _backend(connection) for _ in range(2)}
    # A pooler makes up the process id that it greets us with.
    if ours != {connection.get_server_pid()} and await _is_shared(connection, ours, arguments):
        raise StorageError(
            "DATABASE_URL leads to a pooler in transaction mode, which cannot hold the bot's "
            "lock: use session mode, or connect directly"
        )


async def _is_shared(connection: Connection, ours: set[int], arguments: Arguments) -> bool:
    """Whether our session changes between transactions, or is lent to another client."""
    # If another client gets no session while ours is idle, ours is not for lending.
    with suppress(*GONE, asyncpg.PostgresError):
        async with asyncio.timeout(POOL_WAIT):
            other = await _connect(arguments)
            try:
                if await _backend(other) in ours:
                    return True
                ours.add(await _backend(connection))
            finally:
                other.terminate()
    return len(ours) > 1


async def _backend(connection: Connection) -> int:
    # Unnamed, or it would stay behind in a session that others use.
    return int(await (await connection.prepare("SELECT pg_backend_pid()", name="")).fetchval())
