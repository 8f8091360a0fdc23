workers:
  - http://worker-1:8080
  - http://worker-2:8080
