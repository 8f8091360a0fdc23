{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "brokerlab.name" . }}-worker
  labels: {{- include "brokerlab.labels" (list . "worker") | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "brokerlab.labels" (list . "worker") | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: control}]
      from:
        - podSelector:
            matchLabels: {{- include "brokerlab.labels" (list . "study") | nindent 14 }}
    {{- with .Values.networkPolicy.scrapers }}
    - ports: [{port: metrics}]
      from: {{ toJson . }}
    {{- end }}
{{- end }}
