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

const DASHES = ['solid', 'dashed', 'dotted'];

function swatch(line) {
  const made = element('span', {className: 'swatch'});
  made.style.borderTop = `3px ${DASHES[(line.dash ?? 0) % DASHES.length]} ${theme().series(line.colour)}`;
  return made;
}
