// What the search box and the page of results share: loading the index, and how a result and a count are shown.
"use strict";
{
  const { root, element, load, say } = lootsmith;
  let find = null;

  lootsmith.results = {
    // Resolves to the function that ranks entries.
    async finder() {
      if (!find) await Promise.all(["search-index.js", "search-rank.js"].map((name) => load(`${root}assets/${name}`)));
      return (find ??= lootsmith.searcher(lootsmith.index));
    },

    link({ name, path, note, label, icon }) {
      const picture = icon ? element("img", { src: root + icon, alt: "" }) : element("span", { className: "blank" });
      const below = note ? [" ", element("small", { className: "note" }, note)] : [];
      return element("a", { href: root + path }, picture, element("b", {}, name), " ", element("small", {}, label), ...below);
    },

    tally({ results, isPartial }) {
      return say(!results.length ? "nothingFound" : isPartial ? "partlyFound" : "found", { count: results.length });
    },
  };
}
