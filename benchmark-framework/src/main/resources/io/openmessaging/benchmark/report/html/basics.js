// What the other scripts share: elements, numbers and colours. Users' text only ever becomes text nodes.
'use strict';

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(label, title, onclick) {
  return element('button', {type: 'button', title, onclick}, label);
}

function formatNumber(value) {
  const digits = Math.abs(value) >= 1000 ? {maximumFractionDigits: 0} : {maximumSignificantDigits: 3};
  return value.toLocaleString('en-US', digits);
}

function formatTick(value) {
  const notation = Math.abs(value) >= 10000 ? 'compact' : 'standard';
  return value.toLocaleString('en-US', {notation, maximumSignificantDigits: 4});
}

function formatTime(seconds) {
  if (seconds < 0) return `−${formatTime(-seconds)}`;
  const whole = Math.floor(seconds);
  const two = part => String(part).padStart(2, '0');
  const minutes = Math.floor(whole / 60);
  const fraction = (seconds - whole).toFixed(2).slice(1).replace(/\.?0+$/, '');
  const head = minutes >= 60 ? `${Math.floor(minutes / 60)}:${two(minutes % 60)}` : minutes;
  return `${head}:${two(whole % 60)}${fraction}`;
}

/** A percentile's place on its axis is its number of nines: 99.9 is at 3. */
function formatNines(nines) {
  return `${Number((100 - 100 / 10 ** nines).toFixed(Math.max(0, Math.ceil(nines) - 1)))}%`;
}

function theme() {
  const style = getComputedStyle(document.documentElement);
  const read = name => style.getPropertyValue(`--${name}`).trim();
  const colours = Object.fromEntries(['page', 'ink', 'faint', 'rule', 'bad'].map(name => [name, read(name)]));
  const series = read('series').split(/\s+/);
  return {...colours, font: getComputedStyle(document.body).fontFamily, series: index => series[index % series.length]};
}

/** As many as the style lists. */
const COLOURS = 8;

/** Solid, dashed, dotted, and then a dash with ever more dots, so that no two are alike. */
function dashes(line) {
  const dash = line.dash ?? 0;
  return [[], [6, 4], [2, 3]][dash] ?? [10, 3, ...Array(dash - 2).fill([2, 3]).flat()];
}

function swatch(line) {
  const [made, stroke] = ['svg', 'line'].map(tag => document.createElementNS('http://www.w3.org/2000/svg', tag));
  made.classList.add('swatch');
  const look = {'x2': '100%', 'y1': 2, 'y2': 2, 'stroke': theme().series(line.colour), 'stroke-dasharray': dashes(line).join(' ')};
  for (const [name, value] of Object.entries(look)) stroke.setAttribute(name, value);
  made.append(stroke);
  return made;
}

const ruler = element('canvas', {}).getContext('2d');

function textWidth(text, pixels) {
  ruler.font = `${pixels}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

/** Breaks after spaces and signs, or else anywhere, and loses nothing. */
function wrap(text, width, pixels) {
  const rows = [''];
  const fits = row => textWidth(row.trimEnd(), pixels) <= width;
  for (const piece of text.split(/(?<=[\s=/-])/).flatMap(word => (fits(word) ? [word] : [...word]))) {
    rows.push(...(fits(rows.at(-1) + piece) ? [rows.pop() + piece] : [piece]));
  }
  return rows;
}
