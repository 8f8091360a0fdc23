{{/* Short enough for a StatefulSet's pod labels and a Job's name. */}}
{{- define "brokerlab.name" -}}
{{ .Release.Name | trunc 40 | trimSuffix "-" }}
{{- end }}

{{/* Takes a list of the root context and a component's name. */}}
{{- define "brokerlab.labels" -}}
app.kubernetes.io/name: brokerlab
app.kubernetes.io/instance: {{ (index . 0).Release.Name | quote }}
app.kubernetes.io/component: {{ index . 1 }}
{{- end }}

{{- define "brokerlab.pod" -}}
automountServiceAccountToken: false
enableServiceLinks: false
{{- with .Values.image.pullSecrets }}
imagePullSecrets: {{ toJson . }}
{{- end }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "brokerlab.container" -}}
image: {{ .Values.image.name | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Ends inside the list of variables, so that a container can add its own. */}}
{{- define "brokerlab.env" -}}
{{- with .Values.envFromSecrets }}
envFrom:
{{- range . }}
  - secretRef: {name: {{ . | quote }}}
{{- end }}
{{- end }}
env:
  - name: BENCHMARK_WORKER_TOKEN
    valueFrom:
      secretKeyRef:
        name: {{ .Values.existingTokenSecret | default (printf "%s-token" (include "brokerlab.name" .)) | quote }}
        key: token
{{- end }}

{{/* The workers' host names, joined by spaces. */}}
{{- define "brokerlab.hosts" -}}
{{- $name := printf "%s-worker" (include "brokerlab.name" .) }}
{{- range until (int .Values.workers.count) }}{{ $name }}-{{ . }}.{{ $name }} {{ end }}
{{- end }}
