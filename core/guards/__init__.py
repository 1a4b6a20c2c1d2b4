"""What stands between a request and the site: size, origin, rate limits, and a database that may be down."""
