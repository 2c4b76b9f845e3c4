// The search box: the best few results on each key, and a link to them all.
"use strict";
{
  const { root, element, load, say } = lootsmith;
  const MOST = 10;
  const input = document.getElementById("search");
  const list = document.getElementById("results");
  const box = list?.parentElement;
  let find = null;
  let active = 0;

  const prepare = async () => {
    await load(`${root}assets/search-results.js`);
    find = await lootsmith.results.finder();
  };

  const open = (isOpen) => {
    box.hidden = !isOpen;
    list.hidden = !list.children.length;
    input.setAttribute("aria-expanded", isOpen && !list.hidden);
    if (!isOpen) input.removeAttribute("aria-activedescendant");
  };

  const choose = (index) => {
    const options = [...list.children];
    if (!options.length) return input.removeAttribute("aria-activedescendant");
    active = (index + options.length) % options.length;
    options.forEach((option, at) => option.setAttribute("aria-selected", at === active));
    input.setAttribute("aria-activedescendant", options[active].id);
  };

  const show = (links, status) => {
    links.forEach((link, index) => {
      Object.assign(link, { id: `result-${index}`, tabIndex: -1 }).setAttribute("role", "option");
    });
    list.replaceChildren(...links);
    box.lastElementChild.textContent = status;
    choose(0);
    open(input.value.trim() !== "" && document.activeElement === input);
  };

  const update = async () => {
    try {
      if (!find) await prepare();
    } catch {
      return show([], say("searchFailed"));
    }
    const q = input.value.trim();
    const found = find(q);
    const links = found.results.slice(0, MOST).map(lootsmith.results.link);
    const href = `${root}search.html?${new URLSearchParams({ q })}`;
    if (found.results.length > 1) links.push(element("a", { href, className: "all" }, say("seeAll")));
    show(links, lootsmith.results.tally(found));
  };

  const onKey = async (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      if (box.hidden) return update();
      choose(active + (event.key === "ArrowDown" ? 1 : -1));
      list.children[active]?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") {
      if (box.hidden || !find) await update();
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
    // On the home page, searching is what people came for. Elsewhere they may have begun before this script came.
    if (!root || document.activeElement === input) update();
  }

  addEventListener("keydown", (event) => {
    const field = document.getElementById("query") ?? input;
    const isTyping = event.target.matches?.("input:not([type=checkbox]), select, textarea");
    if (event.key !== "/" || !field || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.select();
    field.focus();
  });
}
