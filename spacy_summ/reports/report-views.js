// The views. Each is built when it is first opened.

const DEEPEST = 8; // levels of a discourse tree that are nested; browsers give up on hundreds
const STRIP = 80; // cells
const RELATIONS = {
  adversative: "contrasts or concedes",
  attribution: "who says or thinks so",
  causal: "a cause or a result",
  context: "background or circumstances",
  contingency: "a condition",
  elaboration: "adds detail",
  evaluation: "gives an opinion",
  explanation: "gives evidence or a reason",
  joint: "a list or a sequence",
  mode: "how it is done",
  organization: "a heading or a signpost",
  purpose: "what it is for",
  restatement: "says it again",
  "same-unit": "one clause, interrupted",
  topic: "a question or a problem, and its answer",
};

function passages(found) {
  if (!found.length) return "";
  return make("div", { className: "prose" }, paragraph(found.map((each) => link(...each))));
}

const partsOf = once(() => {
  const parts = new Map([[-1, []], ...data.sections.map((_, index) => [index, []])]);
  data.sections.forEach((section, index) => parts.get(section.parent).push(index));
  return parts;
});

/** A folder for each part of the section `within`, with what `fill` gives and then its own parts. */
function sectionFolders(parent, fill, within = -1) {
  inBatches(`${within + 1}p`, parent, partsOf().get(within), (index) => {
    const section = data.sections[index];
    const contents = (body) => {
      fill(body, section, index);
      sectionFolders(body, fill, index);
      if (!body.children.length) body.append(note("No prose here."));
    };
    return folder(`${index}`, [make("small", {}, pageOf(section.start)), section.title], contents, "section");
  });
}

function tinted(element, topic) {
  element.style.setProperty("--topic", `hsl(${(212 + 137.5 * topic) % 360} 60% 48%)`);
  return element;
}

const topicAt = (offset) => data.topics.topic[indexAt(data.topics.starts, offset)];
const topicName = (topic, count) => data.topics.words[topic]?.slice(0, count).join(", ") || "other";
const dot = (title = "") => make("span", { className: "dot", title });
const xmlSentences = once(() => {
  const xml = new DOMParser().parseFromString(data.xml, "application/xml");
  return new Map([...xml.querySelectorAll("section s")].map((s) => [Number(s.getAttribute("start")), s]));
});

/** With the dates, addresses and the like that the XML marks. */
function sentenceLink({ start, end, words }) {
  const parts = [...(xmlSentences().get(start)?.childNodes ?? [])].map((node) =>
    node.tagName
      ? make("span", { className: "marked", title: node.tagName }, node.textContent)
      : node.textContent,
  );
  return link(start, end, ...(parts.length ? parts : [words]));
}

function strip(places) {
  const cells = new Array(STRIP).fill(0);
  for (const offset of places) cells[Math.floor((STRIP * offset) / source.length)] += 1;
  const most = Math.max(...cells, 1);
  const cell = (count) => make("i", { style: `opacity: ${Math.sqrt(count / most)}` });
  return make("span", { className: "strip", ariaHidden: "true" }, ...cells.map(cell));
}

/** Add a relation's label to `into`, and give the element that its units go in. */
function relationBox(into, relation, kind, depth) {
  const meaning = Object.hasOwn(RELATIONS, relation) ? [make("i", {}, `: ${RELATIONS[relation]}`)] : [];
  if (depth >= DEEPEST) {
    into.append(make("p", { className: "label" }, relation, ...meaning));
    return into;
  }
  const label = make("summary", {}, relation, ...meaning);
  const box = make("details", { className: `relation ${kind}`, open: true }, label, make("div"));
  return into.appendChild(box).lastChild;
}

/** Draw the tree over the EDUs from `first` up to `last`. No recursion: trees can be deep. */
function drawTree(parent, nodes, first, last) {
  const { edus } = data.discourse;
  const pending = [{ start: 0, end: edus.length, into: parent, depth: 0 }];
  while (pending.length) {
    let { start, end, into, depth, satellite, list } = pending.pop();
    let node = nodes.get(`${start}-${end}`);
    while (node && (node[1] <= first || node[1] >= last)) {
      [start, end] = node[1] <= first ? [node[1], end] : [start, node[1]];
      node = nodes.get(`${start}-${end}`);
    }
    const [, split, , nuclearity, relation] = node ?? [];
    // A chain of one multinuclear relation is drawn as one list.
    const goesOn = nuclearity === "NN" && relation === list;
    if (satellite) into = relationBox(into, satellite, "satellite", depth++);
    else if (list && !goesOn && depth <= DEEPEST) into = into.appendChild(make("div", { className: "part" }));
    if (!node) {
      const topic = topicAt(edus[start][0]);
      const className = satellite ? "edu" : "edu nucleus";
      const edu = make("p", { className, dir: "auto" }, dot(topicName(topic, 4)), link(...edus[start]));
      into.append(tinted(edu, topic));
      continue;
    }
    if (nuclearity === "NN" && !goesOn) into = relationBox(into, relation, "multinuclear", depth++);
    const role = (side) => (nuclearity === "NN" ? { list: relation } : nuclearity[side] === "S" && { satellite: relation });
    pending.push({ start: split, end, into, depth, ...role(1) }, { start, end: split, into, depth, ...role(0) });
  }
}

const views = {
  summary() {},

  search() {},

  tree(panel) {
    const body = make("div");
    panel.append(make("details", { className: "root", open: true }, make("summary", {}, data.name), body));
    sectionFolders(body, (into, section, index) => {
      into.append(passages(section.summary));
      for (const { topic, share, summary } of section.topics) {
        const title = [make("small", {}, `${percent(share)} of it`), dot(), `Topic: ${topicName(topic, 4)}`];
        const fill = (leaf) => leaf.append(passages(summary));
        into.append(tinted(folder(`${index}t${topic}`, title, fill, "topic"), topic));
      }
    });
  },

  outline(panel) {
    if (!data.outline.length) return void panel.append(note("The report has no headings."));
    const list = panel.appendChild(make("ol", { className: "outline" }));
    for (const [start, end, level, title, drawn] of data.outline) {
      const tag = drawn ? [make("span", { className: "drawn" }, `${drawn} in the summary`)] : [];
      const item = make("li", { dir: "auto" }, pageLabel(start), link(start, end, title), " ", ...tag);
      item.setAttribute("aria-level", Math.max(level, 1));
      item.style.setProperty("--depth", Math.max(level - 1, 0));
      list.append(item);
    }
  },

  topics(panel) {
    const own = data.topics.words.map(() => []);
    for (const each of sentences()) if (each.label === "sentence") own[topicAt(each.start)]?.push(each);
    const { importance } = data.topics;
    for (const topic of [...own.keys()].sort((a, b) => importance[b] - importance[a])) {
      const share = make("small", {}, percent(importance[topic]));
      const title = [share, dot(), topicName(topic, 10), strip(own[topic].map((each) => each.start))];
      const list = (body) => {
        body.className = "prose";
        inBatches(topic, body, own[topic], (each) => paragraph([sentenceLink(each), pageLabel(each.start)]));
      };
      panel.append(tinted(folder(`${topic}`, title, list, "topic"), topic));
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
    sectionFolders(panel, (into, section, index) => {
      const [first, last] = [before(section.start), before(sectionStarts[index + 1] ?? source.length)];
      if (first < last) drawTree(into, nodes, first, last);
    });
  },

  text(panel) {
    byId("download").href = URL.createObjectURL(new Blob([data.xml], { type: "application/xml" }));
    byId("download").download = `${data.name.replace(/\.\w+$/, "")}.xml`;
    const own = data.sections.map(() => []);
    for (const each of sentences()) own[indexAt(sectionStarts, each.end - 1)]?.push(each);
    const together = (a, b) => a.block === b.block || (isRow(a.block) && isRow(b.block));
    sectionFolders(panel, (into, section, index) => {
      const body = own[index].filter((each, i) => i || each.label !== "heading");
      if (!body.length) return;
      inBatches(index, into.appendChild(make("div", { className: "prose" })), runs(body, together), (run) => {
        const { kind } = blocks[run[0].block];
        if (kind === "row") return linkedTables([...new Set(run.map((each) => each.block))]);
        if (kind === "heading") return make("h3", { dir: "auto" }, sentenceLink(run[0]));
        return Object.assign(paragraph(run.map(sentenceLink)), { className: `${kind} ${run[0].label}` });
      });
    });
  },
};
