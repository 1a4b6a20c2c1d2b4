from core.hooks import Hooks
from core.leaderboards.campaign_stars import campaign_scores
from core.leaderboards.standings import update_standings

hooks = Hooks(players_changed=update_standings, leaderboard_scores=campaign_scores)
