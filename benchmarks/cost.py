"""What one submission costs a whole site, from the request to the stored verdict."""

from collections.abc import Iterator

from benchmarks.deployment import deployed, until
from benchmarks.timing import Row, ms
from benchmarks.traffic import Traffic
from mljudge.services import scoring
from mljudge.services.site import Site

TOTAL = 2000


def size_bytes(site: Site) -> int:
    query = (
        "SELECT pg_database_size(current_database())"
        if site.db.is_postgres
        else "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    )
    with site.db.read() as conn:
        return conn.exec_driver_sql(query).scalar_one()


def cost() -> Iterator[Row]:
    for name, workers in {"SQLite": 0, "PostgreSQL": 1}.items():
        with deployed(workers) as site, site.open() as view:
            traffic = Traffic(site, TOTAL)
            cpu_s, size = site.cpu_s(), size_bytes(view)
            with traffic.flowing():
                until(lambda traffic=traffic: len(traffic.receipts) == TOTAL, 600)
            until(lambda: not scoring.unfinished(view))
            yield Row(f"{name}: CPU for one submission, all processes", ms((site.cpu_s() - cpu_s) * 1000 / TOTAL))
            yield Row(f"{name}: disk for one submission", f"{(size_bytes(view) - size) / 1000 / TOTAL:.1f} kB")
