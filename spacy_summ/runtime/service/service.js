const $ = (id) => document.getElementById(id);
const service = JSON.parse(document.body.dataset.settings);
const languageNames = new Intl.DisplayNames("en", { type: "language" });

// Each unit's label, and the length that it has until one is typed.
const units = {
  words: ["words", 100],
  sentences: ["sentences", 3],
  chars: ["characters", 600],
  ratio: ["% of the text", 10],
};
if (service.counts_tokens) units.tokens = ["tokens", 150];
units[service.unit] = [
  units[service.unit]?.[0] ?? service.unit,
  service.unit === "ratio" ? Number((service.amount * 100).toPrecision(10)) : service.amount,
];

// The flags that a reader's refusal may ask for, with their parameters and labels here.
const remedies = {
  "--encoding": ["encoding", "Encoding"],
  "--text-column": ["text_column", "Text column"],
};

let opened = null; // the files' documents, with their structure, and the text shown for them
let running = null; // ends the request under way
let shown = null; // the request that the result on the page answers

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function openedDocuments() {
  return opened?.text === $("text").value ? opened.documents : null;
}

function currentRequest() {
  const unit = $("unit").value;
  const amount = Number($("amount").value || units[unit][1]);
  return {
    documents: openedDocuments() ?? [{ text: $("text").value }],
    [unit]: unit === "ratio" ? amount / 100 : amount,
    lang: $("lang").value,
    trim: $("trim").checked,
    query: $("query").value.trim() || null,
  };
}

function refresh() {
  $("amount").placeholder = units[$("unit").value][1];
  $("amount").max = $("unit").value === "ratio" ? 100 : "";
  $("stale").hidden = !shown || JSON.stringify(currentRequest()) === shown;
  const edited = opened && !openedDocuments();
  $("opened").textContent = edited ? "Edited, so it is read as plain text." : (opened?.names ?? "");
}

function tell(notes, error = "") {
  $("notes").replaceChildren(...notes.map((note) => element("p", { textContent: note })));
  $("error").textContent = error;
  $("remedy").hidden = true;
}

function clearResult() {
  shown = null;
  $("result").hidden = true;
  $("lang").options[0].text = "auto";
}

async function post(path, body, type, signal) {
  // A browser that is refused while it still sends sees only a broken connection.
  if (new Blob([body]).size > service.max_body) {
    throw new Error(`This service takes at most ${service.max_body.toLocaleString("en")} bytes.`);
  }
  const options = { method: "POST", headers: { "Content-Type": type }, body, signal };
  const response = await fetch(path, options).catch(() => {
    throw new Error("The service did not answer. It may be down.");
  });
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.detail ?? `The service failed (${response.status}).`);
}

// Runs `work` in the place of any other, with its progress, its end and its errors on the page.
async function attend(doing, work, fail = (message) => tell([], message)) {
  running?.abort();
  const own = (running = new AbortController());
  const began = Date.now();
  const tick = () => {
    $("doing").textContent = `${doing}… ${Math.round((Date.now() - began) / 1000)} s`;
  };
  const timer = setInterval(tick, 1000);
  tick();
  tell([]);
  clearResult();
  $("busy").hidden = false;
  $("submit").disabled = true;
  try {
    await work(own.signal);
  } catch (error) {
    if (running === own) own.signal.aborted ? tell(["Cancelled."]) : fail(error.message);
  } finally {
    clearInterval(timer);
    if (running === own) {
      $("busy").hidden = true;
      $("submit").disabled = false;
      refresh();
    }
  }
}

function place({ section, page, speaker, time }) {
  const clock = time == null ? null : new Date(time * 1000).toISOString().slice(11, 19);
  return [section, page && `p. ${page}`, speaker, clock].filter(Boolean).join(", ");
}

function showSummary({ summary, sentences }) {
  const parts = document.createDocumentFragment();
  let done = 0;
  sentences.forEach((sentence, number) => {
    const start = summary.indexOf(sentence.text, done);
    if (start < 0) return;
    const link = { href: `#sentence-${number}`, title: place(sentence), textContent: sentence.text };
    parts.append(summary.slice(done, start), element("a", link));
    done = start + sentence.text.length;
  });
  parts.append(summary.slice(done));
  $("summary").replaceChildren(parts);
}

function showSources(documents, sentences) {
  const marks = documents.map(() => []);
  sentences.forEach((sentence, number) => {
    (sentence.parts ?? [[sentence.start, sentence.end]]).forEach(([start, end], part) => {
      marks[sentence.document].push({ start, end, id: part ? "" : `sentence-${number}` });
    });
  });
  const source = document.createDocumentFragment();
  documents.forEach(({ text, name }, index) => {
    if (documents.length > 1) source.append(element("h3", { textContent: name }));
    // Offsets count code points, and JavaScript's strings count UTF-16 units.
    const points = Array.from(text ?? "");
    let done = 0;
    for (const { start, end, id } of marks[index].sort((a, b) => a.start - b.start)) {
      const textContent = points.slice(Math.max(start, done), end).join("");
      source.append(points.slice(done, start).join(""), element("mark", { id, textContent }));
      done = Math.max(end, done);
    }
    source.append(points.slice(done).join(""));
  });
  $("source").replaceChildren(source);
}

async function summarize(signal) {
  const request = currentRequest();
  if (!$("text").value.trim()) throw new Error("There is no text. Paste one, or open a file.");
  const body = JSON.stringify(request);
  const answer = await post("summarize", body, "application/json", signal);
  const notes = answer.warnings ?? [];
  if (answer.matched === false) {
    notes.unshift("Nothing in the text matched the query, so the summary does not answer it.");
  } else if (!answer.summary) {
    notes.unshift("The text has no sentences to choose from.");
  }
  tell(notes);
  if (request.lang === "auto") $("lang").options[0].text = `auto: ${languageName(answer.lang)}`;
  showSummary(answer);
  $("keyphrases").textContent = answer.keyphrases?.length
    ? `Keyphrases: ${answer.keyphrases.join(", ")}`
    : "";
  showSources(request.documents, answer.sentences);
  shown = body;
  $("result").hidden = false;
}

function offerRemedy(message, files, options) {
  const asked = message.match(/(?:one with )?(--encoding|--text-column)(?: ([\w-]+))?\.$/);
  if (!asked) return tell([], message);
  const [parameter, label] = remedies[asked[1]];
  tell([], `${message.slice(0, asked.index)}the ${label.toLowerCase()} below.`);
  $("wanted").textContent = label;
  $("given").value = asked[2] === "NAME" ? "" : (asked[2] ?? "");
  $("remedy").hidden = false;
  $("remedy").onsubmit = (event) => {
    event.preventDefault();
    openFiles(files, { ...options, [parameter]: $("given").value.trim() });
  };
}

function openFiles(files, options = {}) {
  if (!files.length) return;
  const read = async (signal) => {
    const answers = [];
    for (const file of files) {
      const path = `read?${new URLSearchParams({ name: file.name, ...options })}`;
      answers.push(await post(path, file, "application/octet-stream", signal));
    }
    // Without ids, sentences point to their documents by index, which no two share.
    const documents = answers
      .flatMap((answer) => answer.documents)
      .map(({ id, ...rest }, index) => ({ ...rest, name: String(id ?? index + 1) }));
    $("text").value = documents.map(({ text }) => text).join("\n\n");
    const names = files.map((file) => file.name).join(", ");
    const count = documents.length > files.length ? ` (${documents.length} documents)` : "";
    opened = { documents, text: $("text").value, names: names + count };
    if (!opened.text.trim()) throw new Error(`${names} has no text.`);
    tell(answers.flatMap((answer) => answer.warnings ?? []));
  };
  attend("Reading", read, (message) => offerRemedy(message, files, options));
}

function languageName(code) {
  return code === "xx" ? "any language" : languageNames.of(code.replaceAll("_", "-"));
}

for (const [unit, [label]] of Object.entries(units)) $("unit").add(new Option(label, unit));
$("unit").value = service.unit;
const languages = [...new Set([...service.languages, service.lang ?? "auto"])]
  .filter((code) => code !== "auto")
  .map((code) => new Option(languageName(code), code));
$("lang").append(...languages.sort((a, b) => a.text.localeCompare(b.text)));
$("lang").value = service.lang ?? "auto";
$("trim").checked = service.trim;
refresh();

$("form").addEventListener("input", refresh);
$("form").addEventListener("change", refresh);
$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  attend("Summarizing", summarize);
});
$("cancel").addEventListener("click", () => running.abort());
$("choose").addEventListener("click", () => $("file").click());
$("file").addEventListener("change", () => {
  openFiles([...$("file").files]);
  $("file").value = "";
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openFiles([...event.dataTransfer.files]);
  });
}
