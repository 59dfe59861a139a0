// Search, copy buttons and the folding menu. Every page can be read without them.
"use strict";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A pattern that finds any of the terms, as they stand, and captures it. */
function anyOf(terms) {
  const literals = terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`(${literals.join("|")})`, "gi");
}

/** The sections that hold the most of the terms. Among those, a match in a title counts most. */
function find(terms) {
  const patterns = terms.map((term) => anyOf([term]));
  const scored = searchIndex.map((section) => {
    const scores = patterns.map((pattern) => {
      const count = (text) => (text.match(pattern) ?? []).length;
      return 10 * count(section.title) + 2 * count(section.page) + Math.min(count(section.text), 5);
    });
    return { section, held: scores.filter(Boolean).length, score: scores.reduce((a, b) => a + b) };
  });
  const most = Math.max(1, ...scored.map(({ held }) => held));
  return scored
    .filter(({ held }) => held === most)
    .sort((a, b) => b.score - a.score)
    .map(({ section }) => section);
}

/** The words around the whole phrase if the text has it, and otherwise around its first term. */
function excerpt(text, terms) {
  const pattern = anyOf(terms);
  const phrase = text.search(anyOf([terms.join(" ")]));
  const start = text.lastIndexOf(" ", (phrase < 0 ? text.search(pattern) : phrase) - 50) + 1;
  const end = start + 170;
  const shown = `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
  return shown.split(pattern).map((part, i) => (i % 2 === 1 ? element("mark", {}, part) : part));
}

function resultFor({ page, title, url, text }, terms) {
  const heading = element("strong", {}, title === page ? page : `${page} › ${title}`);
  const words = element("span", {}, ...excerpt(text, terms));
  return element("li", {}, element("a", { href: url }, heading, words));
}

function setUpSearch(form) {
  const input = form.querySelector("input");
  const panel = form.querySelector(".results");
  const links = () => [...panel.querySelectorAll("a")];

  function update() {
    const terms = input.value.split(/\s+/).filter(Boolean);
    panel.hidden = terms.length === 0;
    const found = panel.hidden ? [] : find(terms);
    const shown = found.slice(0, 20).map((section) => resultFor(section, terms));
    panel.querySelector("ol").replaceChildren(...shown);
    panel.querySelector("p").textContent =
      found.length === 1 ? "1 section" : `${found.length || "No"} sections`;
  }

  function moveFocus(step) {
    const stops = [input, ...links()];
    stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
  }

  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    links()[0]?.click();
  });
  form.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      moveFocus(step);
    } else if (event.key === "Escape") {
      input.focus();
      panel.hidden = true;
    }
  });
  document.addEventListener("click", ({ target }) => {
    if (target !== input) panel.hidden = true;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === input) return;
    event.preventDefault();
    input.focus();
  });

  form.hidden = false;
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  update();
}

/** Sets off the lines that start with "#" and a word, such as directives, and the comments. */
function colourShell(code) {
  const parts = code.textContent.split(/(^#[A-Z]+ .*?(?= +# |$))|((?:^| )#[ !].*$)/m);
  const kinds = ["", "directive", "comment"];
  code.replaceChildren(
    ...parts.flatMap((part, i) => (part ? element("span", { className: kinds[i % 3] }, part) : [])),
  );
}

function addCopyButton(pre) {
  const button = element("button", { type: "button", ariaLive: "polite" }, "Copy");
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(pre.textContent.trimEnd());
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
  const listing = element("div", { className: "listing" });
  pre.replaceWith(listing);
  listing.append(pre, button);
}

/** Such a cell is an amount with its unit, which should stay on one line. */
function isShort(cell) {
  return /^\d/.test(cell.textContent) && cell.textContent.length <= 18;
}

function foldMenuWhenNarrow(menu) {
  const narrow = matchMedia("(max-width: 52rem)");
  const fit = () => (menu.open = !narrow.matches);
  narrow.addEventListener("change", fit);
  fit();
}

setUpSearch(document.querySelector("form[role=search]"));
foldMenuWhenNarrow(document.querySelector(".contents details"));
document.querySelectorAll("code.language-bash").forEach(colourShell);
document.querySelectorAll("td").forEach((cell) => cell.classList.toggle("short", isShort(cell)));
if (navigator.clipboard) document.querySelectorAll("pre").forEach(addCopyButton);
