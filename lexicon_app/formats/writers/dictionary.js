// Search and sound, in syntax that old phones read.
(function () {
  const byId = (id) => document.getElementById(id);
  const box = byId("finder").firstElementChild;
  const player = new Audio();
  const MOST = 100;
  // A phone's keyboard has no ɛ or ŋ, so their nearest plain letters find them too.
  const PLAIN = {};
  "a:ɑɐæ b:ɓβ c:ɕƈ d:ɖɗðđ e:ɛεəǝɜ f:ƒɸ g:ɡɠɢɣ h:ħɦ i:ɨɩɪı j:ɟʝʄ k:ƙ l:ɫɬɭł m:ɱ n:ɳɴ ng:ŋ ny:ɲ o:ɔωøɵ oe:œ r:ɹɽɾʀʁ s:ʂʃ ss:ß t:ʈθ u:ʉʊɯ v:ʋ x:χ y:ƴ z:ʐʑʒ"
    .split(" ")
    .forEach((rule) => Array.from(rule.split(":")[1]).forEach((sign) => (PLAIN[sign] = rule.split(":")[0])));

  const exact = (text) => text.toLowerCase().normalize("NFD").replace(/[’ʼꞌ]/g, "'");
  const loose = (text) =>
    exact(text.normalize("NFKD")) // ⁿ is n
      .replace(/[\u0300-\u036f\u1dc0-\u1dff'ʔʡʕːˈˌˁ=‐-]/g, "")
      .replace(/./g, (sign) => PLAIN[sign] || sign)
      .replace(/ng(?=[gk])|ny(?=[cdjt])/g, "n"); // people type ŋg as ng, and ɲj as nj

  const entries = Array.from(document.querySelectorAll("[data-find]"), (element) => {
    const text = "\n" + element.dataset.find + "\n";
    const spaced = exact(text).replace(/['=‐-]/g, " "); // lui meme for lui-même
    return { element, exact: exact(text), loose: loose(text + spaced) };
  });

  /** The whole word first, then those that begin with it, then those that hold it. */
  function matches(query) {
    const found = new Set();
    for (const [before, after] of [["\n", "\n"], ["\n", ""], [" ", ""], ["", ""]]) {
      for (const [way, wanted] of [["exact", exact(query)], ["loose", loose(query)]]) {
        for (const entry of entries) if (wanted && entry[way].includes(before + wanted + after)) found.add(entry.element);
      }
    }
    return Array.from(found);
  }

  function search() {
    const query = box.value.trim();
    const found = matches(query);
    byId("found").textContent = "";
    for (const element of found.slice(0, MOST)) byId("found").appendChild(element.cloneNode(true));
    if (found.length > MOST) byId("found").append("…");
    byId("nothing").hidden = !query || found.length > 0;
    document.querySelectorAll("header, section").forEach((part) => (part.hidden = Boolean(query)));
    scrollTo(0, 0);
  }

  box.addEventListener("input", search);
  document.addEventListener("click", (event) => {
    if (!event.target.dataset.sound) return;
    player.src = event.target.dataset.sound;
    player.play().catch(() => {}); // a second tap interrupts the first
  });
  byId("finder").hidden = false;
})();
