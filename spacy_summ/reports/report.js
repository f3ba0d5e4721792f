"use strict";
// What the other scripts share. The report's words reach the page only as text nodes.

const BATCH = 200; // items of a long list

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
// Offsets count code points, as Python's do.
const source = /[\ud800-\udfff]/.test(data.source) ? Array.from(data.source) : data.source;
const slice = (start, end) => [source.slice(start, end)].flat().join("");
const percent = (share) => `${Math.round(100 * share)}%`;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const blocks = data.blocks.map(([start, end, kind, level, cells]) => ({ start, end, kind, level, cells }));
const blockStarts = blocks.map((block) => block.start);
const blockAt = (offset) => indexAt(blockStarts, offset);
const sectionStarts = data.sections.map((section) => section.start);
const pageOf = (offset) => (data.pageStarts ? `page ${indexAt(data.pageStarts, offset) + 1}` : "");
const sentences = once(() =>
  data.sentences.map(([start, end, label, words]) => {
    words ??= slice(start, end).replace(/[ \n]+/g, " ");
    return { start, end, label, words, block: blockAt(start) };
  }),
);

/** For each view, the keys of what the reader has opened in it. */
const opened = {};

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function once(compute) {
  let value;
  return () => (value ??= compute());
}

/** The index of the last of the ascending `starts` that is not after `offset`. */
function indexAt(starts, offset) {
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= offset) low = middle;
    else high = middle;
  }
  return low;
}

/** `items` cut wherever `together` is false of two neighbours. */
function runs(items, together) {
  const found = [];
  for (const item of items) {
    if (found.length && together(found.at(-1).at(-1), item)) found.at(-1).push(item);
    else found.push([item]);
  }
  return found;
}

const link = (start, end, ...words) =>
  make("a", { className: "s", href: `#at-${start}-${end}` }, ...words);
const paragraph = (links) => make("p", { dir: "auto" }, ...links.flatMap((each) => [each, " "]));
const note = (words) => make("p", { className: "note" }, words);
const pageLabel = (offset) => make("span", { className: "page" }, pageOf(offset));

/** A disclosure whose content `fill` adds when it is first opened. The address keeps its `key`. */
function folder(key, title, fill, className = "") {
  const keys = opened[place.view];
  const body = make("div");
  const details = make("details", { className }, make("summary", {}, ...title), body);
  const filled = once(() => fill(body) ?? true);
  details.dataset.key = key;
  if ((details.open = keys.has(key))) filled();
  details.firstChild.addEventListener("click", filled);
  details.addEventListener("toggle", () => {
    if (details.open) filled();
    if (details.open === keys.has(key) || !details.isConnected) return;
    keys[details.open ? "add" : "delete"](key);
    keepAddress();
  });
  return details;
}

function inBatches(key, parent, items, render, from = 0) {
  const keys = opened[place.view];
  const rendered = items.slice(from, from + BATCH).map(render);
  const next = () => inBatches(key, parent, items, render, from + BATCH);
  const left = items.length - from - BATCH;
  parent.append(...rendered);
  if (left > 0 && keys.has(`${key}m${from}`)) next();
  else if (left > 0) {
    const more = make("button", { className: "more" }, `Show more (${left})`);
    more.onclick = () => {
      more.remove();
      keys.add(`${key}m${from}`);
      next().querySelector("a, summary")?.focus();
      keepAddress();
    };
    parent.append(more);
  }
  return rendered[0];
}

const isRow = (index) => blocks[index]?.kind === "row";
const NUMBER = /^[\s(+\-–—−$£€¥]*(?:\d[\d\s.,]*[)%a-z]{0,3})?\s*$/;

/** The rows with these numbers, under their table's column heads. `show` makes a cell's content. */
function table(rows, show) {
  let first = rows[0];
  while (isRow(first) && blocks[first].level !== 0 && isRow(first - 1)) first -= 1;
  const heads = [];
  for (; first >= 0 && isRow(first) && blocks[first].level === 0; first -= 1) {
    if (!rows.includes(first)) heads.unshift(first);
  }
  const shown = [...heads, ...rows].filter((index) => blocks[index].cells.length);
  const width = shown.reduce((most, index) => Math.max(most, blocks[index].cells.length), 1);
  const body = make("tbody");
  for (const index of shown) {
    const { cells, level } = blocks[index];
    const made = cells.map((words, column) => {
      const className = column && NUMBER.test(words) ? "number" : "";
      const kind = level === 0 ? { scope: "col" } : { className };
      return make(level === 0 ? "th" : "td", kind, ...show(words, blocks[index], column));
    });
    if (made.length === 1) made[0].colSpan = width;
    body.append(make("tr", {}, ...made));
  }
  return make("div", { className: "table" }, make("table", { dir: "auto" }, body));
}

/** A table in a view: the first cell with words in each row leads to the source. */
const linkedTable = (rows, show = (words) => [words]) =>
  table(rows, (words, { start, end, cells }, column) =>
    column === cells.findIndex(Boolean) ? [link(start, end, ...show(words))] : show(words),
  );
