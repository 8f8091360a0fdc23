# For Grafana's provisioning/dashboards folder. The variable names the folder that holds brokerlab.json.
apiVersion: 1
providers:
  - name: brokerlab
    type: file
    options:
      path: $BROKERLAB_DASHBOARDS
