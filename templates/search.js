// The search box: a plain scan of assets/search-index.js on each key, best match first.
"use strict";
{
  const { root, plain, element, load } = lootsmith;
  const MOST = 12;
  const input = document.getElementById("search");
  const list = document.getElementById("results");
  const box = list?.parentElement;
  let loading = null;
  let entries = null;
  let active = 0;

  const prepare = () =>
    (loading ??= load(root + "assets/search-index.js").then(() => {
      const { labels, icons, rows } = lootsmith.index;
      const plainLabels = labels.map(plain);
      entries = rows.map(([name, id, path, label, icon, tags]) => {
        const key = plain(name);
        const others = `${plain(`${id} ${tags}`)} ${plainLabels[label]}`.split(" ");
        return { name, id, path, label: labels[label], icon: icons[icon], key, words: key.split(" "), others };
      });
    }));

  // The fewest edits, a swap of neighbours being one, that turn `typed` into the start of `word`.
  const typos = (typed, word, most) => {
    if (word.length < typed.length - most) return Infinity;
    const length = Math.min(word.length, typed.length + most);
    let before = null;
    let last = Array.from({ length: length + 1 }, (_, index) => index);
    for (let i = 1; i <= typed.length; i++) {
      const row = [i];
      for (let j = 1; j <= length; j++) {
        row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (typed[i - 1] !== word[j - 1]));
        const swapped = i > 1 && j > 1 && typed[i - 1] === word[j - 2] && typed[i - 2] === word[j - 1];
        if (swapped) row[j] = Math.min(row[j], before[j - 2] + 1);
      }
      if (Math.min(...row) > most) return Infinity;
      [before, last] = [last, row];
    }
    return Math.min(...last);
  };

  // How badly each word fits one that was typed. Names share their words, so each is judged once.
  const judge = (typed) => {
    const most = /^\d+$/.test(typed) || typed.length < 4 ? 0 : typed.length < 8 ? 1 : 2;
    const known = new Map();
    const misfit = (word) => {
      if (word.startsWith(typed)) return word === typed ? 0 : 1;
      if (typed.length > 1 && word.includes(typed)) return 3;
      return most ? 6 + 4 * typos(typed, word, most) : Infinity;
    };
    return (words) => {
      let best = Infinity;
      for (const word of words) {
        if (!known.has(word)) known.set(word, misfit(word));
        best = Math.min(best, known.get(word));
      }
      return best;
    };
  };

  const find = (text) => {
    const query = plain(text);
    const judges = query.split(" ").map(judge);
    const found = [];
    for (const entry of entries) {
      let score = entry.key === query ? -3 : entry.key.startsWith(query) ? -0.5 : 0;
      for (const misfit of judges) {
        const inName = misfit(entry.words);
        score += inName <= 4 ? inName : Math.min(inName, 4 + misfit(entry.others));
        if (score === Infinity) break;
      }
      if (!query) score = entry.name.includes(text) ? 0 : Infinity;
      if (entry.name === text || entry.id === text) score = Math.min(score, -2) - 1;
      if (score < Infinity) found.push([score + entry.key.length / 1000, entry]);
    }
    return found.sort((a, b) => a[0] - b[0]).map(([, entry]) => entry);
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
    const found = text ? find(text) : [];
    list.replaceChildren(...found.slice(0, MOST).map(option));
    const count = found.length.toLocaleString("en");
    const tally = found.length > MOST ? `The best ${MOST} of ${count}` : `${count} found`;
    box.lastElementChild.textContent = found.length ? tally : "Nothing matches.";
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
