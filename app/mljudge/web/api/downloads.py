from fastapi import Response


class CsvResponse(Response):
    media_type = "text/csv"


def csv_download(name: str, table: bytes) -> Response:
    """`name` is made of slugs, so it needs no quoting."""
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"', "Cache-Control": "no-store"}
    return CsvResponse(table, headers=headers)
