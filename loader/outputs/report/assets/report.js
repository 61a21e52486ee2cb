// Draws each chart from the table of figures under it, switches organization and currency, and
// says so when the page has grown old.
// Floats are used only to position marks. Every amount shown as text is copied from the table.
"use strict";

const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const shortened = (name) => (name.length > 38 ? `${name.slice(0, 26)}…${name.slice(-11)}` : name);

Chart.defaults.animation = false;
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
      pointBackgroundColor: estimated.map((is) => (is ? colour("card") : ink)),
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
  const room = this.chart.width / this.chart.data.labels.length;
  const name = room < 12 ? "" : room < 36 ? month[0] : month;
  const isDated = month === "Jan" || (index === 0 && (room > 50 || !["Nov", "Dec"].includes(month)));
  return isDated ? [name, year] : name;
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

function draw(canvas, isForPaper) {
  const { unit } = canvas.closest("article").dataset;
  if (isForPaper) Object.assign(canvas, { width: 440, height: 250 });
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
      ...(isForPaper && { responsive: false, devicePixelRatio: 3 }),
      interaction: { mode: "index", intersect: false },
      plugins: {
        legend: { align: "start", labels: { boxWidth: 11, boxHeight: 11 } },
        tooltip: { backgroundColor: colour("deep"), padding: 10, callbacks: { label } },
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

const organizations = [...document.querySelectorAll(".organization")];
const organization = document.getElementById("organization");
const currency = document.getElementById("currency");
const views = () => [...organizations[organization.selectedIndex].querySelectorAll("article")];

// The screen shows the chosen currency. Paper shows them all, in light colours.
function show(isForPaper = false) {
  document.documentElement.classList.toggle("printing", isForPaper);
  Chart.defaults.color = colour("muted");
  Object.values(Chart.instances).forEach((chart) => chart.destroy());
  views().forEach((view, index) => {
    const isChosen = index === currency.selectedIndex;
    view.classList.toggle("other", !isChosen);
    if (isChosen || isForPaper) view.querySelectorAll("canvas").forEach((canvas) => draw(canvas, isForPaper));
  });
}

function chooseOrganization() {
  const unit = currency.selectedOptions[0]?.text;
  organizations.forEach((each, index) => (each.hidden = index !== organization.selectedIndex));
  currency.replaceChildren(...views().map(({ dataset }) => new Option(dataset.unit, "", false, dataset.unit === unit)));
  currency.parentElement.hidden = currency.length < 2;
  const name = organization.selectedOptions[0].text;
  document.querySelector("h1").textContent = name;
  document.title = `${name}: bookings report`;
  show();
}

function showAge() {
  for (const banner of document.querySelectorAll(".banner")) {
    if (Date.now() <= Date.parse(banner.dataset.lateAt)) continue;
    const hours = Math.floor((Date.now() - Date.parse(banner.dataset.endsAt)) / 3600000);
    const age = hours < 48 ? `${hours} hours` : `${Math.floor(hours / 24).toLocaleString("en")} days`;
    const title = banner.querySelector("b");
    title.textContent = `${title.textContent.split(":")[0]}: the data is ${age} old`;
    if (banner.classList.contains("good")) banner.children[1].textContent = "There should be a newer page by now.";
    banner.className = "banner bad";
  }
}

if (organizations.length) {
  let closed = [];
  organization.parentElement.hidden = organization.length < 2;
  organization.addEventListener("change", chooseOrganization);
  currency.addEventListener("change", () => show());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    if (!document.documentElement.classList.contains("printing")) show();
  });
  addEventListener("beforeprint", () => {
    closed = [...document.querySelectorAll("details:not([open])")];
    closed.forEach((details) => (details.open = true));
    show(true);
  });
  addEventListener("afterprint", () => {
    closed.forEach((details) => (details.open = false));
    show();
  });
  chooseOrganization();
  showAge();
  setInterval(showAge, 60000);
}
