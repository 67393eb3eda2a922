"""Speed and memory, each beside a peer or a baseline from the same run: `python -m benchmarks`."""
