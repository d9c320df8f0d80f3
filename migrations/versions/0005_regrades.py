"""Regrades."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "regrades",
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("applied_at", sa.DateTime(), nullable=True),
        sa.Column("outcome", sa.JSON(), nullable=True),
        sa.ForeignKeyConstraint(["problem"], ["problems.slug"], name=op.f("fk_regrades_problem")),
        sa.ForeignKeyConstraint(["version"], ["problem_versions.version"], name=op.f("fk_regrades_version")),
        sa.PrimaryKeyConstraint("problem", name=op.f("pk_regrades")),
    )
    op.create_table(
        "regrade_results",
        sa.Column("submission_id", sa.Text(), nullable=False),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("to_version", sa.Text(), nullable=False),
        sa.Column("claims", sa.Integer(), nullable=False),
        sa.Column("verdict", sa.Text(), nullable=True),
        sa.Column("passed", sa.Integer(), nullable=True),
        sa.Column("total", sa.Integer(), nullable=True),
        sa.Column("plain_python", sa.Boolean(), nullable=True),
        sa.Column("mistake", sa.Text(), nullable=True),
        sa.Column("behaviour", sa.Text(), nullable=True),
        sa.Column("case_marks", sa.Text(), nullable=True),
        sa.Column("report", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["problem"], ["regrades.problem"], name=op.f("fk_regrade_results_problem"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["submission_id"], ["submissions.id"], name=op.f("fk_regrade_results_submission_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("submission_id", name=op.f("pk_regrade_results")),
    )
    op.create_index(op.f("ix_regrade_results_problem"), "regrade_results", ["problem"])
    op.create_index(op.f("ix_regrade_results_verdict_claims"), "regrade_results", ["verdict", "claims"])
