// All that the reader has chosen lives in the address, so it survives Back, reload and sharing.
const DATA = JSON.parse(document.getElementById("data").textContent);

function readState() {
  const text = location.hash.slice(1);
  return new URLSearchParams(text.includes("=") || !text ? text : "at=" + text);
}

let state = readState();
let lastTyped = null;

// Successive keystrokes in one field make one step of the history.
function remember(name, value, typed = false) {
  if (value) state.set(name, value);
  else state.delete(name);
  history[typed && lastTyped === name ? "replaceState" : "pushState"](null, "", "#" + state);
  lastTyped = typed ? name : null;
}

// Children that are strings become text, never markup.
function element(tag, attributes = {}, ...children) {
  const drawn = ["svg", "g", "line", "path", "text"].includes(tag);
  const node = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== "") node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

// A cell is a text, or a list of a value, its text and a remark.
const isFigure = Array.isArray;
const textOf = (cell) => (isFigure(cell) ? cell[1] : cell);
