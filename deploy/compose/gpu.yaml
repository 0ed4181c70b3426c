# Gives the workers a GPU. It needs the NVIDIA Container Toolkit.
# docker compose -f compose.yaml -f gpu.yaml up --detach
services:
  worker:
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu, graphics, utility]
    healthcheck:
      test: [CMD, bestiary, doctor, --device, gpu]
