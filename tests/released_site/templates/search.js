// The search box: a plain scan of assets/search-index.js on each key, best match first.
"use strict";
{
  const { root, plain, grouped, element, load } = lootsmith;
  const MOST = 12;
  const input = document.getElementById("search");
  const list = document.getElementById("results");
  const box = list?.parentElement;
  let loading = null;
  let entries = null;
  let vocabulary = null; // The words of all the names, each once.
  let active = 0;

  const prepare = () =>
    (loading ??= load(root + "assets/search-index.js").then(() => {
      const { labels, icons, rows } = lootsmith.index;
      const plainLabels = labels.map(plain);
      const numbers = new Map();
      const numberOf = (word) => numbers.get(word) ?? numbers.set(word, numbers.size).get(word);
      entries = rows.map(([name, id, path, label, icon, tags]) => {
        const key = plain(name);
        const others = `${plain(`${id} ${tags}`)} ${plainLabels[label]}`;
        const words = key.split(" ").map(numberOf);
        return { name, id, path, label: labels[label], icon: icons[icon], key, words, others };
      });
      vocabulary = [...numbers.keys()];
    }));

  // The fewest edits, a swap of neighbours being one, that turn `typed` into the start of `word`. Gives up past `most`.
  const typos = (typed, word, most, i = 0, j = 0) => {
    while (i < typed.length && typed[i] === word[j]) i++, j++;
    if (i === typed.length) return 0;
    if (!most) return Infinity;
    const isSwap = typed[i] === word[j + 1] && typed[i + 1] === word[j];
    return 1 + Math.min(
      typos(typed, word, most - 1, i + 1, j + 1),
      typos(typed, word, most - 1, i + 1, j),
      typos(typed, word, most - 1, i, j + 1),
      isSwap ? typos(typed, word, most - 1, i + 2, j + 2) : Infinity,
    );
  };

  // How badly each word of the vocabulary fits one that was typed.
  const misfits = (typed) => {
    const most = /^\d+$/.test(typed) || typed.length < 4 ? 0 : typed.length < 8 ? 1 : 2;
    return vocabulary.map((word) => {
      const at = word.indexOf(typed);
      if (at === 0) return word === typed ? 0 : 1;
      if (at > 0 && typed.length > 1) return 3;
      return most && word.length >= typed.length - most ? 6 + 4 * typos(typed, word, most) : Infinity;
    });
  };

  // The best few, and how many match. A word may also be found in the id, the tags or the type, which counts for less.
  const find = (text) => {
    const query = plain(text);
    const typed = query.split(" ").slice(0, 8).map((word) => ({ word, fits: misfits(word) }));
    const best = [];
    let count = 0;
    for (const entry of entries) {
      let score = entry.key === query ? -3 : entry.key.startsWith(query) ? -0.5 : 0;
      for (let i = 0; i < typed.length && score < Infinity; i++) {
        let fit = Infinity;
        for (let j = 0; j < entry.words.length; j++) fit = Math.min(fit, typed[i].fits[entry.words[j]]);
        score += fit > 5 && entry.others.includes(typed[i].word) ? 5 : fit;
      }
      if (!query) score = entry.name.includes(text) ? 0 : Infinity;
      if (entry.name === text || entry.id === text) score = Math.min(score, -2) - 1;
      if (score === Infinity) continue;
      count++;
      score += entry.key.length / 1000;
      if (best.length === MOST && score >= best[MOST - 1].score) continue;
      best.splice(best.findLastIndex((other) => other.score <= score) + 1, 0, { score, entry });
      best.length = Math.min(best.length, MOST);
    }
    return [best.map(({ entry }) => entry), count];
  };

  const open = (isOpen) => {
    box.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
    if (!isOpen) input.removeAttribute("aria-activedescendant");
  };

  const choose = (index) => {
    const options = [...list.children];
    if (!options.length) return input.removeAttribute("aria-activedescendant");
    active = (index + options.length) % options.length;
    options.forEach((option, at) => option.setAttribute("aria-selected", at === active));
    input.setAttribute("aria-activedescendant", options[active].id);
  };

  const option = ({ name, path, label, icon }, index) => {
    const picture = icon ? element("img", { src: root + icon, alt: "" }) : element("span", { className: "blank" });
    const properties = { href: root + path, id: `result-${index}`, role: "option", tabIndex: -1 };
    return element("a", properties, picture, element("b", {}, name), element("small", {}, label));
  };

  const update = () => {
    if (!entries) return prepare().then(update);
    const text = input.value.trim();
    const [best, count] = text ? find(text) : [[], 0];
    list.replaceChildren(...best.map(option));
    const tally = count > MOST ? `The best ${MOST} of ${grouped(count)}` : `${count} found`;
    box.lastElementChild.textContent = count ? tally : "Nothing matches.";
    choose(0);
    open(text !== "");
  };

  const onKey = async (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      if (box.hidden) return update();
      choose(active + (event.key === "ArrowDown" ? 1 : -1));
      list.children[active]?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") {
      if (box.hidden) await update();
      list.children[active]?.click();
    } else if (event.key === "Escape") {
      open(false);
    }
  };

  if (input) {
    input.addEventListener("focus", update);
    input.addEventListener("input", update);
    input.addEventListener("keydown", onKey);
    input.addEventListener("blur", () => open(false));
    box.addEventListener("mousedown", (event) => event.preventDefault()); // Keeps the list open for the click.
    addEventListener("keydown", (event) => {
      const isTyping = event.target.matches?.("input:not([type=checkbox]), select, textarea");
      if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      input.select();
      input.focus();
    });
    if (!root) prepare(); // On the home page, searching is what people came for.
  }
}
