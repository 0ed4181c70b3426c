# kubectl apply -k . runs one sweep. Delete both Jobs before the next.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: bestiary
resources:
  - shards.yaml
  - merge.yaml
images:
  - name: bestiary
    newName: your-registry.example/bestiary
    newTag: latest
