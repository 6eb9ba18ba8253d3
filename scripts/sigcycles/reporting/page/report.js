// The page: the chooser, and the sections of the chosen machines.
const form = document.querySelector("form");
const OPERATIONS = { keypair: "keypair", sign: "sign", open: "verify" };
const UNITS = { us: "µs", cycles: "cycles", ticks: "ticks" };
const figure = (value) => (value == null ? "" : [value, value.toLocaleString("en"), ""]);

function chosenMachines() {
  const named = (id) => DATA.machines.find((machine) => machine.id === id);
  const first = named(state.get("machine")) ?? named(state.get("at")?.split("/")[0]) ?? DATA.machines[0];
  return [...new Set([first, named(state.get("other"))])].filter(Boolean);
}

// Microseconds, unless the results cannot be converted to them.
function chosenUnit(machines) {
  const has = (unit) => machines.some((m) => m.schemes.some((s) => Object.values(s.times).some((time) => time[unit])));
  return state.get("unit") in UNITS ? state.get("unit") : Object.keys(UNITS).find(has) ?? "us";
}

function isChosen(scheme) {
  const is = (name, test) => !state.get(name) || test(state.get(name));
  return is("level", (level) => scheme.level === Number(level))
    && is("status", (status) => (status === "sound" ? scheme.status !== "broken" : scheme.status === status))
    && is("quantum", (wanted) => (wanted === "yes") !== scheme.classical)
    && is("stateful", (wanted) => (wanted === "yes") === (scheme.signatures !== null))
    && is("signature", (most) => scheme.sizes.output <= Number(most))
    && is("key", (most) => scheme.sizes.public_key <= Number(most));
}

function kindOf({ classical, signatures }) {
  if (classical) return "classical";
  if (signatures === null) return "stateless";
  return signatures === 1 ? "one-time" : `stateful (${signatures.toLocaleString("en")})`;
}

function schemeTable(machines, unit) {
  const byName = new Map();
  machines.forEach((machine, i) => machine.schemes.forEach((scheme) => {
    if (!byName.has(scheme.name)) byName.set(scheme.name, machines.map(() => null));
    byName.get(scheme.name)[i] = scheme;
  }));
  const rank = (scheme) => Object.keys(MARKS).indexOf(scheme.status) * 1000 + (scheme.level ?? 999);
  const rows = [...byName.values()]
    .map((each) => ({ each, scheme: each.find(Boolean) }))
    .filter(({ scheme }) => isChosen(scheme))
    .sort((a, b) => rank(a.scheme) - rank(b.scheme) || a.scheme.name.localeCompare(b.scheme.name))
    .map(({ each, scheme }) => {
      const time = (s, operation) => s?.times[operation]?.[unit] ?? s?.times[operation]?.own ?? "not measured";
      const code = [...new Set(each.filter(Boolean).map((s) => s.code))].join(", ");
      const times = Object.keys(OPERATIONS).flatMap((operation) => each.map((s) => time(s, operation)));
      const sizes = ["output", "public_key", "secret_key"].map((name) => figure(scheme.sizes[name]));
      const row = [scheme.name, scheme.status, figure(scheme.level), ...times, ...sizes, kindOf(scheme), code];
      return Object.assign(row, { called: scheme.called, each });
    });
  const timeHeads = Object.values(OPERATIONS).flatMap((name) =>
    machines.map((machine) => (machines.length > 1 ? `${name}, ${UNITS[unit]}\n${machine.name}` : `${UNITS[unit]}\n${name}`)));
  const marks = {
    "?": "rests on few samples.",
    "†": "is imported from SUPERCOP.",
    "‡": "was timed before the directory last changed.",
    "§": "lacks a stateful key's tree traversal, which can cost ten times as much.",
  };
  const texts = rows.flatMap((row) => row.slice(3)).map(textOf).join(" ");
  const unconverted = rows.some((row) => row.each.some((s) => Object.values(s?.times ?? {}).some((time) => !time[unit])));
  return {
    title: `Signatures on ${machines.map((machine) => machine.name).join(" and ")}`,
    heads: ["scheme", "status", "level", ...timeHeads, "bytes\nsignature", "bytes\npublic key", "bytes\nsecret key", "kind", "code"],
    labels: 2,
    keys: 1,
    total: byName.size,
    rows,
    notes: [
      "The boxes under the headings filter by column: try SLH-DSA, or <8000. A heading sorts.",
      `Times are medians for ${machines[0].length ?? 59}-byte messages, but means for signing that retries or is stateful. A level is the claimed security in bits. A stateful key may make the number of signatures in brackets.`,
      ...Object.entries(marks).filter(([mark]) => texts.includes(mark)).map((entry) => entry.join(" ")),
      ...(unconverted ? [`A figure that names its unit comes from a result file that cannot be converted to ${UNITS[unit]}.`] : []),
      ...machines.flatMap((machine) => machine.about),
    ],
  };
}

function showChooser(machines) {
  const unit = chosenUnit(machines), two = machines.length > 1;
  const points = (rows, operation) => rows.flatMap((row) => row.each.flatMap((scheme, i) => {
    const time = scheme?.times[operation]?.[unit], size = scheme && scheme.sizes.public_key + scheme.sizes.output;
    const text = time && `${time[1]} ${UNITS[unit]}${two ? ` on ${machines[i].name}` : ""}`;
    return time?.[0] > 0 && size > 0 ? [{ name: scheme.name, status: scheme.status, size, time: time[0], text, hollow: i > 0 }] : [];
  }));
  const draw = (rows) => drawScatter(
    document.getElementById("scatter"),
    Object.fromEntries(["sign", "open"].map((operation) => [`${OPERATIONS[operation]}, ${UNITS[unit]}`, points(rows, operation)])),
    `Lower and further left is better.${two ? ` Hollow marks are on ${machines[1].name}.` : ""}`);
  document.getElementById("schemes").replaceChildren(tableView("schemes", schemeTable(machines, unit), draw));
}

// Its content is made when it first opens.
function folded(id, title, content, absent = false) {
  const opened = () => new Set(state.get("open")?.split(" "));
  const node = element("details", { id, class: absent && "absent" }, element("summary", {}, title));
  node.fill = () => node.children.length > 1 || node.append(...content());
  node.open = opened().has(id) || state.get("at")?.split("/").at(-1) === id;
  if (node.open) node.fill();
  node.firstChild.addEventListener("click", () => {
    const ids = opened();
    ids[node.open ? "delete" : "add"](id);
    remember("open", [...ids].join(" "));
    node.fill();
  });
  return node;
}

function foldedTable(id, title, machines) {
  const having = machines.filter((machine) => machine.tables[id]);
  const view = (machine) => [
    machines.length > 1 ? element("h4", {}, machine.name) : "",
    tableView(`${machine.id}/${id}`, machine.tables[id]),
  ];
  const content = () => (having.length ? having.flatMap(view) : [element("p", {}, "sigcycles reproduce measures what it needs.")]);
  return folded(id, having.length ? title : `${title} (not measured here)`, content, !having.length);
}

function showSections(machines) {
  const fill = (id, ...children) => document.querySelector(`#${id} > div`).replaceChildren(...children);
  const names = machines.map((machine) => machine.name);
  const headline = { ...DATA.headline, rows: DATA.headline.rows.filter((row) => names.includes(row[2])) };
  fill("speed-ups", ...(headline.rows.length
    ? [element("p", {}, `${headline.title}.`), tableView("headline", headline), foldedTable("peers", "Every set, with its peer and both times", machines)]
    : [element("p", {}, "No peer was raced on this machine.")]));
  fill("papers", ...DATA.papers.flatMap((paper) => [
    element("h3", {}, paper.name),
    ...paper.tables.map(([id, title]) => foldedTable(id, id.replace(/^[^-]*-(\d.*)?.*/, (_, n) => (n ? `Table ${n}: ` : "")) + title, machines)),
  ]));
  fill("figures", ...machines.flatMap((machine) => machine.plots.map((plot, i) => {
    const image = () => [element("figure", {}, element("img", { alt: plot.caption, src: `data:image/svg+xml;base64,${plot.svg}` }))];
    return folded(`${machine.id}-figure-${i}`, `${machine.name}: ${plot.caption}`, image);
  })));
}

function show() {
  const machines = chosenMachines();
  const defaults = { machine: machines[0]?.id, unit: chosenUnit(machines) };
  for (const control of form.querySelectorAll("[name]")) {
    const value = defaults[control.name] ?? state.get(control.name) ?? "";
    if (control.value !== value) control.value = value;
  }
  if (machines.length) showChooser(machines);
  showSections(machines);
}

const goToPlace = () => document.getElementById(state.get("at")?.split("/").at(-1))?.scrollIntoView();

for (const name of ["machine", "other"])
  form.elements[name].append(...DATA.machines.map((machine) => element("option", { value: machine.id }, machine.name)));
form.elements.other.parentNode.style.display = DATA.machines.length > 1 ? "" : "none";
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  remember(target.name, target.value, target.type === "number");
  show();
});
form.addEventListener("reset", (event) => {
  event.preventDefault();
  state = new URLSearchParams([...state].filter(([name]) => ["machine", "other", "unit", "open"].includes(name)));
  remember("at", "");
  show();
});
document.querySelector("nav").addEventListener("click", (event) => {
  if (!event.target.hash) return;
  event.preventDefault();
  remember("at", event.target.hash.slice(1));
  goToPlace();
});
addEventListener("popstate", () => {
  state = readState();
  lastTyped = null;
  show();
});

// On paper every table is open, and shrinks to the width of the page.
addEventListener("beforeprint", () => {
  const PAGE_PIXELS = 680, PRINT_SCALE = 8 / 13;
  for (const node of document.querySelectorAll("details:not(.absent)")) {
    node.fill();
    node.open = true;
  }
  for (const table of document.querySelectorAll("table"))
    table.style.setProperty("--fit", Math.min(1, PAGE_PIXELS / (table.scrollWidth * PRINT_SCALE)));
});
addEventListener("afterprint", show);
show();
goToPlace();
