"""The name table: people, their pseudonyms and their questionnaire totals."""

import secrets
import unicodedata
from datetime import date

from sottovoce.errors import SottovoceError
from sottovoce.project.database import Database
from sottovoce.project.values import Person, Score
from sottovoce.speakers.turns import Sex

_LETTERS = "23456789BCDFGHJKMNPQRSTVWXZ"  # no vowels, so no words; no look-alikes
_SELECT = "SELECT id, name, pseudonym, sex, voice FROM people"


def draw_code(database: Database, table: str, column: str, prefix: str, length: int) -> str:
    """A random code that the column does not hold yet. It depends on nothing about its owner."""
    while True:
        code = f"{prefix}-" + "".join(secrets.choice(_LETTERS) for _ in range(length))
        if not database.query(f"SELECT 1 FROM {table} WHERE {column} = ?", code):
            return code


def _fold(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Person]:
        return [Person(*row) for row in self._database.query(f"{_SELECT} ORDER BY folded_name")]

    def get(self, person_id: int) -> Person:
        if rows := self._database.query(f"{_SELECT} WHERE id = ?", person_id):
            return Person(*rows[0])
        raise SottovoceError("That person is no longer in the project.")

    def find(self, name: str) -> Person | None:
        """By name or pseudonym, whatever the letter case and spacing."""
        rows = self._database.query(f"{_SELECT} WHERE folded_name = ?", _fold(name))
        rows = rows or self._database.query(f"{_SELECT} WHERE pseudonym = ?", name.strip().upper())
        return Person(*rows[0]) if rows else None

    def add(self, name: str) -> Person:
        """The person of that name, who is added if new."""
        if not name.strip():
            raise SottovoceError("A person needs a name or a number.")
        with self._database.transaction():
            if known := self.find(name):
                return known
            pseudonym = draw_code(self._database, "people", "pseudonym", "P", 4)
            statement = "INSERT INTO people (name, folded_name, pseudonym) VALUES (?, ?, ?) RETURNING id"
            return self.get(self._database.query(statement, name.strip(), _fold(name), pseudonym)[0][0])

    def rename(self, person_id: int, name: str) -> None:
        with self._database.transaction():
            if not name.strip() or ((other := self.find(name)) and other.id != person_id):
                raise SottovoceError("That name is empty, or is someone else's in this project. Choose another.")
            statement = "UPDATE people SET name = ?, folded_name = ? WHERE id = ?"
            self._database.query(statement, name.strip(), _fold(name), person_id)

    def set_sex(self, person_id: int, sex: Sex | None) -> None:
        self._database.query("UPDATE people SET sex = ? WHERE id = ?", sex, person_id)

    def set_voice(self, person_id: int, voice: int) -> None:
        self._database.query("UPDATE people SET voice = ? WHERE id = ?", voice, person_id)

    def erase(self, person_id: int) -> None:
        """Removes them with their recordings' every trace in the project. Originals and exports stay."""
        self._database.query("DELETE FROM people WHERE id = ?", person_id)
        self._database.shrink()

    def scores(self, person_id: int) -> list[Score]:
        """Oldest first."""
        statement = "SELECT id, taken, scale, total FROM scores WHERE person_id = ? ORDER BY taken, id"
        rows = self._database.query(statement, person_id)
        return [Score(number, person_id, date.fromisoformat(taken), *rest) for number, taken, *rest in rows]

    def add_score(self, person_id: int, taken: date, scale: str, total: float) -> None:
        """Replaces their total on the same scale and day."""
        statement = "INSERT OR REPLACE INTO scores (person_id, taken, scale, total) VALUES (?, ?, ?, ?)"
        self._database.query(statement, person_id, taken.isoformat(), scale, total)

    def remove_score(self, score_id: int) -> None:
        self._database.query("DELETE FROM scores WHERE id = ?", score_id)
