variable "region" {
  description = "The AWS region."
  type        = string
}

variable "zone" {
  description = "The one availability zone of all hosts. Default: the first that offers every instance type in use."
  type        = string
  default     = null
}

variable "name" {
  description = "Starts the name of each resource."
  type        = string
  default     = "brokerlab"

  validation {
    condition     = can(regex("^[a-z][a-z0-9-]{0,29}$", var.name))
    error_message = "Give 1 to 30 of a-z, 0-9 and '-', starting with a letter."
  }
}

variable "ssh_cidr" {
  description = "The addresses that may reach the coordinator by SSH, such as 198.51.100.7/32."
  type        = string

  validation {
    condition     = can(cidrnetmask(var.ssh_cidr)) && try(tonumber(split("/", var.ssh_cidr)[1]) >= 16, false)
    error_message = "Give an IPv4 range no wider than /16, such as 198.51.100.7/32."
  }
}

variable "ssh_public_key" {
  description = "The public half of a key made for this lab. The coordinator gets the private half, to reach the other hosts."
  type        = string

  validation {
    condition     = can(regex("^ssh-(ed25519|rsa) ", var.ssh_public_key))
    error_message = "Give the text of an Ed25519 or RSA .pub file, not its path and not the private key."
  }
}

variable "brokers" {
  description = "The brokers. Each gets its type's instance-store disks, and ebs_disks gp3 volumes."
  type        = object({ count = optional(number, 3), type = optional(string, "i3en.2xlarge"), ebs_disks = optional(number, 0) })
  default     = {}

  validation {
    condition     = contains(range(0, 101), var.brokers.count) && contains(range(0, 12), var.brokers.ebs_disks)
    error_message = "Give 0 to 100 brokers, with 0 to 11 EBS disks."
  }
}

variable "workers" {
  description = "The client hosts."
  type        = object({ count = optional(number, 4), type = optional(string, "c5n.2xlarge") })
  default     = {}

  validation {
    condition     = contains(range(1, 201), var.workers.count)
    error_message = "Give 1 to 200 workers."
  }
}

variable "minio" {
  description = "The MinIO hosts, with disks as for brokers."
  type        = object({ count = optional(number, 0), type = optional(string, "i3en.2xlarge"), ebs_disks = optional(number, 0) })
  default     = {}

  validation {
    condition     = contains(range(0, 101), var.minio.count) && contains(range(0, 12), var.minio.ebs_disks)
    error_message = "Give 0 to 100 MinIO hosts, with 0 to 11 EBS disks."
  }
}

variable "coordinator_type" {
  description = "The host that runs Ansible, bin/benchmark, Prometheus and Grafana."
  type        = string
  default     = "m6i.large"
}

variable "ebs" {
  description = "Each gp3 data volume."
  type        = object({ gib = optional(number, 500), iops = optional(number, 3000), mibps = optional(number, 125) })
  default     = {}
}

variable "bucket" {
  description = "Makes an S3 bucket that brokers and workers reach by an instance role. Destroying the lab deletes its objects."
  type        = bool
  default     = false

  validation {
    condition     = !var.bucket || var.minio.count == 0
    error_message = "A lab has one store: choose the bucket or MinIO."
  }
}
