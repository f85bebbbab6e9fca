"""What /metrics reports."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

ACTIVE = Gauge("rhum_active", "1 in the active process, 0 in a standby", registry=REGISTRY)
UPDATES = Counter("rhum_updates", "Updates, by how they ended", ["outcome"], registry=REGISTRY)
HANDLING = Histogram(
    "rhum_update_seconds",
    "From an update's arrival until its effect is stored",
    buckets=(0.002, 0.005, 0.01, 0.02, 0.06, 0.25, 1, 5),
    registry=REGISTRY,
)
CALLS = Counter("rhum_calls", "Rate-limited calls, by result", ["result"], registry=REGISTRY)
LIMITS = Counter("rhum_limits_hit", "Limits that were hit", ["limit"], registry=REGISTRY)
SOCKETS = Gauge("rhum_sockets", "Open sockets of the live table", registry=REGISTRY)
BACKLOG = Gauge("rhum_chats_waiting", "Chats with something yet to be sent", registry=REGISTRY)
