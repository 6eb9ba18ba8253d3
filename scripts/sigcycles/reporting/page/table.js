// A table that sorts and filters by column.
const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}.]/gu, "");

// The number that a cell stands for, be it a figure or a text such as "+21%"; else NaN.
function valueOf(cell) {
  if (isFigure(cell)) return cell[0];
  return /^[-+−]?\d[\d,]*\.?\d*\s?[%×]?$/.test(cell) ? parseFloat(cell.replace("−", "-").replaceAll(",", "")) : NaN;
}

// Every term must hold: a comparison such as <8000 or >=1.5M, or a part of the text.
function passes(filter, cell, otherNames = []) {
  const terms = filter.toLowerCase().replaceAll("≤", "<=").replaceAll("≥", ">=").replace(/([<>=])\s+/g, "$1");
  return terms.split(/\s+/).filter(Boolean).every((term) => {
    const [, relation, digits, prefix] = term.match(/^(<=?|>=?|=)(-?[\d,]*\.?\d*)([kmg]?)$/) ?? [];
    if (!relation) return [textOf(cell), ...otherNames].some((text) => letters(text).includes(letters(term)));
    const bound = parseFloat(digits.replaceAll(",", "")) * 1000 ** ["", "k", "m", "g"].indexOf(prefix);
    const sign = Math.sign(valueOf(cell) - bound);
    return Number.isNaN(bound) || relation.includes({ "-1": "<", 0: "=", 1: ">" }[sign] ?? "never");
  });
}

// Numbers sort by value and before any text, in either direction.
function order(a, b, direction) {
  const [x, y] = [valueOf(a), valueOf(b)];
  if (Number.isNaN(x) !== Number.isNaN(y)) return Number.isNaN(x) ? 1 : -1;
  return direction * (Number.isNaN(x) ? a.localeCompare(b, "en", { numeric: true }) : x - y);
}

function groupRow(heads) {
  const groups = [];
  for (const head of heads) {
    const name = head.includes("\n") ? head.split("\n")[0] : "";
    if (name && groups.at(-1)?.name === name) groups.at(-1).span++;
    else groups.push({ name, span: 1 });
  }
  const cell = ({ name, span }) => (name ? element("th", { scope: "colgroup", colspan: span }, name) : element("td"));
  return groups.some((group) => group.name) ? [element("tr", {}, ...groups.map(cell))] : [];
}

// `changed` is told which rows are shown. A row's `called` are further names for its first cell.
function tableView(id, table, changed = () => {}) {
  const body = element("tbody"), status = element("span", { role: "status" });
  const kind = (column) => (column < table.labels ? "label" : "");
  const filterName = (column) => `${id}.${table.heads[column].replace("\n", " ")}`;
  let shown = [];

  function refresh() {
    const holds = (row) => (cell, i) => passes(state.get(filterName(i)) ?? "", cell, i ? [] : row.called);
    shown = table.rows.filter((row) => row.every(holds(row)));
    const sorted = Number(state.get(`${id}.sort`)), column = Math.abs(sorted) - 1;
    if (column in table.heads) shown.sort((a, b) => order(a[column], b[column], Math.sign(sorted)));
    heads.forEach((head, i) => head.setAttribute("aria-sort", i !== column ? "none" : sorted > 0 ? "ascending" : "descending"));
    body.replaceChildren(...shown.map((row) => {
      const broken = row.some((cell) => /^broken$|\[broken\]/.test(textOf(cell)));
      const cell = (each, i) => element("td", { class: kind(i) + (textOf(each).length > 40 ? " long" : ""), title: isFigure(each) && each[2] }, textOf(each));
      return element("tr", { class: broken && "broken" }, ...row.map(cell));
    }));
    const total = table.total ?? table.rows.length;
    status.textContent = shown.length ? `${shown.length} of ${total} rows` : "Nothing matches these filters.";
    status.className = shown.length ? "" : "warning";
    changed(shown);
  }

  const heads = table.heads.map((head, i) => {
    const sort = () => {
      remember(`${id}.sort`, state.get(`${id}.sort`) === String(i + 1) ? -(i + 1) : i + 1);
      refresh();
    };
    return element("th", { class: kind(i), scope: "col" }, element("button", { onclick: sort }, head.split("\n").at(-1)));
  });
  const filters = table.heads.map((head, i) => element("td", {}, element("input", {
    type: "search",
    size: 1,
    "aria-label": `Filter ${head.replace("\n", " ")}`,
    placeholder: table.rows.some((row) => isFigure(row[i])) ? "< >" : "filter",
    value: state.get(filterName(i)) ?? "",
    oninput: (event) => {
      remember(filterName(i), event.target.value, true);
      refresh();
    },
  })));
  const save = (name, suffix, write) => element("button", { onclick: () => download(`${id}.${suffix}`, write(table, shown)) }, name);
  refresh();
  return element("div", { "data-table": id },
    element("div", { class: "tools" }, status, save("CSV", "csv", asCsv), save("LaTeX", "tex", asLatex)),
    element("div", { class: "scroll", tabindex: 0 }, element("table", {},
      element("thead", {}, ...groupRow(table.heads), element("tr", {}, ...heads), element("tr", { class: "filters" }, ...filters)),
      body)),
    element("ul", { class: "notes" }, ...table.notes.map((note) => element("li", {}, note))));
}
