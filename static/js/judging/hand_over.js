// The page that is kept in the cache. The server lists its scripts, since they have to be kept with it.
import "./giving.js";

const cards = location.hash.slice(1);
if (/^\/judge\/[\w/-]+(\?session=\d+)?$/.test(cards)) {
  // It was opened only to be cached. Another port is the same site, for which browsers keep a copy apart.
  fetch(location.pathname)
    .then((response) => response.text())
    .finally(() => location.replace(cards));
} else opener?.postMessage("ready", "*");
