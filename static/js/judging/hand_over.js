// The page that is kept in the cache. The server lists its scripts, since they have to be kept with it.
import "./giving.js";

const cards = location.hash.slice(1);
if (/^\/judge\/[\w/-]+$/.test(cards)) location.replace(cards); // it was opened only to be cached
else opener?.postMessage("ready", "*");
