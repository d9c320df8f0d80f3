from mljudge.domain.errors import TooLarge
from mljudge.domain.report import MAX_SOURCE_BYTES


def check_size(code: str) -> None:
    if len(code.encode()) > MAX_SOURCE_BYTES:
        raise TooLarge(f"The code is larger than {MAX_SOURCE_BYTES // 1024} kB.")
