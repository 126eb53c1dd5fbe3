// Marks a practice on the page. A choice holds its reasons, and a number its likely answers.
// Each answer comes with the ranges that labkit.rounding accepts, so the page has no rule of its own.

function markChoice(form) {
  const chosen = form.querySelector(":checked");
  if (!chosen) return "Choose an option first.";
  const isRight = chosen.dataset.right === "1";
  const reason = (option) => option.parentElement.querySelector(".reason");
  for (const option of form.elements.choice) reason(option).hidden = !isRight && option !== chosen;
  return isRight ? "✓ Right. The reason for each option is above." : `✗ Not that one. ${reason(chosen).textContent}`;
}

// A decimal with either mark and an optional exponent, a fraction or a percentage.
function readNumber(text) {
  const pattern = /^\s*([-+]?[\d.]+(?:e[-+]?\d+)?)\s*(?:\/\s*([\d.]+))?\s*(%)?\s*$/i;
  const [, top, bottom, percent] = text.replaceAll(",", ".").replace("−", "-").match(pattern) ?? [];
  const number = Number(top) / Number(bottom ?? 1);
  // 53.4 / 100 is not the float 0.534.
  return percent ? Number((number / 100).toPrecision(15)) : number;
}

function findAnswerIndex(answers, number) {
  return answers.findIndex(({ ranges }) => ranges.some(([low, high]) => low <= number && number <= high));
}

function formatNumber(number) {
  return Number(Math.abs(number) < 0.1 ? number.toPrecision(3) : number.toFixed(3));
}

function markNumber(form, isRevealing) {
  const answers = JSON.parse(form.elements.number.dataset.answers);
  if (isRevealing) return `It is ${formatNumber(answers[0].value)}. ${answers[0].reason}`;
  const typed = readNumber(form.elements.number.value);
  if (!Number.isFinite(typed)) return "Type a number such as 0.25, or a fraction such as 1/4.";
  const index = findAnswerIndex(answers, typed);
  const reason = answers[index]?.reason ?? "Try a hint. If you round, keep three decimals.";
  return `${index === 0 ? "✓ Right." : "✗ Not right."} ${reason}`;
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".practice")) return;
  event.preventDefault();
  const said = form.elements.choice ? markChoice(form) : markNumber(form, event.submitter?.name === "reveal");
  form.querySelector("[role=status]").textContent = said;
});
