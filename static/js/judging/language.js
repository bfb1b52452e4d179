// Changes the page's language with no network, from the copies of itself that it carries.

const ATTRIBUTES = ["aria-label", "aria-current"];

/** The same list in every language, as long as no card has been drawn. */
function places(page) {
  const example = page.getElementById("example").content.querySelectorAll("*");
  const elements = [...page.querySelectorAll("title, #screen *, footer *"), ...example];
  return elements
    .filter((element) => !element.closest("noscript"))
    .map((element) => ({
      texts: [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE),
      attributes: ATTRIBUTES.map((name) => element.getAttributeNode(name)).filter(Boolean),
      fixed: Boolean(element.closest("[translate=no]")),
    }));
}

const wordings = JSON.parse(document.getElementById("wordings")?.textContent ?? "{}");
const own = places(document);

export function showIn(language) {
  if (!wordings[language] || language === document.documentElement.lang) return;
  const copy = new DOMParser().parseFromString(wordings[language], "text/html");
  places(copy).forEach(({ texts, attributes, fixed }, place) => {
    if (!fixed) texts.forEach((text, index) => (own[place].texts[index].data = text.data));
    attributes.forEach(({ value }, index) => (own[place].attributes[index].value = value));
  });
  document.documentElement.lang = language;
}
