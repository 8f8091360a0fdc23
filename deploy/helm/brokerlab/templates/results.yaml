{{- $name := printf "%s-results" (include "brokerlab.name" .) }}
{{- $labels := include "brokerlab.labels" (list . "results") }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  {{- with .Values.results.storageClass }}
  storageClassName: {{ . | quote }}
  {{- end }}
  resources:
    requests: {storage: {{ .Values.results.size | quote }}}
{{- if .Values.results.reader }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  {{- include "brokerlab.pod" . | nindent 2 }}
  terminationGracePeriodSeconds: 1
  containers:
    - name: reader
      {{- include "brokerlab.container" . | nindent 6 }}
      command: [sleep, infinity]
      resources:
        requests: {cpu: 10m, memory: 32Mi}
      volumeMounts:
        - {name: results, mountPath: /results, readOnly: true}
  volumes:
    - {name: results, persistentVolumeClaim: {claimName: {{ $name }}}}
{{- end }}
