"""The day's tower, which is the same for everyone on a server and cannot be known beforehand."""

import hmac
import secrets
import sqlite3
import time


def today() -> str:
    return time.strftime("%Y-%m-%d", time.gmtime())


def daily_seed(db: sqlite3.Connection, day: str) -> str:
    db.execute("INSERT OR IGNORE INTO setting VALUES ('daily_secret', ?)", [secrets.token_hex(32)])
    (secret,) = db.execute("SELECT value FROM setting WHERE name = 'daily_secret'").fetchone()
    return hmac.new(secret.encode(), day.encode(), "sha256").hexdigest()[:32]
