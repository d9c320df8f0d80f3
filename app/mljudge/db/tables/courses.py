"""Courses. No grade is stored: each is worked out from the submissions, so none can be out of date."""

from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Integer, Table, Text, UniqueConstraint

from mljudge.db.schema import Moment, metadata, user_column


def _parent(table: str, *, primary_key: bool = False, index: bool = False) -> Column[int]:
    key = ForeignKey(f"{table}s.id", ondelete="CASCADE")
    return Column(f"{table}_id", Integer, key, primary_key=primary_key, index=index, nullable=False)


_ACCOUNTS_ONLY = {"follows_guest": False}

courses = Table(
    "courses",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("slug", Text, nullable=False, unique=True),
    Column("title", Text, nullable=False),
    Column("timezone", Text, nullable=False),
    Column("join_code", Text, unique=True),  # NULL: nobody can join by code
    Column("created_at", Moment, nullable=False),
)

# The name and address are the course's own record. An import never writes to an account that exists.
enrolments = Table(
    "enrolments",
    metadata,
    _parent("course", primary_key=True),
    user_column(primary_key=True, index=True),
    Column("role", Text, nullable=False),
    *(
        Column(name, Text, nullable=False, default="")
        for name in ("name", "email", "student_id", "section", "login", "canvas_id")
    ),
    Column("by_code", Boolean, nullable=False, default=False),
    # Whether the account is known to be this student's. Until it is, the course's private problems are closed to it.
    Column("confirmed", Boolean, nullable=False, default=True),
    Column("mail_due", Boolean, nullable=False, default=False),
    Column("mailed_at", Moment),
    Column("mail_error", Text),
    Column("created_at", Moment, nullable=False),
    info=_ACCOUNTS_ONLY,
)

# The course whose import made an account: the only one whose instructors may be given its one-time link.
invitations = Table(
    "invitations", metadata, user_column(primary_key=True), _parent("course", index=True), info=_ACCOUNTS_ONLY
)

# Each gives an unconfirmed student's place to the account that opens it.
place_links = Table(
    "place_links",
    metadata,
    Column("secret_hash", Text, primary_key=True),
    _parent("course", index=True),
    user_column(index=True),
    Column("expires_at", Moment, nullable=False),
    info=_ACCOUNTS_ONLY,
)

assignments = Table(
    "assignments",
    metadata,
    Column("id", Integer, primary_key=True),
    _parent("course"),
    Column("slug", Text, nullable=False),
    Column("opens_at", Moment, nullable=False),
    Column("rules", JSON, nullable=False),  # a domain Assignment
    UniqueConstraint("course_id", "slug"),
)

assigned_problems = Table(
    "assigned_problems",
    metadata,
    _parent("assignment", primary_key=True),
    Column("problem", Text, ForeignKey("problems.slug"), primary_key=True, index=True),
)

extensions = Table(
    "extensions",
    metadata,
    _parent("assignment", primary_key=True),
    user_column(primary_key=True, index=True),
    Column("due_at", Moment),
    Column("extra_attempts", Integer, nullable=False),
    info=_ACCOUNTS_ONLY,
)

overrides = Table(
    "overrides",
    metadata,
    _parent("assignment", primary_key=True),
    user_column(primary_key=True, index=True),
    Column("item", Text, primary_key=True),  # an Item's key, or "" for the whole assignment
    Column("points", Float, nullable=False),
    Column("reason", Text, nullable=False),
    info=_ACCOUNTS_ONLY,
)

audit_log = Table(
    "audit_log",
    metadata,
    Column("id", Integer, primary_key=True),
    _parent("course", index=True),
    Column("created_at", Moment, nullable=False),
    Column("actor_id", Integer, ForeignKey("users.id", ondelete="SET NULL"), index=True),
    Column("member_id", Integer, ForeignKey("users.id", ondelete="SET NULL"), index=True),
    Column("action", Text, nullable=False),
    Column("assignment", Text),  # its slug, since the entry outlives it
    Column("change", Text, nullable=False),
    Column("reason", Text, nullable=False),
)
