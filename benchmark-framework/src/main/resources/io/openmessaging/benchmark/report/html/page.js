// Starts the page, and redraws it for another theme, width or paper.
'use strict';

const root = document.documentElement;
const prefersDark = matchMedia('(prefers-color-scheme: dark)');
let dark = prefersDark.matches;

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

for (const node of document.querySelectorAll('figure.static')) new Figure(node, JSON.parse(node.firstChild.textContent));
for (const fold of document.querySelectorAll('#runs > details:only-of-type')) fold.open = true;
restyle();
showRunPicker();
showTraces();
openLinkedFold();

document.getElementById('theme').onclick = () => {
  dark = !dark;
  restyle();
};
prefersDark.onchange = () => {
  if (root.classList.contains('printing')) return;
  dark = prefersDark.matches;
  restyle();
};
addEventListener('beforeprint', () => restyle(true));
addEventListener('afterprint', () => restyle());
addEventListener('hashchange', openLinkedFold);
document.addEventListener('toggle', () => Figure.drawAll(figure => figure.stale), true);
new ResizeObserver(() => requestAnimationFrame(() =>
  Figure.drawAll(figure => figure.drawn && figure.drawn.getWidth() !== figure.node.clientWidth))).observe(document.body);
