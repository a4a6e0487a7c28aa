// Starts the page: the table first, then the charts.

async function explore({ views, unit }) {
  let charts = [];
  let waiting = false;
  const showCharts = () => Promise.all(charts.map((chart) => chart.show(table.rows)));
  const filters = new Filters(() => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      table.refresh();
      controls.show();
      showCharts();
    });
  });
  const table = new Table(filters, unit);
  const sheets = [await Sheet.unpack(views[0])];
  const controls = new Controls(sheets[0], filters);

  async function open(index) {
    $("explore").ariaBusy = true;
    const sheet = (sheets[index] ??= await Sheet.unpack(views[index]));
    for (const chart of charts.splice(0)) chart.view.finalize();
    for (const part of document.querySelectorAll("[data-view]")) part.hidden = part.dataset.view !== String(index);
    table.open(sheet);
    table.refresh();
    const figures = document.querySelectorAll(`figure[data-view="${index}"]`);
    for (const [i, chart] of sheet.charts.entries()) {
      await new Promise((resume) => setTimeout(resume)); // let the browser paint what there is
      charts.push(await LinkedChart.open(figures[i], chart, filters));
    }
    if (filters.active) await showCharts();
    $("explore").ariaBusy = false;
  }

  let opening = open(0);
  for (const choice of document.getElementsByName("view")) {
    choice.onchange = () => (opening = opening.then(() => open(Number(choice.value))));
  }
  await opening;
}

const content = JSON.parse($("content").textContent);
if ($("explore")) await explore(content);
if ($("lattice")) await showLattice(await unpackJson(content.lattice), content.unit);
const figures = document.querySelectorAll("#profile figure");
for (const [i, spec] of content.profile.entries()) await draw(figures[i], await unpackJson(spec));
document.body.dataset.ready = "";
