// The charts that overlay chosen runs: figures over time, and percentile curves. Traces.java writes their data.
'use strict';

const traces = JSON.parse(document.getElementById('traces').textContent);
const chosenRuns = new Set(traces.runs.filter(run => run.chosen));
const timeZoom = {range: null};

/** A run keeps its colour; dashes tell apart the chosen runs that share one. */
function runLook(run) {
  const twins = traces.runs.filter(other => chosenRuns.has(other) && other.colour === run.colour);
  return {name: run.name, colour: run.colour, dash: twins.indexOf(run)};
}

/** A point stands in the middle of the time that it covers. */
function timePoints({values, step}, run) {
  return values.map((y, i) => ({x: (i * step + Math.min((i + 1) * step, run.end)) / 2, y}));
}

function curvePoints(curve) {
  return curve.points.map(([x, y]) => (x > curve.trusted ? {x, y, hollow: true, note: 'too few samples'} : {x, y}));
}

/** The phases of the first run, and the faults and marks of all. */
function timeMarks(runs) {
  const marks = runs.flatMap((run, i) => run.marks.filter(mark => i === 0 || mark.kind === 'event'));
  return marks.filter((mark, i) => marks.findIndex(other => other.label === mark.label && Math.abs(other.from - mark.from) < 1) === i);
}

function timeChart(panel, lines, members, runs) {
  const step = Math.max(...members.flatMap(member => runs.map(run => run.series[member.id]?.step ?? 0)));
  const end = Math.max(...runs.map(run => run.end));
  return {
    x: {scale: 'time', label: '', unit: end >= 3600 ? 'h:min:s' : 'min:s', end},
    y: {scale: panel.unit === 'ms' ? 'auto' : 'linear', unit: panel.unit},
    marks: timeMarks(runs),
    note: step > 1.5 ? `A point covers up to ${formatNumber(step)} s: the worst interval for a percentile or maximum, otherwise the mean.` : '',
  };
}

function curveChart(panel, lines) {
  const doubtful = lines.some(line => line.points.some(point => point.hollow));
  return {
    x: {scale: 'nines', label: 'Percentile', unit: ''},
    y: {scale: 'auto', unit: 'ms'},
    note: doubtful ? 'Hollow points have fewer than ten samples beyond them. The last is the maximum.' : '',
  };
}

const OVER_TIME = {field: 'series', points: timePoints, chart: timeChart, zoom: () => timeZoom, layout: ''};
const CURVES = {field: 'curves', points: curvePoints, chart: curveChart, zoom: () => ({range: null}), layout: 'grid'};

/** One run shows all of a panel's members together. Several runs show one member, picked in the caption. */
function panelFigure(kind, panel, runs) {
  const has = (run, member) => member.id in run[kind.field];
  const members = panel.members.filter(member => runs.some(run => has(run, member)));
  if (!members.length) return [];
  const points = (run, member) => kind.points(run[kind.field][member.id], run);
  const describe = picked => {
    const overlaid = traces.runs.length > 1 && (runs.length > 1 || members.length === 1);
    const lines = overlaid
      ? runs.filter(run => has(run, picked)).map(run => ({...runLook(run), points: points(run, picked)}))
      : members.map((member, i) => ({name: member.label, colour: i, dash: member.dash + Math.floor(i / 8), points: points(runs[0], member)}));
    const title = overlaid ? picked.title : panel.title + (traces.runs.length > 1 ? `: ${runs[0].name}` : '');
    return {kind: 'lines', title, lines, ...kind.chart(panel, lines, overlaid ? [picked] : members, runs)};
  };
  const options = members.map(member => element('option', {}, member.label));
  const select = element('select', {ariaLabel: 'Series'}, ...options);
  const figure = new Figure(element('figure', {}), describe(members[0]), kind.zoom(), runs.length > 1 && members.length > 1 ? [select] : []);
  select.onchange = () => {
    figure.chart = describe(members[select.selectedIndex]);
    figure.draw();
  };
  return [figure.node];
}

/** The group without a title is shown at once; the others are folded, and built when first opened. */
function fillSlot(id, kind, groups) {
  const slot = document.getElementById(id);
  if (!slot) return;
  const runs = traces.runs.filter(run => chosenRuns.has(run));
  const open = new Set([...slot.querySelectorAll('details[open]')].map(fold => fold.dataset.title));
  const figures = group => element('div', {className: kind.layout}, ...group.panels.flatMap(panel => panelFigure(kind, panel, runs)));
  slot.replaceChildren(...groups.map(group => {
    if (!group.title) return figures(group);
    const count = element('small', {}, ` ${group.panels.length} chart${group.panels.length === 1 ? '' : 's'}`);
    const fold = element('details', {open: open.has(group.title)}, element('summary', {}, group.title, count));
    fold.dataset.title = group.title;
    fold.addEventListener('toggle', () => {
      fold.append(figures(group));
      Figure.drawAll(figure => fold.contains(figure.node));
    }, {once: true});
    return fold;
  }));
  if (!runs.length) slot.replaceChildren(element('p', {className: 'note'}, 'No run is chosen.'));
  Figure.drawAll(figure => slot.contains(figure.node));
}

function showTraces() {
  fillSlot('time-charts', OVER_TIME, traces.overTime);
  fillSlot('curve-charts', CURVES, traces.curves);
}

function showRunPicker() {
  const slot = document.getElementById('run-picker');
  if (!slot || traces.runs.length < 2) return;
  const summary = element('summary', {});
  const count = () => {
    summary.textContent = `Choose the runs to draw (${chosenRuns.size} of ${traces.runs.length})`;
  };
  const boxes = traces.runs.map(run => {
    const onchange = () => {
      if (!chosenRuns.delete(run)) chosenRuns.add(run);
      count();
      showTraces();
    };
    return element('label', {}, element('input', {type: 'checkbox', checked: run.chosen, onchange}), ' ', run.name);
  });
  count();
  slot.append(element('details', {}, summary, element('div', {className: 'picker'}, ...boxes)));
}
