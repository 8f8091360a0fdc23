worker_name: worker
