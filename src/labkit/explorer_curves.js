// The explorer's ROC, precision-recall and cost curves. `weights` says how many rows each negative
// and each positive stands for, which is how the prevalence is changed.

const MOST_DRAWN = 1500;
const PREVALENCES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

const chart = (name, title, x, y) => `
  <figure><figcaption>${title}</figcaption>
    <svg class="${name}" viewBox="-24 -7 132 128" role="img" aria-label="${y} against ${x}">
      <rect width="100" height="100"/><path class="guide"/><path class="curve"/><circle r="3"/>
      <text y="109" class="low">0</text><text x="100" y="109" class="high">1</text>
      <text x="-3" y="102" class="end">0</text><text x="-3" y="3" class="end top">1</text>
      <text x="50" y="117">${x}</text><text transform="translate(-13 50) rotate(-90)">${y}</text>
    </svg></figure>`;

const CURVES = `
  <div class="charts">
    ${chart("roc", 'ROC curve: AUC <b data-show="auc"></b>', "false positive rate", "recall")}
    ${chart("pr", 'Precision-recall: AP <b data-show="ap"></b>', "recall", "precision")}
    ${chart("cost", "Total cost", "threshold", "cost")}
  </div>
  <label class="slider"><input type="range" name="prevalence" aria-label="Prevalence" autocomplete="off">
    <span>Prevalence <b data-show="prevalence"></b></span></label>`;

// Each distinct score from the highest down, with the rows of each class at or above it.
function cuts([negatives, positives]) {
  const found = [];
  let [n, p] = [negatives.length, positives.length];
  while (n || p) {
    const score = Math.max(negatives[n - 1] ?? -Infinity, positives[p - 1] ?? -Infinity);
    while (negatives[n - 1] === score) n--;
    while (positives[p - 1] === score) p--;
    found.push({ score, fp: negatives.length - n, tp: positives.length - p });
  }
  return [{ score: Infinity, fp: 0, tp: 0 }, ...found];
}

function makeCurves(el, lanes, scale) {
  el.insertAdjacentHTML("beforeend", CURVES);
  const [negatives, positives] = lanes.map((lane) => lane.length);
  const own = positives / (negatives + positives);
  const stops = [...new Set([...PREVALENCES, own])].sort((one, other) => one - other);
  const slider = Object.assign(el.querySelector("[name=prevalence]"), { max: stops.length - 1 });
  slider.value = stops.indexOf(own);
  const all = cuts(lanes);
  const every = Math.ceil(all.length / MOST_DRAWN);
  const drawn = all.filter((_, at) => at % every === 0 || at === all.length - 1);
  const sum = (term) => all.reduce((total, cut, at) => total + (at ? term(cut, all[at - 1]) : 0), 0);
  const auc = sum((cut, last) => ((cut.fp - last.fp) * (cut.tp + last.tp)) / 2) / (negatives * positives);
  const part = (name, selector) => el.querySelector(`.${name} ${selector}`);
  const at = (x, y) => `${(100 * x).toFixed(2)} ${(100 - 100 * y).toFixed(2)}`;
  const across = (score) => Math.min(1, (score - scale.min) / (scale.max - scale.min));
  const trace = (name, selector, points) => part(name, selector).setAttribute("d", `M${points.join("L")}`);
  // A step holds its height until the next point's x.
  const stepped = (points) => points.flatMap(([x, y], n) => [at(points[Math.max(0, n - 1)][0], y), at(x, y)]);
  let [drawnFor, ap, dearest] = ["", 0, 1];
  trace("roc", ".curve", drawn.map(({ fp, tp }) => at(fp / negatives, tp / positives)));
  trace("roc", ".guide", [at(0, 0), at(1, 1)]);
  [part("cost", ".low").textContent, part("cost", ".high").textContent] = [scale.min, scale.max];

  const weights = () => [(1 - stops[slider.value]) / (1 - own), stops[slider.value] / own];

  function update(now, { threshold, miss_cost, alarm_cost }) {
    const [prevalence, [negative, positive]] = [stops[slider.value], weights()];
    const precision = ({ fp, tp }) => (tp * positive) / (tp * positive + fp * negative);
    const cost = ({ fp, tp }) => (positives - tp) * positive * miss_cost + fp * negative * alarm_cost || 0;
    if (drawnFor !== `${prevalence} ${miss_cost} ${alarm_cost}`) {
      drawnFor = `${prevalence} ${miss_cost} ${alarm_cost}`;
      ap = sum((cut, last) => ((cut.tp - last.tp) / positives) * precision(cut));
      dearest = Math.ceil(Math.max(1, ...drawn.map(cost)));
      trace("pr", ".curve", stepped(drawn.slice(1).map((cut) => [cut.tp / positives, precision(cut)])));
      trace("pr", ".guide", [at(0, prevalence), at(1, prevalence)]);
      const rising = drawn.map((cut) => [across(cut.score), cost(cut) / dearest]).reverse();
      trace("cost", ".curve", stepped([[0, rising[0][1]], ...rising]));
      part("cost", ".top").textContent = dearest;
    }
    const points = {
      roc: [now.fp / negatives, now.tp / positives],
      pr: [now.tp / positives, precision(now)],
      cost: [across(threshold), cost(now) / dearest],
    };
    for (const [name, [x, y]] of Object.entries(points)) {
      part(name, "circle").style.display = Number.isNaN(y) ? "none" : "";
      part(name, "circle").setAttribute("transform", `translate(${at(x, y || 0)})`);
    }
    slider.ariaValueText = `${Number((100 * prevalence).toPrecision(3))}%${prevalence === own ? ", as in the data" : ""}`;
    return { auc: auc.toFixed(3), ap: ap.toFixed(3), prevalence: slider.ariaValueText };
  }

  return { slider, weights, update };
}
