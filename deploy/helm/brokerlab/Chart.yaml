apiVersion: v2
name: brokerlab
description: Brokerlab's workers, and a study that runs on them
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
