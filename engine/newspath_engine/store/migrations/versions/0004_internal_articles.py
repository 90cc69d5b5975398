"""An article says whether it came from a private network."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    # Nothing tells where an earlier article's address led, so it counts as private.
    op.add_column("catalogue", sa.Column("internal", sa.Boolean(), nullable=False, server_default="1"))
