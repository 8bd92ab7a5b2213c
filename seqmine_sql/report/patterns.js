"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const grouped = (count) => count.toLocaleString("en-US");
const percent = (share) => `${share >= 0.001 ? (100 * share).toFixed(1) : (100 * share).toPrecision(2)}%`;

// Plotly reads some HTML in its texts.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function prefixTree() {
  const root = { count: data.sequences, steps: [], children: [], title: `${grouped(data.sequences)} sequences` };
  const boxes = new Map([[null, root]]);
  for (const [label, parentLabel, count, inResult] of data.tree) {
    const parent = boxes.get(parentLabel);
    const step = plain(parentLabel === null ? label : label.slice(parentLabel.length + " -> ".length));
    const title = `<b>${percent(count / data.sequences)}</b> ${step}`;
    boxes.set(label, { parent, prefix: parent, count, inResult, title, steps: [...parent.steps, step], children: [] });
    parent.children.push(boxes.get(label));
  }
  return root;
}

// The boxes on screen, each with its height in pixels: the way to `focus`, and what can be read of three steps more.
// A sequence can go on in several ways, so supports do not add up to the prefix's, and are scaled to fit it.
function layOut(focus) {
  const [HEIGHT, ROW, MOST] = [590, 20, 9];
  const placed = [];
  for (let box = focus; box; box = box.parent) placed.unshift({ box, height: HEIGHT });

  function spread(parent, height, depth) {
    const room = Math.min(MOST, Math.max(1, Math.floor(height / ROW)));
    const shown = parent.children.slice(0, parent.children.length > room ? room - 1 : room);
    const rest = parent.children.slice(shown.length);
    const restHeight = rest.length ? Math.min(height, ROW) : 0;
    const total = shown.reduce((sum, box) => sum + box.count, 0);
    // Plotly draws nothing if rounding makes children exceed their parent.
    const scale = (0.9999 * (height - restHeight)) / total;
    for (const box of shown) {
      box.parent = parent;
      placed.push({ box, height: scale * box.count });
      if (depth < 3) spread(box, scale * box.count, depth + 1);
    }
    if (rest.length) {
      const title = `<i>${grouped(rest.length)} more</i>`;
      placed.push({ box: { parent, title, children: rest }, height: 0.9999 * restHeight });
    }
  }
  spread(focus, HEIGHT, 1);
  return placed;
}

function hover(box) {
  if (!box.prefix) return box.title;
  const share = `<b>${grouped(box.count)} sequences, ${percent(box.count / data.sequences)}</b>`;
  const onward = box.steps.length > 1 ? `<br>${percent(box.count / box.prefix.count)} of those with its prefix` : "";
  return `${box.steps.join("<br>→ ")}<br>${share}${onward}`;
}

async function drawTree() {
  const root = prefixTree();
  const colour = (box) => {
    if (!box.prefix) return "#f3f5f7";
    return box.inResult ? `hsl(207, 68%, ${90 - (26 * box.count) / root.children[0].count}%)` : "#d9dde1";
  };
  let focus, boxes;

  function zoom(to) {
    const placed = layOut(to);
    [focus, boxes] = [to, placed.map(({ box }) => box)];
    const id = (box) => (box ? String(boxes.indexOf(box)) : "");
    const trace = {
      type: "icicle",
      branchvalues: "total",
      sort: false,
      level: id(focus),
      ids: boxes.map(id),
      parents: boxes.map((box) => id(box.parent)),
      values: placed.map(({ height }) => height),
      labels: boxes.map((box) => box.title),
      hovertext: boxes.map(hover),
      hoverinfo: "text",
      hoverlabel: { align: "left", bgcolor: "#fff" },
      textinfo: "label",
      textposition: "middle left",
      textfont: { color: "#1c2733", size: 12 },
      marker: { colors: boxes.map(colour), line: { color: "#fff", width: 1 } },
      leaf: { opacity: 1 },
    };
    const layout = { margin: { t: 28, r: 0, b: 0, l: 0 }, font: { family: "system-ui, sans-serif" } };
    return Plotly.react("tree", [trace], layout, { responsive: true, displayModeBar: false });
  }

  (await zoom(root)).on("plotly_icicleclick", ({ points }) => {
    const box = boxes[Number(points[0].id)];
    zoom(box === focus ? (box.parent ?? box) : box);
    return false;
  });
}

function drawTable() {
  const PAGE = 25;
  const [search, count, previous, next] = ["search", "count", "previous", "next"].map((id) => document.getElementById(id));
  const headers = [...document.querySelectorAll("#patterns th")];
  let sorted = data.rows;
  let found = sorted;
  let first = 0;

  function show(from) {
    first = from;
    const body = document.querySelector("#patterns tbody");
    const page = found.slice(first, first + PAGE);
    body.replaceChildren();
    for (const [label, sequences, steps, items] of page) {
      const row = body.insertRow();
      for (const text of [label, grouped(sequences), percent(sequences / data.sequences), steps, items]) {
        row.insertCell().textContent = text;
      }
    }
    count.textContent = page.length
      ? `${grouped(first + 1)} to ${grouped(first + page.length)} of ${grouped(found.length)}`
      : "No pattern has that";
    previous.disabled = first === 0;
    next.disabled = first + PAGE >= found.length;
  }

  function filter() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    found = sorted.filter(([label]) => words.every((word) => label.toLowerCase().includes(word)));
    show(0);
  }

  function sortBy(header) {
    const column = Number(header.dataset.column);
    const was = header.getAttribute("aria-sort");
    const sign = (was ? was === "descending" : column === 0) ? 1 : -1;
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const compare = column === 0 ? new Intl.Collator(undefined, { numeric: true }).compare : (a, b) => a - b;
    sorted = [...data.rows].sort((a, b) => sign * compare(a[column], b[column]));
    filter();
  }

  search.addEventListener("input", filter);
  previous.addEventListener("click", () => show(first - PAGE));
  next.addEventListener("click", () => show(first + PAGE));
  headers.forEach((header) => header.addEventListener("click", () => sortBy(header)));
  sortBy(headers[1]);
}

drawTable();
drawTree();
