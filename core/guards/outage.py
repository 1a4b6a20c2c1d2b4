_paused_until = 0.0
