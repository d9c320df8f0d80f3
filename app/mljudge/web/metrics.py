"""GET /metrics, for Prometheus. Any web process answers for the whole site."""

import asyncio
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from fastapi import Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.utils import floatToGoString

from mljudge.domain.errors import NotSignedIn
from mljudge.domain.report import Verdict
from mljudge.services import monitoring, tally
from mljudge.web.dependencies import CurrentSite
from mljudge.web.identity import identify


async def show(request: Request, site: CurrentSite) -> Response:
    token, given = site.settings.metrics_token, request.headers.get("authorization", "")
    if not (token and secrets.compare_digest(given.encode(), f"Bearer {token}".encode())):
        await identify(request)
        if not (request.state.user and request.state.user.is_admin):
            raise NotSignedIn("Send MLJUDGE_METRICS_TOKEN, or an admin's API token, as `Authorization: Bearer TOKEN`.")
    status = await asyncio.to_thread(monitoring.status, site)
    return Response(generate_latest(_Collector(status)), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@dataclass(frozen=True)
class _Collector:
    status: monitoring.Status

    def collect(self) -> Iterator[Metric]:
        queue, processes, sums = self.status.queue, self.status.processes, self.status.tallies
        yield GaugeMetricFamily("mljudge_queue_length", "Submissions with no verdict yet.", queue.waiting)
        yield GaugeMetricFamily("mljudge_queue_age_seconds", "How long the oldest has waited.", queue.oldest_s)
        workers = sum(process.slots > 0 for process in processes)
        yield GaugeMetricFamily("mljudge_workers", "Running processes that judge submissions.", workers)

        verdicts = {verdict.value: 0.0 for verdict in Verdict} | sums[tally.VERDICTS]
        yield _counters("mljudge_verdicts", "Submissions judged.", "verdict", verdicts)
        errors = verdicts[Verdict.JUDGE_ERROR]
        yield CounterMetricFamily("mljudge_judge_errors", "Submissions that the judge failed on.", errors)
        counts = accumulate(sums[tally.JUDGE_BUCKETS].get(str(bound), 0) for bound in tally.BOUNDS_S)
        buckets = list(zip(map(floatToGoString, tally.BOUNDS_S), counts, strict=True))
        total_s = sum(sums[tally.JUDGE_SECONDS].values())
        yield HistogramMetricFamily("mljudge_judge_seconds", "Time to judge, without the wait.", buckets, total_s)
        yield _counters("mljudge_http_responses", "Answers to requests.", "status", sums[tally.RESPONSES])


def _counters(name: str, meaning: str, label: str, amounts: dict[str, float]) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=[label])
    for value, amount in amounts.items():
        family.add_metric([value], amount)
    return family
