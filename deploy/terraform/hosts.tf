locals {
  groups = {
    brokers    = merge(var.brokers, { prefix = "broker" })
    workers    = merge(var.workers, { prefix = "worker", ebs_disks = 0 })
    minio      = merge(var.minio, { prefix = "minio" })
    monitoring = { count = 1, type = var.coordinator_type, prefix = "coordinator", ebs_disks = 0 }
  }

  # The zeros keep the inventory, which is sorted by name, in the order of the numbers.
  hosts = merge([for name, group in local.groups : {
    for i in range(group.count) : format("%s-%03d", group.prefix, i + 1) => merge(group, { group = name })
  }]...)

  types = toset([for host in local.hosts : host.type])
}

data "aws_ec2_instance_type" "used" {
  for_each      = local.types
  instance_type = each.key
}

data "aws_ami" "ubuntu" {
  for_each    = local.types
  most_recent = true
  owners      = ["099720109477"] # Canonical

  filter {
    name = "name"
    values = [format("ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-%s-server-*",
    contains(data.aws_ec2_instance_type.used[each.key].supported_architectures, "arm64") ? "arm64" : "amd64")]
  }
}

resource "aws_key_pair" "lab" {
  key_name_prefix = "${var.name}-"
  public_key      = var.ssh_public_key
}

resource "aws_instance" "host" {
  for_each = local.hosts

  ami                    = data.aws_ami.ubuntu[each.value.type].id
  instance_type          = each.value.type
  key_name               = aws_key_pair.lab.key_name
  subnet_id              = aws_subnet.lab.id
  vpc_security_group_ids = concat([aws_security_group.lab.id], each.value.group == "monitoring" ? [aws_security_group.ssh.id] : [])
  iam_instance_profile   = var.bucket && each.value.group != "monitoring" ? aws_iam_instance_profile.store[0].name : null
  user_data              = file("${path.module}/${each.value.group == "monitoring" ? "coordinator.yaml" : "mount-disks"}")
  tags                   = { Name = "${var.name}-${each.key}" }

  # For downloads, in place of a NAT gateway. The security groups let nothing in.
  associate_public_ip_address = true

  metadata_options {
    http_tokens = "required"
  }

  root_block_device {
    volume_type = "gp3"
    volume_size = 100
    encrypted   = true
  }

  dynamic "ebs_block_device" {
    for_each = range(each.value.ebs_disks)

    content {
      device_name = "/dev/sd${substr("fghijklmnop", ebs_block_device.value, 1)}"
      volume_type = "gp3"
      volume_size = var.ebs.gib
      iops        = var.ebs.iops
      throughput  = var.ebs.mibps
      encrypted   = true
    }
  }

  lifecycle {
    # A newer image must not replace the hosts in the middle of a study.
    ignore_changes = [ami]
    # Changing the type in place would keep the image, and lose the mounts of instance-store disks.
    replace_triggered_by = [terraform_data.type[each.key]]
  }

  depends_on = [aws_route.internet]
}

resource "terraform_data" "type" {
  for_each         = local.hosts
  triggers_replace = each.value.type
}
