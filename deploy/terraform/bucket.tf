resource "aws_s3_bucket" "store" {
  count         = var.bucket ? 1 : 0
  bucket_prefix = "${var.name}-"
  force_destroy = true
}

resource "aws_s3_bucket_public_access_block" "store" {
  count                   = var.bucket ? 1 : 0
  bucket                  = aws_s3_bucket.store[0].id
  block_public_acls       = true
  block_public_policy     = true
  ignore_public_acls      = true
  restrict_public_buckets = true
}

resource "aws_vpc_endpoint" "s3" {
  count           = var.bucket ? 1 : 0
  vpc_id          = aws_vpc.lab.id
  service_name    = "com.amazonaws.${var.region}.s3"
  route_table_ids = [aws_vpc.lab.main_route_table_id]
}

resource "aws_iam_role" "store" {
  count       = var.bucket ? 1 : 0
  name_prefix = "${var.name}-"

  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "store" {
  count = var.bucket ? 1 : 0
  role  = aws_iam_role.store[0].id

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = ["s3:ListBucket", "s3:ListBucketMultipartUploads"]
        Resource = aws_s3_bucket.store[0].arn
      },
      {
        Effect   = "Allow"
        Action   = ["s3:GetObject", "s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload", "s3:ListMultipartUploadParts"]
        Resource = "${aws_s3_bucket.store[0].arn}/*"
      },
    ]
  })
}

resource "aws_iam_instance_profile" "store" {
  count       = var.bucket ? 1 : 0
  name_prefix = "${var.name}-"
  role        = aws_iam_role.store[0].name
}
