"""The record of what has been collected."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
