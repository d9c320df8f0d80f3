from sqlalchemy import Boolean, Column, Index, Integer, Table, Text

from mljudge.db.schema import Moment, metadata, user_column

users = Table(
    "users",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text),
    Column("name_key", Text, unique=True),  # the name without letter case
    Column("display_name", Text, nullable=False),
    Column("email", Text, unique=True),
    Column("role", Text, nullable=False, default="learner"),
    Column("is_guest", Boolean, nullable=False, default=False),
    Column("password_hash", Text),
    Column("timezone", Text, nullable=False, default="UTC"),
    Column("on_leaderboard", Boolean, nullable=False, default=True),
    Column("points", Integer, nullable=False, default=0),  # the sum of their rows in the ledger
    Column("disabled", Boolean, nullable=False, default=False),
    Column("created_at", Moment, nullable=False),
    Index("ix_users_leaderboard", "points", "on_leaderboard", "is_guest", "disabled"),
    sqlite_autoincrement=True,  # a deleted user's id is never given to another
)

sessions = Table(
    "sessions",
    metadata,
    Column("id", Integer, primary_key=True),
    user_column(index=True),
    Column("secret_hash", Text, nullable=False, unique=True),
    Column("agent", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("expires_at", Moment, nullable=False),
    info={"follows_guest": False},
)

api_tokens = Table(
    "api_tokens",
    metadata,
    Column("id", Integer, primary_key=True),
    user_column(index=True),
    Column("secret_hash", Text, nullable=False, unique=True),
    Column("label", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
    info={"follows_guest": False},
)

password_links = Table(
    "password_links",
    metadata,
    Column("secret_hash", Text, primary_key=True),
    user_column(index=True),
    Column("expires_at", Moment, nullable=False),
    info={"follows_guest": False},
)

quotas = Table(
    "quotas",
    metadata,
    Column("key", Text, primary_key=True),
    Column("used", Integer, nullable=False),
    Column("resets_at", Moment, nullable=False),
)
