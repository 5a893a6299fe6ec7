// The map, at the width that the screen gives it.
function drawMap() {
  const width = $("map-view").parentNode.clientWidth - 32, height = Math.max(300, width * 0.55), pad = 24;
  const range = (axis) => items.reduce(([low, high], { position }) => [Math.min(low, position[axis]), Math.max(high, position[axis])], [Infinity, -Infinity]);
  const [[left, right], [bottom, top]] = [range(0), range(1)];
  const scale = Math.min((width - 2 * pad) / (right - left || 1e-9), (height - 2 * pad) / (top - bottom || 1e-9));
  const points = items.map(({ position: [x, y] }) => [width / 2 + (x - (left + right) / 2) * scale, height / 2 - (y - (top + bottom) / 2) * scale]);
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
    const y = [-12, 22, -29, 39].map((shift) => middle(1) + shift).find(isFree);
    if (y === undefined) continue;
    taken.push({ x, y, half });
    labels.push(svg("text", { class: colourClass(Number(id)), x, y }, text));
  }
  $("map-view").setAttribute("viewBox", `0 0 ${width} ${height}`);
  $("map-view").replaceChildren(svg("g", {}, dots, labels));
}

onWidthChange($("map"), drawMap);
