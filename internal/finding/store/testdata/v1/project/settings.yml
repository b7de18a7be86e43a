server:
  keepalive: 30
