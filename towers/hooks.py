from core.hooks import Hooks
from towers.campaign_file import load_city
from towers.catalog import catalog

# With the catalog read before the fork, every worker can deal the campaigns through an outage.
hooks = Hooks(initial_data={"city": load_city}, warm_up=catalog)
