# For `promtool test rules`. Each alert is quiet through a healthy hour, and fires in the next.
rule_files: [../../deploy/prometheus/alerts.yml]

tests:
  - interval: 1m
    input_series:
      - series: 'up{job="bestiary"}'
        values: 1x60 0x60
    alert_rule_test:
      - {alertname: BestiaryDown, eval_time: 59m}
      - alertname: BestiaryDown
        eval_time: 100m
        exp_alerts:
          - exp_labels: {job: bestiary, severity: critical}
            exp_annotations:
              summary: An API process does not answer, or refuses the token of Prometheus.

  - interval: 1m
    input_series:
      - series: 'bestiary_store_up{job="bestiary"}'
        values: 1x60 0x60
    alert_rule_test:
      - {alertname: BestiaryStoreUnreachable, eval_time: 59m}
      - alertname: BestiaryStoreUnreachable
        eval_time: 100m
        exp_alerts:
          - exp_labels: {job: bestiary, severity: critical}
            exp_annotations:
              summary: An API process cannot reach the store.

  - interval: 1m
    input_series:
      - series: 'bestiary_workers{job="bestiary"}'
        values: 4x60 0x60
    alert_rule_test:
      - {alertname: BestiaryNoWorkers, eval_time: 59m}
      - alertname: BestiaryNoWorkers
        eval_time: 100m
        exp_alerts:
          - exp_labels: {job: bestiary, severity: critical}
            exp_annotations:
              summary: No worker is alive, so no job can run.

  - interval: 1m
    input_series:
      - series: 'bestiary_queue_oldest_seconds{job="bestiary", instance="a"}'
        values: 200x60 400x60
      - series: 'bestiary_queue_oldest_seconds{job="bestiary", instance="b"}'
        values: 200x60 400x60
    alert_rule_test:
      - {alertname: BestiaryQueueSlow, eval_time: 59m}
      - alertname: BestiaryQueueSlow
        eval_time: 100m
        exp_alerts:
          - exp_labels: {job: bestiary, severity: warning}
            exp_annotations:
              summary: A job has waited over five minutes. Add workers, or one with the GPU that it needs.

  - interval: 1m
    input_series:
      - series: 'bestiary_jobs_lately_failed{job="bestiary"}'
        values: 2x60 3x60
    alert_rule_test:
      - {alertname: BestiaryJobsFailing, eval_time: 59m}
      - alertname: BestiaryJobsFailing
        eval_time: 100m
        exp_alerts:
          - exp_labels: {job: bestiary, severity: warning}
            exp_annotations:
              summary: Jobs are failing by the machine's fault. See /v1/jobs?status=failed.

  - interval: 1m
    input_series:
      - series: 'bestiary_http_requests_total{job="bestiary", route="/v1/jobs", status="2xx"}'
        values: 0+100x120
      - series: 'bestiary_http_requests_total{job="bestiary", route="/v1/jobs", status="5xx"}'
        values: 0+1x60 70+10x60
    alert_rule_test:
      - {alertname: BestiaryServerErrors, eval_time: 59m}
      - alertname: BestiaryServerErrors
        eval_time: 100m
        exp_alerts:
          - exp_labels: {job: bestiary, severity: warning}
            exp_annotations:
              summary: Over 5% of API requests get a server error.

  - interval: 1m
    input_series:
      - series: 'bestiary_build_info{job="bestiary", version="1", look_version="1"}'
        values: 1x120
      - series: 'bestiary_build_info{job="bestiary", version="2", look_version="1"}'
        values: _x60 1x60
    alert_rule_test:
      - {alertname: BestiaryMixedVersions, eval_time: 59m}
      - alertname: BestiaryMixedVersions
        eval_time: 100m
        exp_alerts:
          - exp_labels: {job: bestiary, severity: warning}
            exp_annotations:
              summary: API processes run different versions, so an upgrade is unfinished.
