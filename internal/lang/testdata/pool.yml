name: pool
on: [push]
jobs:
  # Runs the tests.
  test:
    strategy:
      matrix:
        go: [1.25.x]
    steps:
    - run: echo it's [
script: |
  not: a key
hosts:
- name: First host
  port: 1
- plain
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pool
spec:
  replicas: 2
