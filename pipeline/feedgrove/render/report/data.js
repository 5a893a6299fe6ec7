// The results, and helpers that build elements. Feeds' text only ever enters the page as text nodes.
const data = JSON.parse(document.getElementById("data").textContent);
const { items, layout } = data;
const $ = (id) => document.getElementById(id);

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}
const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const colourClass = (group) => (group > 0 ? `c${(group - 1) % data.colours}` : "");
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const feedButton = (row) => html("button", { class: "link", "data-row": row }, items[row].name);

function onWidthChange(element, draw) {
  let width = 0;
  new ResizeObserver(() => {
    if (width !== element.clientWidth) requestAnimationFrame(draw);
    width = element.clientWidth;
  }).observe(element);
}
