// Lets the reader choose the level that a page's figures are for. Each figure carries its text for every level.
"use strict";
{
  const choice = document.getElementById("level");
  const levels = choice.dataset.levels.split(" ");
  choice.append(...levels.map((level) => new Option(level)));

  const show = () => {
    for (const figure of document.querySelectorAll("[data-by-level]")) {
      figure.textContent = figure.dataset.byLevel.split("|")[choice.selectedIndex];
    }
    for (const mention of document.querySelectorAll("[data-level]")) mention.textContent = choice.value;
  };

  // The choice is kept, so that the other end of a link gives the same figure. A browser may refuse storage.
  const recall = () => {
    try {
      choice.selectedIndex = Math.max(0, levels.indexOf(localStorage.getItem("level")));
    } catch {}
    show();
  };
  choice.addEventListener("change", () => {
    show();
    try {
      localStorage.setItem("level", choice.value);
    } catch {}
  });
  recall();
  addEventListener("pageshow", recall);
}
