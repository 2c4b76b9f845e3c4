// The page of all results. Its address holds the query, the kind and how many are shown.
"use strict";
{
  const { root, element, load, say } = lootsmith;
  const PAGE = 50;
  const input = document.getElementById("query");
  const part = (selector) => document.querySelector(`.results ${selector}`);
  const [chips, list, status, more] = [".chips", "ol", "[role=status]", ".show-more"].map(part);
  const asked = new URLSearchParams(location.search);
  let kind = asked.get("kind") ?? "";
  let shown = Math.max(+asked.get("rows") || 0, PAGE);
  let find = null;

  const kindOf = ({ path }) => path.split("/")[0];

  const remember = () => {
    const state = Object.entries({ q: input.value.trim(), kind, rows: shown > PAGE && shown });
    const address = new URL(location);
    address.search = new URLSearchParams(state.filter(([, value]) => value));
    history.replaceState(history.state, "", address);
  };

  const chip = (key, text) => {
    const onclick = () => {
      [kind, shown] = [key, PAGE];
      draw();
      chips.querySelector("[aria-pressed=true]").focus();
    };
    const button = element("button", { type: "button", onclick }, text);
    button.setAttribute("aria-pressed", key === kind);
    return button;
  };

  const draw = () => {
    const found = find(input.value.trim());
    const counts = new Map();
    for (const key of found.results.map(kindOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
    if (!counts.has(kind)) kind = "";
    const names = new Map(lootsmith.index.kinds);
    const kinds = [...counts].map(([key, count]) => chip(key, say("kindCount", { kind: names.get(key), count })));
    chips.replaceChildren(...(kinds.length > 1 ? [chip("", say("allKinds")), ...kinds] : []));

    const results = found.results.filter((result) => !kind || kindOf(result) === kind);
    list.replaceChildren(...results.slice(0, shown).map((result) => element("li", {}, lootsmith.results.link(result))));
    list.hidden = !results.length;
    more.hidden = results.length <= shown;
    status.textContent = input.value.trim() && lootsmith.results.tally({ ...found, results });
    remember();
  };

  const update = async () => {
    try {
      if (!find) await load(`${root}assets/search-results.js`);
      find ??= await lootsmith.results.finder();
    } catch {
      status.textContent = say("searchFailed");
      return;
    }
    draw();
  };

  input.value = asked.get("q") ?? "";
  input.addEventListener("input", () => {
    shown = PAGE;
    update();
  });
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    update().then(() => list.querySelector("a")?.focus());
  });
  more.addEventListener("click", () => {
    const first = shown;
    shown *= 2;
    draw();
    list.children[first].firstChild.focus({ preventScroll: true });
  });

  // Browsers restore the scrolling before the results are there, and do not restore the focus.
  const keepPlace = () => {
    const result = [...list.children].indexOf(document.activeElement.parentElement);
    history.replaceState({ scrollY, result }, "");
  };
  const restorePlace = () => {
    if (history.state?.scrollY) scrollTo(0, history.state.scrollY);
    list.children[history.state?.result]?.firstChild.focus({ preventScroll: true });
  };
  list.addEventListener("click", keepPlace);
  addEventListener("beforeunload", keepPlace);

  if (input.value) update().then(restorePlace);
  else input.focus();
}
