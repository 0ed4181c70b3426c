rule_files: [alerts.yml]

scrape_configs:
  - job_name: bestiary
    authorization:
      # A token with the role render.
      credentials_file: bestiary.token
    static_configs:
      # Each API process, and not a proxy in front of them: each has counters of its own.
      - targets: ["127.0.0.1:8080"]
