// Starts the page, and redraws it for another theme, width or paper.
'use strict';

const root = document.documentElement;
const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const PROSE_LENGTH = 32;
let dark = (keptTheme() ?? (prefersDark.matches ? 'dark' : 'light')) === 'dark';

/** Keeps the theme if one is given. A browser may refuse a file any storage, and the page then follows the system. */
function keptTheme(name) {
  try {
    if (name) localStorage.setItem('brokerlab-theme', name);
    return localStorage.getItem('brokerlab-theme');
  } catch {
    return null;
  }
}

/** On a phone, a table with sentences in it becomes a list, in which each figure needs its heading. */
function markProse(table) {
  const isLong = cell => !cell.matches('.number, .value, .verdict') && cell.textContent.length > PROSE_LENGTH;
  const cells = [...table.querySelectorAll('td')];
  const wordy = new Set(cells.filter(isLong).map(cell => cell.cellIndex));
  if (!wordy.size) return;
  table.classList.add('prose');
  for (const cell of cells) {
    cell.classList.toggle('sentence', wordy.has(cell.cellIndex));
    const heading = table.tHead?.rows[0].cells[cell.cellIndex]?.textContent;
    if (heading && cell.matches('.number, .setting') && cell.cellIndex > 0) cell.dataset.heading = heading;
  }
}

/** A name such as compression.type=lz4 breaks before its value, and not within a word. */
function breakAtSigns(cell) {
  for (const text of [...(cell.querySelector('a') ?? cell).childNodes].filter(node => node instanceof Text)) {
    text.replaceWith(...text.data.split(/(?<==|[a-z]\.(?=[a-z]))/).flatMap((piece, i) => (i ? [element('wbr', {}), piece] : [piece])));
  }
}

/** The keyboard can scroll only what takes the focus. */
function letKeysScroll() {
  for (const box of document.querySelectorAll('.scroll')) {
    if (!box.closest('details:not([open])')) box.tabIndex = box.scrollWidth > box.clientWidth ? 0 : -1;
  }
}

function restyle(printing = false) {
  root.classList.toggle('dark', dark && !printing);
  root.classList.toggle('printing', printing);
  Figure.drawAll();
}

function openLinkedFold() {
  const target = document.getElementById(location.hash.slice(1));
  for (let fold = target?.closest('details'); fold; fold = fold.parentElement.closest('details')) fold.open = true;
  target?.scrollIntoView();
}

/** The page has just taken the place of the one of its study under way, whose reader may have been in the charts. */
function resumeReading() {
  const place = history.state?.place;
  if (!place || root.dataset.live) return;
  history.replaceState(null, '');
  if (place.zoom && traces.runs.length === 1) {
    timeZoom(traces.runs).range = place.zoom;
    Figure.drawAll();
  }
  const charts = document.getElementById('time-charts');
  scrollTo(0, charts && place.top !== null ? scrollY + charts.getBoundingClientRect().top - place.top : 0);
  addEventListener('pagehide', () => {
    history.scrollRestoration = 'auto';
  });
}

for (const node of document.querySelectorAll('figure.static')) new Figure(node, JSON.parse(node.firstChild.textContent));
for (const fold of document.querySelectorAll('#runs > details:only-of-type')) fold.open = true;
document.querySelectorAll('table').forEach(markProse);
document.querySelectorAll('section:not(#runs) :is(td:first-child, td.setting, .headline)').forEach(breakAtSigns);
restyle();
showRunPicker();
showTraces();
openLinkedFold();
resumeReading();

document.getElementById('theme').onclick = () => {
  dark = !dark;
  keptTheme(dark ? 'dark' : 'light');
  restyle();
};
prefersDark.onchange = () => {
  if (root.classList.contains('printing') || keptTheme()) return;
  dark = prefersDark.matches;
  restyle();
};
addEventListener('beforeprint', () => restyle(true));
addEventListener('afterprint', () => restyle());
addEventListener('hashchange', openLinkedFold);
document.addEventListener('toggle', () => Figure.drawAll(figure => figure.stale), true);
new ResizeObserver(() => requestAnimationFrame(() => {
  Figure.drawAll(figure => figure.drawn && figure.drawn.getWidth() !== figure.node.clientWidth);
  letKeysScroll();
})).observe(document.body);
