apiVersion: apps/v1
kind: Deployment
metadata:
  name: bestiary-api
spec:
  replicas: 2
  selector:
    matchLabels: {app: bestiary-api}
  template:
    metadata:
      labels: {app: bestiary-api}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: api
          image: bestiary
          args: [serve, --listen, "0.0.0.0:8080", --workers, "0"]
          envFrom:
            - secretRef: {name: bestiary}
          env:
            - {name: NVIDIA_VISIBLE_DEVICES, value: void}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Time for the Service to stop sending it requests.
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {cpu: "2", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: bestiary-api
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: bestiary-api}
---
apiVersion: v1
kind: Service
metadata:
  name: bestiary
spec:
  selector: {app: bestiary-api}
  ports:
    - {name: http, port: 80, targetPort: http}
---
# The controller must pass Host on and set X-Forwarded-Proto. Raise its limits on a body's size, for
# meshes and goldens, and on an answer's delay, for requests that wait for a job.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: bestiary
spec:
  tls:
    - hosts: [bestiary.example.com]
      secretName: bestiary-tls
  rules:
    - host: bestiary.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: bestiary
                port: {name: http}
