terraform {
  required_version = ">= 1"
}

variable "max_size" {
  default = 10
}

locals {
  name = "${join("-", ["a", "}"])}"
  tags = {
    team = "net"
  }
}

# Keeps connections open.
resource "aws_db_proxy" "pool" {
  policy = <<EOT
resource "not" "this" {
EOT
}

data "aws_region" "here" {}

module "network" {
  source = "./network"
}

output "address" {
  value = aws_db_proxy.pool.endpoint
}
