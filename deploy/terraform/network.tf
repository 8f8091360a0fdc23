data "aws_ec2_instance_type_offerings" "zones" {
  for_each      = local.types
  location_type = "availability-zone"

  filter {
    name   = "instance-type"
    values = [each.key]
  }
}

locals {
  zones = sort(setintersection([for offered in data.aws_ec2_instance_type_offerings.zones : offered.locations]...))
  zone  = var.zone != null ? var.zone : try(local.zones[0], "none")
}

resource "aws_vpc" "lab" {
  cidr_block = "10.80.0.0/16"
  tags       = { Name = var.name }
}

# One zone, since traffic between zones is slower, and is charged by the byte.
resource "aws_subnet" "lab" {
  vpc_id            = aws_vpc.lab.id
  cidr_block        = "10.80.0.0/22"
  availability_zone = local.zone

  lifecycle {
    precondition {
      condition     = contains(local.zones, local.zone)
      error_message = "Choose other instance types, or another zone. The zones that offer them all: [${join(", ", local.zones)}]."
    }
  }
}

resource "aws_internet_gateway" "lab" {
  vpc_id = aws_vpc.lab.id
}

resource "aws_route" "internet" {
  route_table_id         = aws_vpc.lab.main_route_table_id
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = aws_internet_gateway.lab.id
}

resource "aws_security_group" "lab" {
  name_prefix = "${var.name}-hosts-"
  description = "The hosts reach each other, and download packages"
  vpc_id      = aws_vpc.lab.id

  ingress {
    protocol  = "-1"
    from_port = 0
    to_port   = 0
    self      = true
  }

  egress {
    protocol    = "-1"
    from_port   = 0
    to_port     = 0
    cidr_blocks = ["0.0.0.0/0"]
  }
}

resource "aws_security_group" "ssh" {
  name_prefix = "${var.name}-ssh-"
  description = "SSH to the coordinator"
  vpc_id      = aws_vpc.lab.id

  ingress {
    protocol    = "tcp"
    from_port   = 22
    to_port     = 22
    cidr_blocks = [var.ssh_cidr]
  }
}
