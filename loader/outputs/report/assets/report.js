// Draws each chart from the table of figures under it, and switches organization and currency.
// Floats are used only to position marks. Every amount shown as text is copied from the table.
"use strict";

const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const shortened = (name) => (name.length > 38 ? `${name.slice(0, 26)}…${name.slice(-11)}` : name);

Chart.defaults.animation = false;
Chart.defaults.color = colour("muted");
Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
Chart.defaults.font.size = 11;

function hatched(ink) {
  const tile = Object.assign(document.createElement("canvas"), { width: 6, height: 6 });
  const pen = tile.getContext("2d");
  Object.assign(pen, { strokeStyle: ink, lineWidth: 1.5 });
  pen.stroke(new Path2D("M-1 7L7-1M-1 1L1-1M5 7L7 5"));
  return pen.createPattern(tile, "repeat");
}

function dataset(heading, cells, kind) {
  const ink = colour(heading.dataset.colour);
  const estimated = cells.map((cell) => cell.classList.contains("estimated"));
  const common = {
    label: shortened(heading.textContent) + (estimated.every(Boolean) ? " (estimated)" : ""),
    data: cells.map((cell) => Number(cell.textContent.replace(/[^\d.-]/g, ""))),
    texts: cells.map((cell) => cell.textContent),
    borderColor: ink,
  };
  if (kind === "lines") {
    const dash = (span) => (estimated[span.p0DataIndex] || estimated[span.p1DataIndex] ? [5, 4] : []);
    return {
      ...common,
      backgroundColor: ink,
      borderWidth: 2,
      clip: false,
      pointRadius: 4,
      pointBackgroundColor: estimated.map((is) => (is ? "#fff" : ink)),
      segment: { borderDash: dash },
    };
  }
  const pattern = hatched(ink);
  return {
    ...common,
    backgroundColor: estimated.map((is) => (is ? pattern : ink)),
    borderWidth: estimated.map(Number),
    borderRadius: kind === "bars" ? 2 : 0,
  };
}

// Shortens month names, and puts the year under the first month and under each January.
function monthTick(value, index) {
  const [month, year] = this.getLabelForValue(value).split(" ");
  const name = this.chart.width < 420 ? month[0] : month;
  return index === 0 || month === "Jan" ? [name, year] : name;
}

function horizontalAxis(kind, title, labels) {
  const common = { grid: { display: false }, title: { display: true, text: title } };
  if (kind === "lines") {
    const range = { type: "linear", reverse: true, min: labels.at(-1), max: labels[0] };
    return { ...common, ...range, ticks: { maxRotation: 0, stepSize: 30 } };
  }
  const ticks = { maxRotation: 0, autoSkip: false, callback: monthTick };
  return { ...common, stacked: kind === "stack", ticks };
}

// Chart.js has no setting for the space under a legend.
const legendGap = {
  id: "legendGap",
  beforeInit({ legend }) {
    const fit = legend.fit.bind(legend);
    legend.fit = () => {
      fit();
      legend.height += 10;
    };
  },
};

function draw(canvas, unit) {
  const { kind } = canvas.dataset;
  const [head, ...rows] = canvas.closest(".card").querySelector("table").rows;
  const [corner, ...headings] = head.cells;
  const column = (index) => rows.map((row) => row.cells[index]);
  const labels = column(0).map((cell) => (kind === "lines" ? Number : String)(cell.textContent));
  const label = (mark) => ` ${mark.dataset.label}: ${mark.dataset.texts[mark.dataIndex]} ${unit}`;
  new Chart(canvas, {
    type: kind === "lines" ? "line" : "bar",
    data: { labels, datasets: headings.map((each, at) => dataset(each, column(at + 1), kind)) },
    plugins: [legendGap],
    options: {
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      plugins: {
        legend: { align: "start", labels: { boxWidth: 11, boxHeight: 11 } },
        tooltip: { backgroundColor: colour("ink"), padding: 10, callbacks: { label } },
      },
      scales: {
        x: horizontalAxis(kind, corner.textContent, labels),
        y: {
          stacked: kind === "stack",
          beginAtZero: true,
          border: { display: false },
          grid: { color: colour("rule") },
          title: { display: true, text: unit },
          ticks: { maxTicksLimit: 6, callback: (value) => compact.format(value) },
        },
      },
    },
  });
}

const views = [...document.querySelectorAll("article")];
const organization = document.getElementById("organization");
const currency = document.getElementById("currency");
const charts = () => Object.values(Chart.instances);

function show() {
  const chosen = views[currency.value];
  charts().forEach((chart) => chart.destroy());
  views.forEach((view) => (view.hidden = view !== chosen));
  chosen.querySelectorAll("canvas").forEach((canvas) => draw(canvas, chosen.dataset.unit));
}

function chooseOrganization() {
  const unit = currency.selectedOptions[0]?.text;
  const own = views.filter((view) => Number(view.dataset.organization) === organization.selectedIndex);
  const option = (view) => new Option(view.dataset.unit, views.indexOf(view), false, view.dataset.unit === unit);
  currency.replaceChildren(...own.map(option));
  currency.parentElement.hidden = own.length < 2;
  const name = organization.selectedOptions[0].text;
  document.querySelector("h1").textContent = name;
  document.title = `${name}: bookings report`;
  show();
}

if (views.length) {
  organization.parentElement.hidden = organization.length < 2;
  organization.addEventListener("change", chooseOrganization);
  currency.addEventListener("change", show);
  matchMedia("print").addEventListener("change", () => charts().forEach((chart) => chart.resize()));
  chooseOrganization();
}
