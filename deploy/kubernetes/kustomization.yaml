# cp env.example secrets.env, and fill it in. Name your image and host. Then: kubectl apply -k .
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: bestiary
resources:
  - namespace.yaml
  - api.yaml
  - worker.yaml
  - nightly.yaml
images:
  - name: bestiary
    newName: your-registry.example/bestiary
    newTag: latest
# The name that it gets ends in a hash, so a new token restarts the pods.
secretGenerator:
  - name: bestiary
    envs: [secrets.env]
