// The dialog about one feed.
function openFeed(row) {
  const item = items[row], health = data.health[row], group = data.groups[item.group];
  const outside = (text, href) => (href ? html("a", { href, target: "_blank", rel: "noopener noreferrer" }, text) : text);
  const part = (title, ...content) => (content.flat().length ? [html("h3", {}, title), ...content.flat()] : []);
  const list = (entries) => (entries.length ? html("ul", {}, entries.map((entry) => html("li", {}, entry))) : []);
  const nearest = item.nearest.map(([other, distance]) => {
    const shared = items[other].words.filter((word) => item.words.includes(word));
    return [feedButton(other), html("small", {}, [`distance ${distance.toFixed(2)}`, shared.join(", ")].filter(Boolean).join(" · "))];
  });
  const facts = health && [
    `${health.condition}${health.error ? `: ${health.error}` : ""}`,
    `${count(health.posts, "post")} archived`,
    health.newest && `newest ${health.newest.slice(0, 10)}`,
  ];

  $("feed").replaceChildren(
    html("button", { class: "close" }, "Close"),
    html("h2", { id: "feed-name" }, outside(item.name, health?.site)),
    html("p", { class: `coloured ${colourClass(item.group)}` }, group ? `Group ${item.group}: ${group.name}` : `Set apart: ${item.apart}`),
    ...part("Top words", item.words.length ? html("p", {}, item.words.join(", ")) : []),
    ...part("Nearest", list(nearest)),
    ...part("Latest posts", list(data.headlines[row].map(([title, link]) => outside(title || "Untitled", link)))),
    ...part("Health", health ? [html("p", {}, facts.filter(Boolean).join(" · ")), html("small", {}, `${health.advice} ${health.source}`)] : []),
  );
  if (!$("feed").open) $("feed").showModal();
  $("feed").querySelector(".close").focus();
}

document.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-row]");
  if (chosen) openFeed(Number(chosen.dataset.row));
  else if (target.matches(".close")) $("feed").close();
});
