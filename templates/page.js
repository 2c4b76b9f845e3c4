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
    for (const box of document.querySelectorAll(".scroll")) overflows.observe(box);
  });

  // A keyboard can scroll only what can take the focus.
  const overflows = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });

  // A script of the page that fails to load is asked for once more. After that, the page shows what it has.
  addEventListener("error", ({ target }) => target.defer && lootsmith.load(target.src).catch(() => {}), true);
  addEventListener("load", () => page.classList.add("loaded"));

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

// What the other scripts share. words.js adds to it.
const lootsmith = {
  root: document.documentElement.dataset.root,

  // Text as searches compare it: lower case, without accents or punctuation, and katakana as hiragana. A number keeps
  // its sign.
  plain(text) {
    const unaccented = { ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", ł: "l", þ: "th", ı: "i", ς: "σ", "−": "-" };
    const folded = text.normalize("NFKD").toLowerCase().replace(/[\p{M}\p{Cf}'’ـ]/gu, "");
    return folded
      .replace(/[ßæœøđðłþıς−]/g, (letter) => unaccented[letter])
      .replace(/[ァ-ヶ]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) - 0x60))
      .replace(/([\p{L}\p{N}])-/gu, "$1 ")
      .match(/[+-]\d[\p{L}\p{N}]*|[\p{L}\p{N}]+/gu)
      ?.join(" ") ?? "";
  },

  // Strings among the children stay text.
  element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  },

  // Runs a script once. Data comes this way too, because a page opened from a file may not fetch.
  loads: new Map(),
  load(src) {
    const { loads, element } = lootsmith;
    if (!loads.has(src)) {
      const loading = new Promise((onload, onerror) => document.head.append(element("script", { src, onload, onerror })));
      loading.catch(() => loads.delete(src)); // So that the next call tries again.
      loads.set(src, loading);
    }
    return loads.get(src);
  },
};
