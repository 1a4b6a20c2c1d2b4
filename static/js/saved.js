// What this browser keeps. Storage may be refused, and then the address alone holds the game.

const MOST = 30;

function read(name) {
  try {
    return JSON.parse(localStorage.getItem(name)) ?? {};
  } catch {
    return {};
  }
}

// An empty value removes the key.
function write(name, key, value) {
  const others = Object.entries(read(name)).filter(([other]) => other !== key);
  try {
    localStorage.setItem(name, JSON.stringify(Object.fromEntries([...others, [key, value || undefined]].slice(-MOST))));
  } catch {}
}

export const unfinished = {
  get: (path) => read("unfinished")[path],
  set: (path, point) => write("unfinished", path, point),
};

// Unanswered steps may hold a finish, so those left behind by Back, Restart or a closed tab are sent later.
let current = String(Math.random());

export const outbox = {
  put: (address) => write("outbox", current, address),
  startNew: () => (current = String(Math.random())),
  async flush(signal) {
    for (const [key, address] of Object.entries(read("outbox"))) {
      if (key === current) continue;
      const response = await fetch(address, { signal, cache: "no-store" });
      if (response.status >= 500) return;
      const path = address.slice(0, address.lastIndexOf("/"));
      const isOver = (await response.text()).includes('data-state="won"');
      if (isOver && unfinished.get(path)?.address === address) unfinished.set(path, null);
      write("outbox", key, null);
    }
  },
};
