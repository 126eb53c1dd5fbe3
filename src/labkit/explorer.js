// Scores arrive sorted and the dots are drawn once, so a move of the slider costs two binary
// searches and a style change, however many rows there are.

const LAYOUT = `
  <div class="plot" role="img">
    <div class="flagged"></div><canvas width="1400" height="400"></canvas>
    <span class="lane"></span><span class="lane"></span>
  </div>
  <div class="axis" aria-hidden="true"><span></span>score<span></span></div>
  <label class="slider"><input type="range" aria-label="Threshold" autocomplete="off">
    <span>Predict positive at or above <b data-show="threshold"></b></span></label>
  <div class="readout">
    <table>
      <tr><td></td><th scope="col">predicted negative</th><th scope="col">predicted positive</th></tr>
      <tr><th scope="row"></th><td><b data-show="tn"></b> true negatives</td>
        <td><b data-show="fp"></b> false positives</td></tr>
      <tr><th scope="row"></th><td><b data-show="fn"></b> false negatives</td>
        <td><b data-show="tp"></b> true positives</td></tr>
    </table>
    <div class="ratios" aria-live="polite" aria-atomic="true">
      <span>Precision <b data-show="precision"></b></span>
      <span>Recall <b data-show="recall"></b></span>
      <span>F1 <b data-show="f1"></b></span>
      <span>Total cost <b data-show="cost"></b></span>
    </div>
    <div class="costs">
      <label>Cost of a false negative (a miss)
        <input type="number" name="miss_cost" min="0" step="any" autocomplete="off"></label>
      <label>Cost of a false positive (a false alarm)
        <input type="number" name="alarm_cost" min="0" step="any" autocomplete="off"></label>
    </div>
  </div>`;

function doubles(base64) {
  return new Float64Array(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer);
}

function countBelow(sorted, threshold) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < threshold) low = middle + 1;
    else high = middle;
  }
  return low;
}

function ratio(part, whole) {
  return whole ? (part / whole).toFixed(3) : "undefined";
}

// About a hundred round steps that cover every score, and one above them that flags nothing.
function scale(lanes, threshold) {
  const ends = lanes.flatMap((lane) => (lane.length ? [lane[0], lane.at(-1)] : []));
  const [low, high] = [Math.min(0, threshold, ...ends), Math.max(1, threshold, ...ends)];
  const step = 10 ** (Math.floor(Math.log10(high - low)) - 2);
  const tidy = (steps) => Number((steps * step).toPrecision(12));
  const past = high === Math.max(...ends) ? 1 : 0;
  return { min: tidy(Math.floor(low / step)), max: tidy(Math.ceil(high / step) + past), step: tidy(1) };
}

function drawDots(canvas, lanes, place) {
  const pen = canvas.getContext("2d");
  const rows = lanes[0].length + lanes[1].length;
  const size = rows < 30 ? 13 : rows < 3000 ? 4.5 : 1.2;
  lanes.forEach((scores, lane) => {
    pen.fillStyle = ["#0072b2", "#d55e00"][lane];
    scores.forEach((score, index) => {
      const spread = rows < 30 && score !== scores[index - 1] ? 0.5 : (index * 0.618034) % 1;
      const [x, y] = [place(score) * canvas.width, lane * 200 + 56 + spread * 130];
      pen.beginPath();
      if (lane === 0) pen.arc(x, y, size, 0, 2 * Math.PI);
      else for (const [dx, dy] of [[0, -1.2], [1.2, 1], [-1.2, 1]]) pen.lineTo(x + dx * size, y + dy * size);
      pen.fill();
    });
  });
}

function render(el) {
  const state = JSON.parse(el.dataset.state);
  delete el.dataset.state;
  el.innerHTML = LAYOUT;
  const find = (selector) => el.querySelector(selector);
  const lanes = state.lanes.map(doubles);
  const range = scale(lanes, state.threshold);
  const slider = Object.assign(find("[type=range]"), range);
  const curves = state.curves ? makeCurves(el, lanes, range) : null;
  const place = (score) => (score - slider.min) / (slider.max - slider.min);
  const inputs = { threshold: slider, miss_cost: find("[name=miss_cost]"), alarm_cost: find("[name=alarm_cost]") };
  const values = {};

  function update() {
    const below = lanes.map((scores) => countBelow(scores, values.threshold));
    const above = { fp: lanes[0].length - below[0], tp: lanes[1].length - below[1] };
    const [negative, positive] = curves?.weights() ?? [1, 1];
    const [tn, fp, fn, tp] = [below[0] * negative, above.fp * negative, below[1] * positive, above.tp * positive];
    const cost = fn * values.miss_cost + fp * values.alarm_cost;
    const count = (rows) => Number(rows.toFixed(1));
    const shown = {
      threshold: values.threshold, tn: count(tn), fp: count(fp), fn: count(fn), tp: count(tp),
      precision: ratio(tp, tp + fp),
      recall: ratio(tp, tp + fn),
      f1: ratio(2 * tp, 2 * tp + fp + fn),
      cost: Number.isFinite(cost) ? Number(cost.toFixed(3)) : "needs costs of 0 or more",
      ...curves?.update(above, values),
    };
    for (const node of el.querySelectorAll("[data-show]")) node.textContent = shown[node.dataset.show];
    find(".flagged").style.left = `${100 * place(values.threshold)}%`;
    find(".plot").ariaLabel = `Each example as a dot at its score. ${above.tp + above.fp} are predicted positive.`;
  }

  for (const selector of [".lane", "[scope=row]"]) {
    el.querySelectorAll(selector).forEach((node, lane) => {
      node.textContent = `truly ${state.names[lane]}`;
    });
  }
  for (const [name, input] of Object.entries(inputs)) {
    input.value = values[name] = state[name];
    input.addEventListener("input", () => {
      values[name] = input.validity.rangeUnderflow ? NaN : input.valueAsNumber;
      update();
    });
  }
  curves?.slider.addEventListener("input", update);
  // JupyterLab would take the arrow keys and digits as its own. It keeps Shift+Enter and Ctrl+S.
  el.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && !["Enter", "Escape"].includes(event.key)) event.stopPropagation();
  });
  el.querySelectorAll(".axis span").forEach((node, end) => (node.textContent = end ? range.max : range.min));
  drawDots(find("canvas"), lanes, place);
  update();
}

document.querySelectorAll(".labkit-explorer[data-state]").forEach(render);
