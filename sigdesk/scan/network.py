"""The network's expert."""

MODEL = "scan-network"
PULL = 0.9
