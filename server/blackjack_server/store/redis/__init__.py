"""The store on Redis or a Redis Cluster."""
