"""Lessons."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "widget_fits",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("figures", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_widget_fits")),
    )
    op.create_table(
        "lesson_cells",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("lesson", sa.String(), nullable=False),
        sa.Column("block", sa.String(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_lesson_cells_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("user_id", "lesson", "block", name=op.f("pk_lesson_cells")),
    )
    op.create_table(
        "lesson_completions",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("lesson", sa.String(), nullable=False),
        sa.Column("completed_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("fk_lesson_completions_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("user_id", "lesson", name=op.f("pk_lesson_completions")),
    )
    op.create_index("ix_lesson_completions_lesson", "lesson_completions", ["lesson"])
    op.create_table(
        "lesson_fights",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("lesson", sa.String(), nullable=False),
        sa.Column("block", sa.String(), nullable=False),
        sa.Column("hearts", sa.Integer(), nullable=False),
        sa.Column("answered", sa.Integer(), nullable=False),
        sa.Column("missed", sa.JSON(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_lesson_fights_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("user_id", "lesson", "block", name=op.f("pk_lesson_fights")),
    )
    op.create_table(
        "lesson_places",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("lesson", sa.String(), nullable=False),
        sa.Column("section", sa.Integer(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_lesson_places_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("user_id", "lesson", name=op.f("pk_lesson_places")),
    )
    op.create_table(
        "lesson_ratings",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("lesson", sa.String(), nullable=False),
        sa.Column("stars", sa.Integer(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_lesson_ratings_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("user_id", "lesson", name=op.f("pk_lesson_ratings")),
    )
    op.create_index("ix_lesson_ratings_lesson", "lesson_ratings", ["lesson", "stars"])
    op.create_table(
        "lesson_tasks",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("lesson", sa.String(), nullable=False),
        sa.Column("block", sa.String(), nullable=False),
        sa.Column("done_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_lesson_tasks_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("user_id", "lesson", "block", name=op.f("pk_lesson_tasks")),
    )
    op.create_index("ix_lesson_tasks_lesson", "lesson_tasks", ["lesson"])
