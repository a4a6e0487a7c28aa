// The search box, the limits on measures, and the chips that show what is picked.

const SIDES = new Map([["antecedent", "If"], ["consequent", "Then"]]);
const rescaled = (value, factor) => Number((value * factor).toPrecision(15));

class Controls {
  constructor(sheet, filters) {
    this.filters = filters;
    const search = () => filters.search($("search").value, $("side")?.value ?? "");
    $("search").oninput = search;
    $("side")?.addEventListener("change", search);
    $("clear").onclick = () => {
      $("search").value = "";
      filters.clear();
      $("search").focus();
    };
    this.limits = sheet.ofKind("number").filter((column) => column.shown).map(({ name }) => this.limit(name));
  }

  limit(name) {
    const factor = isShare(name) ? 100 : 1;
    const title = heading(name) + (factor > 1 ? ", %" : "");
    const inputs = ["min", "max"].map((end) => element("input", {
      type: "number", step: "any", placeholder: end, ariaLabel: `${title} ${end}`,
      oninput: () => this.filters.limit(
        name, ...inputs.map((input) => (input.value ? rescaled(input.valueAsNumber, 1 / factor) : undefined)),
      ),
    }));
    const legend = element("legend", {}, title);
    $("limits").append(element("fieldset", {}, legend, ...inputs));
    return { name, factor, inputs };
  }

  show() {
    const { filters } = this;
    for (const { name, factor, inputs } of this.limits) {
      inputs.forEach((input, end) => {
        const value = filters.ranges.get(name)?.[end];
        if (input !== document.activeElement) input.value = Number.isFinite(value) ? rescaled(value, factor) : "";
      });
    }
    $("chips").replaceChildren(...filters.picks.map(([column, label]) => {
      const text = column ? `${SIDES.get(column) ?? column}: ${label}` : label;
      const onclick = () => {
        filters.toggle([[column, label]]);
        $("status").focus();
      };
      return element("button", { className: "chip", ariaLabel: `Remove ${text}`, onclick }, text);
    }));
    $("clear").hidden = !filters.active;
  }
}
