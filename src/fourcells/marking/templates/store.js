// Where answers come from and marks go. Every change is first kept in the browser. With a server
// it leaves once the gradebook has it. In an assistant's share it stays, to be saved as a file.
const $ = (id) => document.getElementById(id);
const setup = JSON.parse($("setup").textContent);
const share = setup.share;
const PREFIX = `fourcells ${setup.id} change `;
const DOWNLOADED = `fourcells ${setup.id} downloaded`;
const shelf = () => (share ? localStorage : sessionStorage);
let isSending = false;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const keptKeys = () => Object.keys(shelf()).filter((key) => key.startsWith(PREFIX)).sort();
const keptChanges = () => keptKeys().map((key) => JSON.parse(shelf().getItem(key)));
const marksFile = () => ({ format: 1, changes: keptChanges() });

function keep(change) {
  const last = Number(keptKeys().at(-1)?.slice(PREFIX.length) ?? 0);
  // crypto.randomUUID is absent on a page that is served without HTTPS.
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    shelf().setItem(PREFIX + Math.max(Date.now(), last + 1), JSON.stringify({ ...change, id }));
  } catch (error) {
    showFailure(`The browser has no room to keep this mark (${error.message}).`);
    throw error;
  }
  send();
}

async function call(name, asked = {}) {
  const reply = await fetch(`call/${name}`, {
    method: "POST",
    headers: { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "" },
    body: JSON.stringify(asked),
    signal: AbortSignal.timeout(15000),
  }).catch((error) => {
    const isSlow = error.name === "TimeoutError";
    throw new Error(isSlow ? "The server is busy. A regrade may be running." : "The server does not answer.");
  });
  if (reply.ok) return reply.json();
  const said = await reply.json().catch(() => ({}));
  throw new Error(`The server said: ${said.message ?? reply.statusText} (${reply.status})`);
}

async function send() {
  showStatus();
  const keys = keptKeys();
  if (share || isSending || !keys.length) return;
  isSending = true;
  const saved = await call("save", marksFile()).catch((error) => showFailure(error.message));
  isSending = false;
  if (!saved) return setTimeout(send, 2000);
  keys.forEach((key) => shelf().removeItem(key));
  $("failed").close();
  send();
  if (saved.refused.length) showRefusals(saved.refused);
  else if (saved.items.length) refresh();
}

async function loadQuestion(id) {
  // A change that is saved while the question loads may be missing from it.
  const before = keptChanges();
  const loaded = share
    ? structuredClone(share.questions.find((each) => each.id === id))
    : await call("question", { question: id });
  for (const change of [...before, ...keptChanges()]) applyChange(loaded, change);
  return loaded;
}

function applyChange(question, change) {
  if (change.question !== question.id) return;
  if (change.type === "item") {
    const at = question.items.findIndex((item) => item.id === change.now.id);
    question.items[at < 0 ? question.items.length : at] = change.now;
    return;
  }
  const students = new Set(change.students);
  for (const answer of question.answers) {
    if (students.has(answer.student) && answer.version === change.version) answer.decision = change.now;
  }
}

async function loadOverview() {
  if (!share) return call("overview");
  const loaded = await Promise.all(share.questions.map(({ id }) => loadQuestion(id)));
  const count = (answers) => answers.filter((answer) => answer.decision.isOpen).length;
  const questions = loaded.map(({ id, heading, answers }) => ({ id, heading, open: count(answers) }));
  return [{ name: share.assignment, questions, attention: [] }];
}

async function loadBodies(question, answers) {
  const students = answers.map((answer) => answer.student);
  if (!share) return new Map(await call("bodies", { question: question.id, students }));
  // A share holds one text for each set of identical answers.
  const bodies = new Map(question.bodies);
  const first = (answer) => question.answers.find((other) => other.group === answer.group);
  return new Map(answers.map((answer) => [answer.student, bodies.get(first(answer).student)]));
}

function countUnsaved() {
  const downloaded = shelf().getItem(DOWNLOADED) ?? "";
  return keptKeys().filter((key) => !share || key > downloaded).length;
}

function showStatus() {
  const count = countUnsaved();
  const waiting = share ? `Kept in this browser. Changes not yet in a file: ${count}` : "Saving…";
  $("status").textContent = count ? waiting : "Everything is saved";
}

function showFailure(why) {
  $("failure").textContent = why;
  if (!$("failed").open) $("failed").showModal();
}

function download() {
  const href = URL.createObjectURL(new Blob([JSON.stringify(marksFile())], { type: "application/json" }));
  make("a", { href, download: `${share?.name ?? "unsaved"}-marks.json` }).click();
  shelf().setItem(DOWNLOADED, keptKeys().at(-1) ?? "");
  showStatus();
}

for (const button of document.querySelectorAll(".download")) button.onclick = download;
