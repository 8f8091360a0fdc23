{{- $name := printf "%s-worker" (include "brokerlab.name" .) }}
{{- $labels := include "brokerlab.labels" (list . "worker") }}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  clusterIP: None
  selector: {{- $labels | nindent 4 }}
  ports:
    - {name: control, port: 8080}
    - {name: metrics, port: 8081}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  serviceName: {{ $name }}
  replicas: {{ int .Values.workers.count }}
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
    spec:
      {{- include "brokerlab.pod" . | nindent 6 }}
      nodeSelector: {{ toJson .Values.workers.nodeSelector }}
      tolerations: {{ toJson .Values.workers.tolerations }}
      {{- if .Values.workers.oneForEachNode }}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {{- $labels | nindent 18 }}
      {{- end }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- $labels | nindent 14 }}
      containers:
        - name: worker
          {{- include "brokerlab.container" . | nindent 10 }}
          command: [benchmark-worker]
          {{- include "brokerlab.env" . | nindent 10 }}
            - name: BENCHMARK_METRICS_TOKEN
              valueFrom:
                secretKeyRef:
                  name: {{ .Values.existingMetricsTokenSecret | default (printf "%s-metrics-token" (include "brokerlab.name" .)) | quote }}
                  key: token
            - {name: HEAP_OPTS, value: {{ .Values.workers.heapOpts | quote }}}
          ports:
            - {name: control, containerPort: 8080}
            - {name: metrics, containerPort: 8081}
          readinessProbe:
            tcpSocket: {port: control}
            periodSeconds: 5
            # A busy worker must keep its name in DNS.
            failureThreshold: 24
          resources: {{ toJson .Values.workers.resources }}
          volumeMounts:
            - {name: work, mountPath: /work}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: work, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
