// Going through the queue: which answer is on view, and what each key does.
const AHEAD = 20;
let question = null;
// Each is a list of identical answers with one mark. `at` is the one on view.
let groups = [];
let at = 0;
let bodies = new Map();
// The form as it was shown. It is null until the answer is on view.
let pristine = null;
// Counts what the marker does, so that a slow reply never undoes something later.
let turn = 0;
const alone = new Set();
const undoable = [];
const markedAt = [];

const current = () => groups[at];
const isOpen = (group) => group[0].decision.isOpen;
const isEdited = () => pristine !== null && pristine !== JSON.stringify([readForm(), choice]);
const bodyKey = (answer) => `${question.id} ${answer.version} ${answer.student}`;
const around = (start) => [...groups.keys()].map((step) => (start + step) % groups.length);
const markKey = ({ ticks, score, extra, comment, isOpen }) => JSON.stringify([Object.entries(ticks).sort(), score, extra, comment, isOpen]);

function showNotice(text) {
  Object.assign($("notice"), { textContent: text, hidden: !text });
}

function regroup(student) {
  const key = (answer) => (alone.has(answer.student) ? `alone ${answer.student}` : answer.group + markKey(answer.decision));
  groups = [...Map.groupBy(question.answers, key).values()];
  const found = groups.findIndex((group) => group.some((answer) => answer.student === student));
  at = Math.max(found < 0 ? groups.findIndex(isOpen) : found, 0);
}

async function showOverview() {
  const mine = ++turn;
  [question, pristine] = [null, null];
  $("marking").hidden = true;
  $("heading").textContent = "Marking";
  // The counts must take in the last marks.
  while (!share && countUnsaved()) await new Promise((done) => setTimeout(done, 50));
  const parts = (await loadOverview()).flatMap(({ name, questions, attention }) => {
    const links = questions.map(({ id, heading, open }) => {
      const link = make("a", { href: `#${encodeURIComponent(id)}`, className: open ? "open" : "" }, heading);
      return make("li", {}, link, open ? make("strong", {}, ` · ${open} to mark`) : "");
    });
    const report = make("a", { href: `course/results/${encodeURIComponent(name)}/report.html` }, `The report on ${name}`);
    const problems = attention.map((text) => make("p", { className: "note" }, `Not graded, and needs you. ${text}`));
    return [make("h2", {}, name), make("ul", {}, ...links), ...problems, share ? "" : report];
  });
  if (mine !== turn) return;
  $("overview").replaceChildren(...parts);
  $("overview").hidden = false;
  const next = $("overview").querySelector(".open");
  const done = share ? "Your share is marked. Save the marks to a file, and send that back." : "Nothing awaits a marker.";
  $("overview").prepend(make("p", {}, next ? "Press Enter to mark the next question." : done));
  (next ?? (share && document.querySelector(".download")))?.focus();
}

async function showQuestion(id, student) {
  const mine = ++turn;
  pristine = null;
  const loaded = await loadQuestion(id);
  if (mine !== turn) return;
  if (!loaded.answers.length) return showNotice("This question has no graded answers. Run `fourcells grade` first.");
  if (id !== question?.id) [bodies, markedAt.length] = [new Map(), 0];
  question = loaded;
  history.replaceState(null, "", `#${encodeURIComponent(id)}`);
  $("heading").textContent = question.heading;
  [$("overview").hidden, $("marking").hidden] = [true, false];
  showReusable();
  regroup(student);
  await showAnswer(at);
}

async function showAnswer(place) {
  const mine = ++turn;
  [at, pristine] = [place, null];
  const answer = current()[0];
  $("body").textContent = "Loading…";
  for (const part of ["prompt", "model", "advice"]) $(part).innerHTML = withOwnNumbers(question[part]);
  showRubric();
  showPlace();
  fillForm(answer.decision);
  $("reading").focus();
  fetchAhead();
  const body = await bodies.get(bodyKey(answer));
  if (mine !== turn) return;
  $("body").innerHTML = body ?? "This answer is no longer graded. Load the page again.";
  $("reading").scrollTop = 0;
  // Keys that were pressed before the answer came were not about it.
  fillForm(answer.decision);
  pristine = JSON.stringify([readForm(), choice]);
}

function fetchAhead() {
  const following = around(at);
  const unmarked = following.filter((place) => isOpen(groups[place]));
  const missing = (count) =>
    [...new Set([...following.slice(0, count), ...unmarked.slice(0, count), following.at(-1)])]
      .map((place) => groups[place][0])
      .filter((answer) => !bodies.has(bodyKey(answer)));
  if (!missing(AHEAD / 2).length) return;
  const answers = missing(AHEAD);
  const loading = loadBodies(question, answers);
  for (const answer of answers) {
    const key = bodyKey(answer);
    bodies.set(key, loading.then((loaded) => loaded.get(answer.student)));
    bodies.get(key).catch(() => bodies.delete(key));
  }
}

function showPlace() {
  const [answer, ...others] = current();
  const who = $("names").ariaPressed === "true" ? `: ${current().slice(0, 10).map((each) => each.label).join(", ")}` : "";
  const same = others.length ? ` · the same from ${others.length + 1} students` : "";
  const state = isOpen(current()) ? "" : " · has a score";
  $("who").textContent = `Answer ${at + 1} of ${groups.length}${same}${state}${who}`;
  if (!share) $("notebook").href = `notebook?${new URLSearchParams({ question: question.id, student: answer.student })}`;
  const mine = groups.filter((group) => isOpen(group) || !group[0].needsReason).length;
  const left = groups.filter(isOpen).length;
  const gaps = markedAt.slice(1).map((time, n) => time - markedAt[n]).slice(-20).sort((one, other) => one - other);
  const minutes = Math.ceil((gaps[gaps.length >> 1] * left) / 60000);
  Object.assign($("bar"), { max: mine || 1, value: mine ? mine - left : 1 });
  $("progress").textContent = `${mine - left} of ${mine} marked${minutes ? `, about ${minutes} min left` : ""}`;
}

function change(made) {
  const whole = { question: question.id, ...made };
  keep(whole);
  applyChange(question, whole);
  turn++;
  return whole;
}

// Whether the form is now saved.
function save() {
  const [answer, now] = [current()[0], readForm()];
  const fault = faultOf(now, answer);
  showHint(fault);
  if (fault) return false;
  const students = current().map((each) => each.student);
  undoable.push(change({ type: "mark", students, version: answer.version, was: answer.decision, now }));
  markedAt.push(Date.now());
  pristine = JSON.stringify([now, choice]);
  showNotice("");
  showReusable();
  return true;
}

const mayLeave = () => !isEdited() || save();

function saveAndGoOn() {
  const wasOpen = isOpen(current());
  if (pristine === null || !(wasOpen ? save() : mayLeave())) return;
  const next = around(at).find((place) => isOpen(groups[place]));
  if (next !== undefined) return showAnswer(next);
  if (wasOpen || at === groups.length - 1) location.hash = "";
  else return showAnswer(at + 1);
}

async function revisit(made) {
  if (made.question !== question?.id) return showQuestion(made.question, made.students[0]);
  regroup(made.students[0]);
  return showAnswer(at);
}

async function undo() {
  const last = undoable.pop();
  if (!last) return;
  const back = { ...last, was: last.now, now: last.was, isUndo: true };
  keep(back);
  if (question) applyChange(question, back);
  await revisit(back);
  showNotice("The mark that you gave this answer is undone.");
}

// Goes back through the answers in the order in which they were marked.
function goToLastMarked() {
  const here = undoable.findIndex((made) => made.question === question.id && made.students.includes(current()[0].student));
  const earlier = undoable[(here < 0 ? undoable.length : here) - 1];
  if (earlier && mayLeave()) return revisit(earlier);
}

function findStudent() {
  const wanted = $("find").value.trim().toLowerCase();
  const exact = question.answers.filter((answer) => answer.student.toLowerCase() === wanted);
  const found = exact.length ? exact : question.answers.filter((answer) => answer.label.toLowerCase().includes(wanted));
  if (found.length !== 1) return showHint(`${found.length} students match. Type an id, or more of the name.`);
  if (!mayLeave()) return;
  alone.add(found[0].student);
  $("find").value = "";
  regroup(found[0].student);
  return showAnswer(at);
}

// Takes in what a regrade, Formgrader or another tab has done.
async function refresh() {
  if (pristine === null || document.hidden || $("editor").open || (!share && countUnsaved())) return;
  const mine = turn;
  const loaded = await loadQuestion(question.id).catch(() => null);
  if (!loaded || mine !== turn || $("editor").open) return;
  const seen = current()[0];
  const now = loaded.answers.find((answer) => answer.student === seen.student);
  if (now?.version !== seen.version || markKey(now.decision) !== markKey(seen.decision)) {
    await showQuestion(question.id, seen.student);
    return showNotice("This answer or its mark was changed elsewhere. This is how it stands now.");
  }
  const [draft, hasNewItems] = [readForm(), JSON.stringify(loaded.items) !== JSON.stringify(question.items)];
  question = loaded;
  regroup(seen.student);
  showPlace();
  showReusable();
  if (!hasNewItems) return;
  showRubric();
  fillForm(draft);
  showNotice("The rubric was changed elsewhere.");
}

function showRefusals(refused) {
  const lines = new Set(refused.map(({ heading, why }) => `${heading}: ${why}`));
  $("refusals").append(...[...lines].map((line) => make("li", {}, line)));
  $("refused").onclose = () => {
    $("refusals").replaceChildren();
    showQuestion(refused[0].question, refused[0].student);
  };
  if (!$("refused").open) $("refused").showModal();
}

const ACTIONS = {
  Enter: saveAndGoOn,
  Escape: () => showAnswer(at),
  ArrowLeft: () => mayLeave() && showAnswer(around(at).at(-1)),
  ArrowRight: () => mayLeave() && showAnswer((at + 1) % groups.length),
  0: () => tickAll(false),
  a: () => tickAll(true),
  b: goToLastMarked,
  c: () => $("comment").focus(),
  f: () => $("find").focus(),
  i: editRubric,
  k: keepMachineScore,
  n: () => {
    $("names").ariaPressed = $("names").ariaPressed !== "true";
    showPlace();
  },
  s: () => $("score").select(),
  u: undo,
  x: () => $("extra").select(),
  ...Object.fromEntries([..."123456789"].map((key) => [key, () => boxes()[key - 1]?.click()])),
  ...Object.fromEntries(COMMENT_KEYS.map((key) => [key, () => toggleComment(key)])),
};

// Digits go by the key's place. Letters go by what they type, or by place if that is not Latin.
function keyName({ key, code }) {
  if (key.length > 1 && key !== "Dead") return key;
  const [, digit, letter] = code.match(/^(?:Digit|Numpad)(\d)$|^Key(.)$/) ?? [];
  return digit ?? (/[a-z\d]/i.test(key) ? key : (letter ?? key)).toLowerCase();
}

onkeydown = (event) => {
  const key = keyName(event);
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  let action = question || key === "u" ? ACTIONS[key] : null;
  if (event.target.matches("textarea, input:not([type=checkbox])")) {
    const onEnter = event.target.id === "find" ? findStudent : saveAndGoOn;
    action = { Enter: event.shiftKey ? null : onEnter, Escape: () => $("reading").focus() }[key];
  } else if (key === "Enter" && event.target.matches("a, button, summary")) {
    return;
  }
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
};

$("marking").onclick = (event) => {
  const key = event.target.closest("button")?.dataset.key;
  if (!key) return;
  $("reading").focus();
  ACTIONS[key]();
};
$("home").onclick = mayLeave;
$("editor").onclose = () => $("reading").focus();
onhashchange = () => (location.hash.length > 1 ? showQuestion(decodeURIComponent(location.hash.slice(1))) : showOverview());
onbeforeunload = (event) => {
  if (isEdited() || countUnsaved()) event.preventDefault();
};
onunhandledrejection = (event) => showNotice(event.reason.message);
onfocus = onstorage = refresh;
setInterval(refresh, 20000);
send();
onhashchange();
