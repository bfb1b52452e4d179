// CSS cannot put a page's first and last headwords at its top, so pages are made up here before printing.
// The paper is not known until they are counted, so each size gets its own, and the style sheet picks.
(function () {
  if (!window.CSSMarginRule) return; // a browser that cannot number pages prints the plain columns
  const PAPERS = ["a4", "letter", "a5"];
  const SLACK = 6; // pixels, for rounding

  function make(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
  }

  function heightOf(element) {
    const style = getComputedStyle(element);
    return element.getBoundingClientRect().height + parseFloat(style.marginTop) + parseFloat(style.marginBottom);
  }

  function guide(blocks, title) {
    const entries = blocks.filter((block) => block.matches("p"));
    const [first, last] = [0, -1].map((at) => make("b", "", entries.at(at).querySelector("bdi").cloneNode(true)));
    return make("div", "guide", first, make("span", "", title), last);
  }

  /** The blocks of each page, filled column by column. A letter stays with its first entry. */
  function pagesOf(section, heading, paper) {
    const blocks = Array.from(section.querySelector(".entries").children, (block) => block.cloneNode(true));
    const top = guide(blocks, "");
    const ruler = make("div", `ruler ${paper}`, top, heading, make("div", "entries", ...blocks));
    section.append(ruler);
    const room = heightOf(ruler) - heightOf(top) - SLACK;
    const underHeading = room - heightOf(heading);
    const heights = blocks.map(heightOf);
    ruler.remove();

    const pages = [[]];
    let [column, used] = [0, 0];
    blocks.forEach((block, at) => {
      const needed = heights[at] + (block.matches("h3") ? heights[at + 1] : 0);
      const bound = !at || blocks[at - 1].matches("h3");
      if (!bound && used + needed > (column < 2 ? underHeading : room)) {
        used = 0;
        if (++column % 2 === 0) pages.push([]);
      }
      used += heights[at];
      pages.at(-1).push(block);
    });
    return pages;
  }

  function sheetsOf(section, paper) {
    const heading = section.querySelector("h2").cloneNode(true);
    return pagesOf(section, heading, paper).map((blocks, number) => {
      const top = guide(blocks, number ? heading.textContent : "");
      return make("div", `sheet ${paper}`, top, number ? "" : heading, make("div", "entries", ...blocks));
    });
  }

  function styledForPrint(measure) {
    const lists = Array.from(document.styleSheets[0].cssRules, (rule) => rule.media);
    const [screen, print] = ["screen", "print"].map((name) => lists.find((list) => list?.mediaText === name));
    [screen.mediaText, print.mediaText] = ["print", "screen"];
    try {
      measure();
    } finally {
      [screen.mediaText, print.mediaText] = ["screen", "print"];
    }
  }

  addEventListener("beforeprint", () =>
    styledForPrint(() => {
      for (const section of document.querySelectorAll("section:not(.made-up)")) {
        section.append(...PAPERS.flatMap((paper) => sheetsOf(section, paper)));
        section.classList.add("made-up");
      }
    }),
  );
})();
