// Numbers and names as a reader sees them, and the one way in which text enters the page.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (className, onclick, ...children) => element("button", { className, onclick }, ...children);

const formatter = (options) => new Intl.NumberFormat("en", options).format;
const whole = formatter({ maximumFractionDigits: 0 });
const twoDigits = formatter({ maximumSignificantDigits: 2 });
const paddedDigits = formatter({ minimumSignificantDigits: 2, maximumSignificantDigits: 2 });
const twoPlaces = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const onePlace = formatter({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
const joined = (items) => new Intl.ListFormat("en-GB").format(items);
const counted = (count, noun) => `${whole(count)} ${count === 1 ? noun : plural(noun)}`;
const plural = (noun) => `${noun.replace(/(?<=[cr])y$/, "ie").replace(/s$/, "se")}s`;
const heading = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const rescaled = (value, factor) => Number((value * factor).toPrecision(15));
const isPercent = ({ style }) => style === "share" || style === "points";
const orNone = (label) => label ?? "(none)";

function percent(share) {
  if (share > 0.9995 && share < 1) return ">99.9%";
  return `${(share && Math.abs(share) < 0.01 ? paddedDigits : share % 1 === 0 ? whole : onePlace)(100 * share)}%`;
}

function figure({ style }, value) {
  const size = Math.abs(value);
  if (Number.isNaN(value)) return "–";
  if (style === "points") return `${value > 0 ? "+" : value < 0 ? "−" : ""}${percent(size).replace("%", " pts")}`;
  if (style === "rough") return onePlace(value);
  if (style === "share") return percent(value);
  if (style === "whole" || (style === "money" && size >= 100)) return whole(value);
  if (size >= 1e9 && size < Infinity) return value.toExponential(1);
  return size === 0 || size >= 0.1 ? twoPlaces(value) : size >= 1e-4 ? twoDigits(value) : value.toExponential(1);
}

// "2,5" is two and a half, while "2,500" is read as the page writes it. Anything else is NaN.
function typedNumber(text) {
  const bare = text.replace(/[\s%]/g, "").replace("−", "-");
  if (!bare) return undefined;
  const isGrouped = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(bare);
  const value = Number(isGrouped ? bare.replaceAll(",", "") : bare.replace(",", "."));
  return Number.isFinite(value) ? value : NaN;
}
