// Runs before the page is drawn: marks that scripts work, and applies the reader's choice of light or dark.
"use strict";
{
  const page = document.documentElement;
  page.classList.add("scripted");

  // Some browsers refuse storage to a page opened from a file. The choice then lasts for that page only.
  const withStorage = (work) => {
    try {
      return work(localStorage);
    } catch {
      return null;
    }
  };
  const chosen = withStorage((storage) => storage.getItem("theme"));
  if (chosen) page.dataset.theme = chosen;

  addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme")?.addEventListener("click", () => {
      const now = page.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
      page.dataset.theme = now === "dark" ? "light" : "dark";
      withStorage((storage) => storage.setItem("theme", page.dataset.theme));
    });
    for (const block of document.querySelectorAll("pre.json")) block.textContent = indented(block.textContent);
  });

  // Works on the text, since parsing would round long numbers and reorder numeric keys.
  const indented = (json) => {
    let depth = 0;
    const line = () => "\n" + "  ".repeat(depth);
    return json.replace(/"(?:[^"\\]|\\.)*"|\{\}|\[\]|[{}[\],:]/g, (token) => {
      if (token === ",") return "," + line();
      if (token === ":") return ": ";
      if (token.length > 1) return token;
      depth += "{[".includes(token) ? 1 : -1;
      return "{[".includes(token) ? token + line() : line() + token;
    });
  };
}

// What the other scripts share.
const lootsmith = {
  root: document.documentElement.dataset.root,

  // Text as searches compare it: lower case, without accents or punctuation.
  plain: (text) =>
    text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim(),

  grouped: new Intl.NumberFormat("en").format,

  // Strings among the children stay text.
  element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  },

  // Data comes as a script, because a page opened from a file may not fetch.
  load: (src) =>
    new Promise((onload, onerror) => document.head.append(lootsmith.element("script", { src, onload, onerror }))),
};
