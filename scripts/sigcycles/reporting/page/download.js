// A table, as the reader has filtered and sorted it, as a file.
function asCsv(table, rows) {
  const field = (cell) => {
    // A mark or another unit belongs to the figure, and goes with it.
    const marks = isFigure(cell) ? cell[1].replace(/^[-\d.,]+(×| to .*)?/, "").trim() : "";
    if (isFigure(cell) && !marks && !cell[1].includes(" to ")) return String(cell[0]);
    const text = textOf(cell).replaceAll("\n", " ").replace(/^\s*[-=+@]/, "'$&");
    return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return [table.heads, ...rows].map((row) => row.map(field).join(",") + "\n").join("");
}

// Columns that do not fit the page go on in a further table, which repeats the rows' names.
function asLatex(table, rows) {
  const LETTERS_IN_A_LINE = 72, LONGEST_CELL = 28;
  const escaped = (text) => [...text.replace(/[\x00-\x1f]/g, " ")].map((c) => DATA.latex[c] ?? (c < "\x7f" ? c : "?")).join("");
  const words = table.heads.map((head) => head.split(/\s+/));
  const lengths = words.map((head, i) => Math.max(...[...head, ...rows.map((row) => textOf(row[i]))].map((text) => text.length)));
  const width = (columns) => columns.reduce((sum, i) => sum + Math.min(lengths[i], LONGEST_CELL) + 1.5, 0);
  const all = [...table.heads.keys()], keys = all.slice(0, table.keys);
  const parts = [[...keys]];
  for (const i of all.slice(table.keys)) {
    if (parts.at(-1).length > keys.length && width([...parts.at(-1), i]) > LETTERS_IN_A_LINE) parts.push([...keys]);
    parts.at(-1).push(i);
  }
  const side = (i) => (i < table.labels ? "l" : "r");
  const column = (i) => (lengths[i] > LONGEST_CELL ? `p{${4 * LONGEST_CELL}pt}` : side(i));
  const head = (i) => `\\shortstack[${side(i)}]{${words[i].map(escaped).join("\\\\")}}`;
  const label = table.title.toLowerCase().match(/[a-z0-9]+/g)?.slice(0, 4).join("-");
  const lines = parts.flatMap((part, number) => {
    const heading = ["\\toprule", part.map(head).join(" & ") + " \\\\", "\\midrule"];
    return [
      number ? "\\addtocounter{table}{-1}" : "",
      `\\begin{longtable}{@{}${part.map(column).join("")}@{}}`,
      number ? "" : `\\caption{${escaped(table.title)}}\\label{tab:${label}}\\\\`,
      ...heading, "\\endfirsthead", ...heading, "\\endhead", "\\bottomrule", "\\endfoot",
      ...rows.map((row) => part.map((i) => escaped(textOf(row[i]))).join(" & ") + " \\\\"),
      "\\end{longtable}",
    ];
  });
  const notes = table.notes.map((note) => `\\par\\noindent ${escaped(note)}`);
  const start = ["% Needs \\usepackage{booktabs,longtable}", "\\begingroup\\footnotesize\\setlength{\\tabcolsep}{3pt}"];
  return [...start, ...lines.filter(Boolean), "\\raggedright", ...notes, "\\par\\endgroup", ""].join("\n");
}

function download(name, text) {
  const address = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  element("a", { href: address, download: name.replaceAll("/", "-") }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}
