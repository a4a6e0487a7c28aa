// Starts the page, and keeps its sections in step with the state.

// A link to a section. It is a real one, so that it can be copied.
function tabLink(tab, changes, ...content) {
  return element("a", { href: state.address({ ...changes, tab }) }, ...content);
}

async function openParts(content) {
  const parts = new Map(), answers = [];
  const section = (tab) => document.querySelector(`[data-tab="${tab}"]`);
  for (const [i, views] of content.answers.entries()) {
    if (views[0].length) answers.push(await Answer.open(section(i + 1), views));
  }
  for (const answer of answers) parts.set(answer.section, answer);
  if (section("product")) parts.set(section("product"), new ProductView(section("product"), answers));
  if (content.lattice) parts.set(section("lattice"), openLattice(await unpackJson(content.lattice), content.answers[0][0].unit));
  const specs = await Promise.all(content.profile.map(unpackJson)), figures = document.querySelectorAll("#profile figure");
  if (specs.length) parts.set(section("data"), { show: () => Promise.all(specs.map((spec, i) => draw(figures[i], spec))) });
  return parts;
}

function showTab() {
  const sections = [...document.querySelectorAll("[data-tab]")];
  const current = sections.find(({ dataset }) => dataset.tab === state.keys.get("tab")) ?? sections[0];
  if (!current.classList.contains("current") && document.body.dataset.ready !== undefined) scrollTo(0, 0);
  for (const section of sections) section.classList.toggle("current", section === current);
  for (const link of document.querySelectorAll("[data-to]")) {
    link.href = state.address({ tab: link.dataset.to });
    link.ariaCurrent = link.dataset.to === current.dataset.tab ? "page" : null;
  }
  return current;
}

showTab();
const parts = await openParts(JSON.parse(document.getElementById("content").textContent));
const pause = () => new Promise((resume) => setTimeout(resume)); // lets the browser paint and take input
let drawing = Promise.resolve(), round = 0, width;

// One drawing runs at a time, and a newer state cuts it short.
state.changed = () => {
  const mine = ++round, current = showTab();
  const isStale = () => pause().then(() => mine !== round);
  width = document.body.clientWidth;
  document.body.ariaBusy = true;
  drawing = drawing.then(async () => {
    if (mine === round) await parts.get(current)?.show(isStale);
    if (mine !== round) return;
    document.body.ariaBusy = false;
    document.body.dataset.ready = "";
  }).catch(reportError);
};
addEventListener("resize", () => width !== document.body.clientWidth && state.changed());
// Paper shows every section. Nothing here may wait for a timer, as the browser would not.
addEventListener("beforeprint", () => {
  for (const [section, part] of parts) if (!section.matches(".current")) part.show(() => false);
  fitTablesToPaper();
});
addEventListener("afterprint", () => fitTables(document));
state.changed();
