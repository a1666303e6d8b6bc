"""Write files so that an interruption never leaves half of one."""

import os
from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    """The old contents stay whole until the new ones are. A link is replaced, not followed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}.draft")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
