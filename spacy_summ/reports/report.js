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
  details.fill = filled; // "toggle" comes later than those who need the content at once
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
