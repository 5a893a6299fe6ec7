// The map, at the width that the screen gives it.
function drawMap() {
  const corners = data.panels.flatMap((panel) => [[panel.left, panel.bottom], [panel.left + panel.width, panel.bottom + panel.height]]);
  const bounds = corners.length ? corners : items.map((item) => item.position);
  const width = $("map-view").parentNode.clientWidth - 32, height = Math.max(220, width / 1.55), pad = corners.length ? 1 : 24;
  const range = (axis) => bounds.reduce(([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])], [Infinity, -Infinity]);
  const [[left, right], [bottom, top]] = [range(0), range(1)];
  const scale = Math.min((width - 2 * pad) / (right - left || 1e-9), (height - 2 * pad) / (top - bottom || 1e-9));
  const place = ([x, y]) => [width / 2 + (x - (left + right) / 2) * scale, height / 2 - (y - (top + bottom) / 2) * scale];
  const points = items.map((item) => place(item.position));
  const frames = data.panels.flatMap((panel) => {
    const [x, y] = place([panel.left, panel.bottom + panel.height]);
    const name = panel.width * scale > 100 && panel.height * scale > 90 && svg("text", { class: "language", x: x + 6, y: y + 15 }, panel.language);
    return [svg("rect", { x, y, width: panel.width * scale, height: panel.height * scale }), name];
  });
  const radius = Math.max(2.5, Math.min(7, width / 12 / Math.sqrt(items.length)));
  const dots = items.map((item, row) => {
    const kind = `${colourClass(item.group)} ${data.outliers.includes(item.name) ? "outlier" : ""}`;
    return svg("circle", { class: kind, cx: points[row][0], cy: points[row][1], r: radius, "data-row": row }, svg("title", {}, item.name));
  });

  const labels = [], taken = [];
  for (const [id, group] of Object.entries(data.groups)) {
    const own = points.filter((_, row) => items[row].group === Number(id));
    const middle = (axis) => own.map((point) => point[axis]).sort((a, b) => a - b)[own.length >> 1];
    const text = `${id} ${group.keywords.slice(0, width < 600 ? 1 : 2).join(", ")}`;
    const half = [...text].reduce((sum, letter) => sum + (letter > "\u1100" ? 6.5 : 4), 2);
    const x = Math.min(Math.max(middle(0), half), width - half);
    const isFree = (y) => y > 12 && y < height && !taken.some((box) => Math.abs(box.x - x) < box.half + half && Math.abs(box.y - y) < 16);
    const y = [-18, 28, -35, 45].map((shift) => middle(1) + shift).find(isFree);
    if (y === undefined) continue;
    taken.push({ x, y, half });
    labels.push(svg("text", { class: colourClass(Number(id)), x, y }, text));
  }
  $("map-view").setAttribute("viewBox", `0 0 ${width} ${height}`);
  $("map-view").replaceChildren(svg("g", {}, frames, dots, labels));
}

onWidthChange($("map"), drawMap);
