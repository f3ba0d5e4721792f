"""Many tasks: batches, worker processes, Ray and the service."""
