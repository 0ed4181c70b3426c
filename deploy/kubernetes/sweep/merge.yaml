# Joins the shards into merged/ on the volume. This Job's outcome is the sweep's verdict. It starts
# suspended; once bestiary-sweep is complete:
#   kubectl -n bestiary patch job bestiary-merge -p '{"spec": {"suspend": false}}'
apiVersion: batch/v1
kind: Job
metadata:
  name: bestiary-merge
spec:
  suspend: true
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: merge
          image: bestiary
          command: [tini, -sg, --, sh, -c]
          args:
            - |
              bestiary merge /data/shard-* -o /data/merged
              verdict=$?
              rm -rf /data/shard-*
              exit $verdict
          env:
            - {name: NVIDIA_VISIBLE_DEVICES, value: void}
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {cpu: "1", memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: reports, mountPath: /data}
      volumes:
        - name: reports
          persistentVolumeClaim: {claimName: bestiary-sweep}
