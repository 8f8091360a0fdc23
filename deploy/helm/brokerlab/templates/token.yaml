{{- if not .Values.existingTokenSecret }}
{{- $name := printf "%s-token" (include "brokerlab.name" .) }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{- include "brokerlab.labels" (list . "token") | nindent 4 }}
data:
  token: {{ dig "data" "token" (randAlphaNum 48 | b64enc) (lookup "v1" "Secret" .Release.Namespace $name | default dict) | quote }}
{{- end }}
