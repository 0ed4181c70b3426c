# Every API process reports the whole store's gauges, so these take the largest and never the sum.
groups:
  - name: bestiary
    rules:
      - alert: BestiaryDown
        expr: up{job="bestiary"} == 0 or absent(up{job="bestiary"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: An API process does not answer, or refuses the token of Prometheus.

      - alert: BestiaryStoreUnreachable
        expr: bestiary_store_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: An API process cannot reach the store.

      - alert: BestiaryNoWorkers
        expr: max by (job) (bestiary_workers) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No worker is alive, so no job can run.

      - alert: BestiaryQueueSlow
        expr: max by (job) (bestiary_queue_oldest_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A job has waited over five minutes. Add workers, or one with the GPU that it needs.

      - alert: BestiaryJobsFailing
        expr: max by (job) (bestiary_jobs_lately_failed) >= 3
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Jobs are failing by the machine's fault. See /v1/jobs?status=failed.

      - alert: BestiaryServerErrors
        expr: >
          sum by (job) (rate(bestiary_http_requests_total{status="5xx", route=~"/v1/.*"}[5m]))
          / sum by (job) (rate(bestiary_http_requests_total{route=~"/v1/.*"}[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of API requests get a server error.

      - alert: BestiaryMixedVersions
        expr: count by (job) (count by (job, version, look_version) (bestiary_build_info)) > 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: API processes run different versions, so an upgrade is unfinished.
