"use strict";
// The report's words reach the page only as text nodes. Each view is built when it is first opened.

const SHEET = 4000; // characters shown at once, of a text without pages
const BATCH = 200; // items of a long list
const DEEPEST = 8; // levels of indentation
const STRIP = 80; // cells
// Lines of prose that are wider than the panel would be ragged. Rows of tables keep their breaks.
const LONG_WRAP = /\n(?=.)(?<=.{55}\n)(?:(?<![\d)] ?\n)|(?=[a-z]))/g;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
// Offsets count code points, as Python's do.
const source = /[\ud800-\udfff]/.test(data.source) ? Array.from(data.source) : data.source;
const slice = (start, end) => [source.slice(start, end)].flat().join("");
const percent = (share) => `${Math.round(100 * share)}%`;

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

// The source

const sheets = data.pageStarts ?? [0];
while (!data.pageStarts && sheets.at(-1) + SHEET < source.length) {
  const from = sheets.at(-1) + SHEET;
  const lineEnd = source.slice(from, from + SHEET / 4).indexOf("\n");
  sheets.push(from + lineEnd + 1);
}
const pageOf = (offset) => (data.pageStarts ? `page ${indexAt(sheets, offset) + 1}` : "");
let shown = [0, 0];
let chosen = null;

function showSheets(first, last, start = sheets[first], end = start) {
  const [from, to] = [sheets[first], sheets[last + 1] ?? source.length];
  const plain = (a, b) => slice(a, b).replaceAll("\f", "\n\n").replace(/[\0-\x08\x0e-\x1f]/g, "");
  const parts = [plain(from, start), plain(start, end), plain(end, to)];
  const [before, words, after] = parts.join("\0").replace(LONG_WRAP, " ").split("\0");
  const mark = make("mark", {}, words);
  byId("sheet").replaceChildren(before, mark, after);
  byId("sheet").scrollTop = mark.offsetTop - byId("sheet").clientHeight / 3;
  const unit = data.pageStarts ? "page" : "part";
  const range = first < last ? `${unit}s ${first + 1}–${last + 1}` : `${unit} ${first + 1}`;
  byId("place").textContent = `Source, ${range} of ${sheets.length}`;
  byId("previous").disabled = first === 0;
  byId("next").disabled = last === sheets.length - 1;
  shown = [first, last];
}

function closeSource() {
  byId("source").classList.remove("open");
  chosen?.focus();
}

document.addEventListener("click", (event) => {
  const sentence = event.target.closest("a.s");
  if (!sentence) return;
  event.preventDefault();
  chosen?.removeAttribute("aria-current");
  (chosen = sentence).setAttribute("aria-current", "true");
  const [start, end] = sentence.hash.split("-").slice(1).map(Number);
  byId("source").classList.add("open");
  showSheets(indexAt(sheets, start), indexAt(sheets, end - 1), start, end);
  byId("source").focus({ preventScroll: true });
});
document.addEventListener("keydown", (event) => event.key === "Escape" && closeSource());
byId("close").onclick = closeSource;
byId("previous").onclick = () => showSheets(shown[0] - 1, shown[0] - 1);
byId("next").onclick = () => showSheets(shown[1] + 1, shown[1] + 1);

// Parts of the views

const link = (start, end, ...words) =>
  make("a", { className: "s", href: `#at-${start}-${end}` }, ...words);
const paragraph = (links) => make("p", { dir: "auto" }, ...links.flatMap((each) => [each, " "]));
const note = (words) => make("p", { className: "note" }, words);

function passages(found) {
  if (!found.length) return note("No prose to summarize here.");
  return make("div", { className: "prose" }, paragraph(found.map((each) => link(...each))));
}

/** A disclosure whose content `fill` adds when it is first opened. */
function folder(title, fill, className = "") {
  const body = make("div");
  const details = make("details", { className }, make("summary", {}, ...title), body);
  const filled = once(() => fill(body) ?? true);
  details.firstChild.addEventListener("click", filled);
  details.addEventListener("toggle", filled);
  return details;
}

function inBatches(parent, items, render, from = 0) {
  const rendered = items.slice(from, from + BATCH).map(render);
  parent.append(...rendered);
  if (from + BATCH < items.length) {
    const more = make("button", { className: "more" }, `Show more (${items.length - from - BATCH})`);
    more.onclick = () => {
      more.remove();
      inBatches(parent, items, render, from + BATCH).querySelector("a, summary")?.focus();
    };
    parent.append(more);
  }
  return rendered[0];
}

function sectionFolders(parent, fill) {
  inBatches(parent, [...data.sections.entries()], ([index, section]) =>
    folder([make("small", {}, pageOf(section.start)), section.title], (body) => {
      fill(body, section, index);
    }),
  );
}

function tinted(element, topic) {
  element.style.setProperty("--topic", `hsl(${(212 + 137.5 * topic) % 360} 60% 48%)`);
  return element;
}

const topicAt = (offset) => data.topics.topic[indexAt(data.topics.starts, offset)];
const topicName = (topic, count) => data.topics.words[topic]?.slice(0, count).join(", ") ?? "";
const dot = (title = "") => make("span", { className: "dot", title });
const xml = once(() => new DOMParser().parseFromString(data.xml, "application/xml"));

function xmlLink(element) {
  const words = [...element.childNodes].map((node) =>
    node.tagName
      ? make("span", { className: "marked", title: node.tagName }, node.textContent)
      : node.textContent,
  );
  return link(element.getAttribute("start"), element.getAttribute("end"), ...words);
}

function strip(places) {
  const cells = new Array(STRIP).fill(0);
  for (const place of places) cells[Math.floor((STRIP * place) / source.length)] += 1;
  const most = Math.max(...cells, 1);
  const cell = (count) => make("i", { style: `opacity: ${Math.sqrt(count / most)}` });
  return make("span", { className: "strip", ariaHidden: "true" }, ...cells.map(cell));
}

/** Draw the tree over the EDUs from `first` up to `last`. No recursion: trees can be deep. */
function drawTree(parent, nodes, first, last) {
  const { edus } = data.discourse;
  const pending = [{ start: 0, end: edus.length, into: parent, depth: 0, isNucleus: true }];
  while (pending.length) {
    const item = pending.pop();
    const { start, end, depth } = item;
    if (item.box) item.into.append(item.box);
    const into = item.box?.lastChild ?? item.box ?? item.into;
    if (end - start === 1) {
      const topic = topicAt(edus[start][0]);
      const className = item.isNucleus ? "edu nucleus" : "edu";
      const edu = make("p", { className, dir: "auto" }, dot(topicName(topic, 4)));
      edu.append(link(...edus[start]));
      into.append(tinted(edu, topic));
      continue;
    }
    const [, split, , nuclearity, relation] = nodes.get(`${start}-${end}`);
    if (split <= first || split >= last) {
      pending.push({ ...item, into, box: null, ...(split <= first ? { start: split } : { end: split }) });
      continue;
    }
    const box = (kind) => {
      const className = `relation ${kind} ${depth < DEEPEST ? "" : "deep"}`;
      return make("details", { className, open: true }, make("summary", {}, relation), make("div"));
    };
    const sides = [{ start, end: split }, { start: split, end }];
    if (nuclearity === "NN") {
      // A chain of one multinuclear relation is drawn as one list.
      const isNew = item.list?.relation !== relation;
      const list = isNew ? { relation, body: into.appendChild(box("multinuclear")).lastChild } : item.list;
      if (!isNew) item.box?.remove();
      const shared = { into: list.body, depth: depth + isNew, isNucleus: true, list };
      sides.forEach((side) => Object.assign(side, shared, { box: make("div", { className: "part" }) }));
    } else {
      sides.forEach((side, index) => {
        const isNucleus = nuclearity[index] === "N";
        Object.assign(side, { into, isNucleus, depth: depth + !isNucleus });
        side.box = isNucleus ? null : box("satellite");
      });
    }
    pending.push(sides[1], sides[0]);
  }
}

// The views

const views = {
  summary() {},

  tree(panel) {
    const body = make("div");
    panel.append(make("details", { className: "root", open: true }, make("summary", {}, data.name), body));
    sectionFolders(body, (into, section) => {
      into.append(passages(section.summary));
      for (const { topic, share, summary } of section.topics) {
        const title = [make("small", {}, percent(share)), dot(), topicName(topic, 4)];
        into.append(tinted(folder(title, (leaf) => leaf.append(passages(summary)), "topic"), topic));
      }
    });
  },

  topics(panel) {
    const startOf = (sentence) => Number(sentence.getAttribute("start"));
    const own = data.topics.words.map(() => []);
    for (const sentence of xml().querySelectorAll("section s")) own[topicAt(startOf(sentence))]?.push(sentence);
    const { importance } = data.topics;
    for (const topic of [...own.keys()].sort((a, b) => importance[b] - importance[a])) {
      const share = make("small", {}, percent(importance[topic]));
      const title = [share, dot(), topicName(topic, 10), strip(own[topic].map(startOf))];
      const list = (body) => {
        body.className = "prose";
        inBatches(body, own[topic], (sentence) =>
          paragraph([xmlLink(sentence), make("span", { className: "page" }, pageOf(startOf(sentence)))]),
        );
      };
      panel.append(tinted(folder(title, list, "topic"), topic));
    }
  },

  discourse(panel) {
    if (!data.discourse) {
      panel.querySelector(".note").textContent =
        "Discourse trees need English text and a parser. Make the page again with: --model en_core_web_sm";
      return;
    }
    const nodes = new Map(data.discourse.nodes.map((node) => [`${node[0]}-${node[2]}`, node]));
    const starts = data.discourse.edus.map((edu) => edu[0]);
    const before = (offset) => (offset > starts[0] ? indexAt(starts, offset - 1) + 1 : 0);
    sectionFolders(panel, (into, section) => {
      const [first, last] = [before(section.start), before(section.end)];
      if (first < last) drawTree(into, nodes, first, last);
    });
  },

  text(panel) {
    byId("download").href = URL.createObjectURL(new Blob([data.xml], { type: "application/xml" }));
    byId("download").download = `${data.name.replace(/\.\w+$/, "")}.xml`;
    const sections = xml().querySelectorAll("section");
    sectionFolders(panel, (into, _, index) => {
      into.className = "prose";
      inBatches(into, [...sections[index].children], (block) => {
        if (block.tagName === "p") return paragraph([...block.children].map(xmlLink));
        const tag = block.tagName === "heading" ? "h3" : "p";
        return make(tag, { className: block.tagName, dir: "auto" }, xmlLink(block));
      });
    });
  },
};

const tabs = [...document.querySelectorAll("[role=tab]")];
for (const [index, tab] of tabs.entries()) {
  const panelOf = (each) => byId(each.getAttribute("aria-controls"));
  const build = once(() => views[panelOf(tab).id](panelOf(tab)) ?? true);
  tab.onclick = () => {
    build();
    for (const other of tabs) {
      other.setAttribute("aria-selected", other === tab);
      other.tabIndex = other === tab ? 0 : -1;
      panelOf(other).hidden = other !== tab;
    }
    byId("source").classList.remove("open");
    scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
  };
  tab.onkeydown = (event) => {
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    tabs.at(target % tabs.length).focus();
    document.activeElement.click();
  };
}
showSheets(0, 0);
