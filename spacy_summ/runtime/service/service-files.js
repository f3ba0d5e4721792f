// Files in the form: opening them, the way back to what was typed, and keeping both across Back.

const MEDIA = {
  image: "is a picture, and pictures are not read. Turn it into text with an OCR program first.",
  audio: "is a recording. Open its captions or its transcript.",
  video: "is a video. Open its captions or its transcript.",
};

const textOf = (documents) => documents.map(({ text }) => text).join("\n\n");

async function readFiles(files, options, signal) {
  const [documents, warnings] = [[], []];
  for (const file of files) {
    // Systems give some text files a medium's type, as they do .ts and .srt.
    const isKnown = service.suffixes.some((suffix) => file.name.toLowerCase().endsWith(suffix));
    const advice = MEDIA[file.type.split("/")[0]];
    if (advice && !isKnown) throw new Error(`${file.name} ${advice}`);
    const path = `read?${new URLSearchParams({ name: file.name, ...options })}`;
    const answer = await post(path, file, "application/octet-stream", signal);
    if (!textOf(answer.documents).trim()) warnings.push(`${file.name} has no text.`);
    else documents.push(...answer.documents);
    warnings.push(...(answer.warnings ?? []));
  }
  if (!documents.length) throw new Error(warnings.join(" "));
  if (documents.length > service.max_documents) {
    const most = service.max_documents.toLocaleString("en");
    throw new Error(`These files have more than ${most} rows or documents together. Open fewer at a time.`);
  }
  // The limit counts code points, and a string's length counts two for some.
  const size = documents.reduce((sum, { text }) => sum + text.replace(/[\udc00-\udfff]/g, "").length, 0);
  if (size > service.max_chars) throw new Error(tooLarge("The text of these files"));
  return { documents: withDistinctIds(documents), warnings };
}

/** A sentence's source is named by its document's id. */
function withDistinctIds(documents) {
  const counts = new Map();
  return documents.map((entry, index) => {
    const id = String(entry.id ?? index + 1).replace(/^\d+$/, "Document $&");
    counts.set(id, (counts.get(id) ?? 0) + 1);
    return { ...entry, id: counts.get(id) > 1 ? `${id} (${counts.get(id)})` : id };
  });
}

function openFiles(files) {
  if (!files.length) return;
  $("remedy").reset();
  $("remedy").hidden = $("columns").disabled = $("field").disabled = $("encoding").disabled = true;
  // What was asked for stays on the page, so that a wrong choice can be changed.
  const work = async (signal) => {
    const options = Object.fromEntries([...new FormData($("remedy"))].filter(([, value]) => value));
    const { documents, warnings } = await readFiles(files, options, signal);
    const count = documents.length > files.length ? ` (${documents.length.toLocaleString("en")} documents)` : "";
    replaced.push(...typedText());
    showFiles({ documents, names: files.map((file) => file.name).join(", ") + count });
    clearResult();
    tell(warnings.map((message) => withRemedy({ message })));
    remember();
  };
  const read = () => attend("Reading", work, (refusal) => tell([], withRemedy(refusal)));
  $("remedy").onsubmit = (event) => {
    event.preventDefault();
    read();
  };
  read();
}

/** In a list, which is empty if the box holds nothing that could be lost. */
const typedText = () => ($("text").value.trim() && !openedDocuments() ? [$("text").value] : []);

function showFiles({ documents, names }) {
  $("text").value = textOf(documents);
  opened = { documents, names, text: $("text").value };
}

/** A reader's message. If it asks for a flag, the page shows and names a field in its place. */
function withRemedy({ message, columns }) {
  const asked = message.match(/(?:one with )?--(encoding|text-column)(?: NAME)?\.$/);
  if (!asked) return message;
  const field = $(asked[1] === "encoding" ? "encoding" : columns ? "columns" : "field");
  if (columns) field.replaceChildren(new Option("Choose…", ""), ...columns.map((name) => new Option(name, name)));
  $("remedy").hidden = field.disabled = false;
  return `${message.slice(0, asked.index)}the ${field.parentElement.firstChild.data.trim().toLowerCase()} below.`;
}

/** A browser fills the form in again after Back, but the text alone would have lost its rows. */
function remember() {
  const files = opened && { documents: opened.documents, names: opened.names };
  const typed = openedDocuments() ? null : $("text").value;
  const settings = ["amount", "unit", "lang", "query"].map((id) => [id, $(id).value]);
  try {
    history.replaceState({ settings, files, typed, replaced }, "");
  } catch {
    history.replaceState({ settings, lost: openedDocuments() && opened.names }, ""); // past the browser's limit
  }
}

function recall() {
  const { settings = [], files, typed, lost } = history.state ?? {};
  replaced = history.state?.replaced ?? [];
  for (const [id, value] of settings) $(id).value = value;
  if (files) showFiles(files);
  if (typeof typed === "string") $("text").value = typed;
  if (lost) tell([`${lost} was too large for the browser to keep. Open it again, or it is read as plain text.`]);
  refresh();
}

recall();
addEventListener("hashchange", remember); // each link to a highlight makes a new entry
$("form").addEventListener("input", () => {
  clearTimeout(remember.timer);
  remember.timer = setTimeout(remember, 500);
});
$("form").addEventListener("change", remember);
$("undo").addEventListener("click", () => {
  const text = replaced.pop();
  replaced.unshift(...typedText());
  [$("text").value, opened, $("remedy").hidden] = [text, null, true];
  $("text").focus();
  tell([]);
  remember();
  refresh();
});
$("columns").addEventListener("change", () => $("remedy").requestSubmit());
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
