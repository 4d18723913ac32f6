"""The sign that the embedded log keeps of a restore. Short of one, it never goes back."""

from dataclasses import dataclass

from ..interface import DamagedLog
from .database import Database


@dataclass
class SqliteRollbacks:
    _db: Database

    def epoch(self, table: str) -> None:
        return None

    async def restored_to(self, table: str) -> int:
        try:
            rows = await self._db.query("SELECT seq FROM restores WHERE name = ?", table, one_table=True)
        except DamagedLog:
            return 0
        return int(rows[0][0]) if rows else 0
