// The right-hand column: the mark that is being given, and the rubric that it is given by.
const COMMENT_KEYS = [..."qwertyghjl"];
const reusable = new Map();
// "ticks", "keep" for the grader's score, or "". Nothing is assumed, so a stray Enter gives no zero.
let choice = "";

const boxes = () => [...$("items").querySelectorAll("input")];
const paragraphs = (text) => text.split(/\n\s*\n/).map((part) => part.trim()).filter(Boolean);
const round = (value) => Math.round(value * 1e4) / 1e4;

// Either decimal mark will do. What is no number is NaN, and nothing is null.
function readNumber(text) {
  const plain = text.trim().replace(",", ".").replace("−", "-");
  if (!plain) return null;
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

const asHtml = (text) => make("span", { textContent: text }).innerHTML;

// In an exam, each {{field}} stands for one of this student's numbers. The server made the HTML.
function withOwnNumbers(html) {
  const fields = new Map(Object.entries(current()[0].fields));
  return html.replace(/\{\{(\w+)\}\}/g, (field, name) => (fields.has(name) ? asHtml(fields.get(name)) : "…"));
}

function showRubric() {
  const html = new Map(question.itemHtml);
  const rows = question.items.map((item, at) => {
    const text = { innerHTML: withOwnNumbers(html.get(item.text) ?? asHtml(item.text)) };
    const box = make("input", { type: "checkbox", name: item.id, onchange: afterTick });
    const key = at < 9 ? make("kbd", {}, at + 1) : "";
    return make("label", {}, key, box, make("span", text), make("strong", {}, item.points));
  });
  const total = round(question.items.reduce((sum, item) => sum + Math.max(item.points, 0), 0));
  const isShort = question.items.length > 0 && total < question.points;
  const warning = `These add up to ${total}, and the question is out of ${question.points}.`;
  $("items").replaceChildren(...rows, isShort ? make("p", { className: "note" }, warning) : "");
}

// A comment keeps its key until the page is loaded again, when the commonest come first.
function showReusable() {
  const uses = new Map();
  for (const text of question.answers.flatMap((answer) => paragraphs(answer.decision.comment))) {
    uses.set(text, (uses.get(text) ?? 0) + 1);
  }
  const commonest = [...uses.keys()].sort((one, other) => uses.get(other) - uses.get(one));
  const listed = [...new Set([...(reusable.get(question.id) ?? []), ...commonest])];
  // Once every key is taken, the newest comment takes that of the least used.
  const count = (at) => uses.get(listed[at]) ?? 0;
  if (reusable.has(question.id) && listed.length > Math.max(COMMENT_KEYS.length, reusable.get(question.id).length)) {
    const least = [...COMMENT_KEYS.keys()].reduce((best, at) => (count(at) < count(best) ? at : best));
    listed.push(...listed.splice(least, 1, listed.pop()));
  }
  reusable.set(question.id, listed);
  const buttons = listed.slice(0, COMMENT_KEYS.length).map((text, at) => {
    const button = make("button", { title: text }, make("kbd", {}, COMMENT_KEYS[at].toUpperCase()), " ", text);
    button.dataset.key = COMMENT_KEYS[at];
    return button;
  });
  $("reusable").replaceChildren(...buttons);
}

function toggleComment(key) {
  const text = reusable.get(question.id)[COMMENT_KEYS.indexOf(key)];
  const now = paragraphs($("comment").value);
  if (text) $("comment").value = (now.includes(text) ? now.filter((each) => each !== text) : [...now, text]).join("\n\n");
}

function fillForm(decision) {
  for (const box of boxes()) box.checked = decision.ticks[box.name] ?? false;
  $("score").value = decision.score ?? "";
  $("extra").value = decision.extra || "";
  $("comment").value = decision.comment;
  choice = Object.keys(decision.ticks).length ? "ticks" : "";
  $("keep").hidden = question.isWritten;
  showHint("");
  showTotal();
}

function readForm() {
  const ticks = choice === "ticks" ? Object.fromEntries(boxes().map((box) => [box.name, box.checked])) : {};
  const [score, extra] = [readNumber($("score").value), readNumber($("extra").value) ?? 0];
  return { ticks, score, extra, comment: $("comment").value.trim(), isOpen: false };
}

function scoreOf({ ticks, score }) {
  if (!Object.keys(ticks).length) return score;
  const total = question.items.reduce((sum, item) => sum + (ticks[item.id] ? item.points : 0), 0);
  return round(Math.min(Math.max(total, 0), question.points));
}

// Whether the grader's score stands when the marker gives none.
const isMachines = (answer) => choice === "keep" || answer.needsReason || (!question.isWritten && !answer.decision.isOpen);

function faultOf(decision, answer) {
  if (!(decision.score >= 0 && decision.score <= question.points)) return `Type a score from 0 to ${question.points}.`;
  if (!(decision.extra >= 0 && decision.extra < 1000)) return "Type the extra credit as a number, from 0 to 999.";
  if (scoreOf(decision) === null && !isMachines(answer)) return "Choose a score first. For no points, press 0.";
  const isOverride = answer.needsReason && ![null, answer.auto].includes(decision.score);
  return isOverride && !decision.comment ? "To change the grader's score, give the student a reason." : "";
}

function showTotal() {
  const answer = current()[0];
  const score = scoreOf(readForm()) ?? (isMachines(answer) ? answer.auto : NaN);
  $("total").textContent = `${Number.isNaN(score) ? "–" : score} of ${question.points}`;
}

function showHint(text) {
  Object.assign($("hint"), { textContent: text, hidden: !text });
}

function afterTick() {
  choice = "ticks";
  $("score").value = "";
  showHint("");
  showTotal();
}

function afterTyping(chosen = "") {
  for (const box of boxes()) box.checked = false;
  choice = chosen;
  showHint("");
  showTotal();
}

function tickAll(isMet) {
  if (!question.items.some((item) => item.points > 0)) {
    $("score").value = isMet ? question.points : 0;
    return afterTyping();
  }
  boxes().forEach((box, at) => (box.checked = isMet && question.items[at].points > 0));
  afterTick();
}

function keepMachineScore() {
  if (question.isWritten) return;
  $("score").value = "";
  afterTyping("keep");
}

function editRubric() {
  const items = [...question.items, { id: Math.random().toString(36).slice(2), text: "", points: "" }];
  const rows = items.map((item, at) => {
    const text = make("input", { value: item.text, maxLength: 500, ariaLabel: `Item ${at + 1}` });
    const points = make("input", { value: item.points, size: 4, ariaLabel: `Points of item ${at + 1}` });
    const row = make("div", { className: "row" }, text, points);
    row.oninput = () => {
      text.required = points.required = Boolean(item.text || text.value || points.value);
      const isValid = Math.abs(readNumber(points.value)) <= question.points;
      points.setCustomValidity(isValid ? "" : `Type a number from -${question.points} to ${question.points}.`);
    };
    return row;
  });
  $("rows").replaceChildren(...rows);
  $("editor").querySelector("form").onsubmit = (event) => {
    if (event.submitter?.value !== "save") return;
    const draft = readForm();
    rows.forEach(({ children: [text, points] }, at) => {
      const was = question.items[at] ?? null;
      const now = { id: items[at].id, text: text.value.trim(), points: readNumber(points.value) ?? 0 };
      if (now.text && (now.text !== was?.text || now.points !== was?.points)) change({ type: "item", was, now });
    });
    showRubric();
    fillForm(draft);
  };
  $("editor").showModal();
  rows.at(-1).firstChild.focus();
}

$("score").oninput = () => afterTyping();
