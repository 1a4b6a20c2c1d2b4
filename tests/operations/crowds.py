from concurrent.futures import ThreadPoolExecutor

from harness.players import RemotePlayer

CLIENTS = 32


class Careful(RemotePlayer):
    def send(self, *args, **kwargs):
        page = super().send(*args, **kwargs)
        assert page.status < 500, page
        return page


def together(work, items):
    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(work, items))


def saved(page):
    return page.state == "won" and "not saved" not in page
