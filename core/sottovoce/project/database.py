"""A project's one SQLite file: creating it, unlocking it, and transactions on it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlcipher3 import dbapi2 as sqlite

from sottovoce.errors import SottovoceError

FILE_NAME = "project.sqlite"
VERSION = 1

_SCHEMA = """
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, pseudonym TEXT NOT NULL UNIQUE, sex TEXT, voice INTEGER,
    folded_name TEXT NOT NULL UNIQUE);
CREATE TABLE scores (
    id INTEGER PRIMARY KEY AUTOINCREMENT, person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    taken TEXT NOT NULL, scale TEXT NOT NULL, total REAL NOT NULL, UNIQUE (person_id, taken, scale));
CREATE TABLE recordings (
    id INTEGER PRIMARY KEY AUTOINCREMENT, person_id INTEGER REFERENCES people ON DELETE CASCADE, path BLOB NOT NULL,
    code TEXT NOT NULL UNIQUE, recorded TEXT NOT NULL, settings BLOB NOT NULL, fingerprint TEXT, error TEXT);
CREATE INDEX recordings_by_person ON recordings (person_id);
CREATE INDEX recordings_by_fingerprint ON recordings (fingerprint);
CREATE TABLE documents (
    recording_id INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE, kind TEXT NOT NULL, value BLOB NOT NULL,
    PRIMARY KEY (recording_id, kind));
CREATE TABLE audio (
    recording_id INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE, track TEXT NOT NULL, start INTEGER NOT NULL,
    stop INTEGER NOT NULL, key TEXT NOT NULL, peaks BLOB NOT NULL, samples BLOB NOT NULL,
    PRIMARY KEY (recording_id, track, start));
CREATE TABLE exports (path BLOB PRIMARY KEY, recording_id INTEGER NOT NULL REFERENCES recordings ON DELETE CASCADE);
CREATE INDEX exports_by_recording ON exports (recording_id);
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)
"""


class PassphraseNeeded(SottovoceError):
    """The project is encrypted, and no passphrase, or a wrong one, was given."""


class Database:
    """Safe across threads, and across processes on one computer."""

    def __init__(self, folder: Path, passphrase: str | None) -> None:
        self._lock = threading.RLock()
        path = folder / FILE_NAME
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not any(folder.iterdir()):
                folder.chmod(0o700)
            path.touch(mode=0o600)  # SQLite gives its journal the same permissions
        with self._explained():
            self._connection = sqlite.connect(path, timeout=60, isolation_level=None, check_same_thread=False)
        try:
            self._unlock(passphrase)
            self._prepare(path)
        except BaseException:
            self.close()
            raise

    def _unlock(self, passphrase: str | None) -> None:
        if passphrase:
            self._connection.execute("PRAGMA cipher_log_level = NONE")
            self._connection.execute("PRAGMA key = '{}'".format(passphrase.replace("'", "''")))  # takes no parameter
        with self._explained():
            try:
                self._connection.execute("SELECT count(*) FROM sqlite_master")
            except sqlite.DatabaseError as error:
                if "not a database" not in str(error):
                    raise
                if passphrase:
                    raise PassphraseNeeded("The passphrase does not open this project. Type it again.") from None
                raise PassphraseNeeded("This project is encrypted. Give its passphrase.") from None

    def _prepare(self, path: Path) -> None:
        [(version,)] = self.query("PRAGMA user_version")
        if version > VERSION:
            raise SottovoceError(
                f"This project has format version {version}, and this Sottovoce reads up to version {VERSION}. "
                "Install a newer Sottovoce."
            )
        # Deleted rows are overwritten, and SQLite's scratch data stays out of the system's temporary folder.
        for pragma in ("secure_delete = ON", "temp_store = MEMORY", "foreign_keys = ON", "synchronous = FULL"):
            self.query(f"PRAGMA {pragma}")
        if version == 0:
            # SQLite does not wait for another process that is changing the journal mode at the same moment.
            with FileLock(path.with_suffix(".lock"), mode=0o600):
                for pragma in ("auto_vacuum = INCREMENTAL", "journal_mode = WAL"):
                    self.query(f"PRAGMA {pragma}")
                with self.transaction():
                    if self.query("PRAGMA user_version") == [(0,)]:
                        for statement in [*_SCHEMA.split(";"), f"PRAGMA user_version = {VERSION}"]:
                            self.query(statement)

    def query(self, statement: str, *parameters: Any) -> list[Any]:
        """Runs one statement. Outside a transaction, a change is on the disk when this returns."""
        with self._lock, self._explained():
            return list(self._connection.execute(statement, parameters).fetchall())

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. An inner one joins the outer."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            try:
                self.query("BEGIN IMMEDIATE")
                yield
                self.query("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.rollback()

    def shrink(self) -> None:
        """Returns freed pages to the disk, and empties the journal, which still holds what was deleted."""
        with self._lock, self._explained():
            self._connection.executescript("PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE);")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @staticmethod
    @contextmanager
    def _explained() -> Iterator[None]:
        try:
            yield
        except sqlite.IntegrityError as error:
            raise SottovoceError("That recording or person is no longer in the project.") from error
        except sqlite.DatabaseError as error:
            if "full" in str(error):
                raise SottovoceError("The project's disk is full. Free some space and try again.") from error
            raise SottovoceError(
                f"The project cannot be used ({error}). Check that its drive is connected and writable."
            ) from error
