"""Running a site: preparing its data, serving it, backing it up. Also what our commands share."""
